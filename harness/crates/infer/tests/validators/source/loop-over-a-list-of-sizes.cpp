#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readSpace();
    int m = inf.readInt(1, 40, "m"); inf.readEoln();
    int sizes[2] = {n, m};
    for (int side = 0; side < 2; side++) {
        inf.readInts(sizes[side], 1, 9, "a"); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
