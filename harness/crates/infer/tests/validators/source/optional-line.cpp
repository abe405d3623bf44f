#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 50, "n"); inf.readEoln();
    inf.readInts(n, 1, 9, "a"); inf.readEoln();
    int k = inf.readInt(0, 50, "k"); inf.readEoln();
    if (k > 0) {
        inf.readInts(k, 1, n, "b"); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
