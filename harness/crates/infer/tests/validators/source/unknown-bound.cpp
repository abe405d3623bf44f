#include "testlib.h"
using namespace std;

int secret();

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    inf.readInt(1, secret(), "n"); inf.readEoln();
    inf.readEof();
    return 0;
}
