#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int k = inf.readInt(0, 50, "k"); inf.readEoln();
    if (k > 0) inf.readInts(k, 1, 9, "a");
    inf.readEoln();
    inf.readEof();
    return 0;
}
