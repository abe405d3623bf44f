#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) {
        int l = inf.readInt(1, 99, "l"); inf.readSpace();
        int r = inf.readInt(1, 99, "r"); inf.readEoln();
        ensure(sqrt(l) <= sqrt(r));
    }
    inf.readEof();
    return 0;
}
