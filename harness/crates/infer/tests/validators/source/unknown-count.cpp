#include "testlib.h"
using namespace std;

int secret(int n);

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 9, "n"); inf.readEoln();
    for (int i = 0; i < secret(n); i++) {
        inf.readInt(1, 9); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
