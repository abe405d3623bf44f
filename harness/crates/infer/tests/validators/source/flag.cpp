#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 100, "n"); inf.readEoln();
    bool has_zero = false;
    for (int i = 0; i < n; i++) {
        int x = inf.readInt(0, 9, "x"); inf.readEoln();
        if (x == 0) has_zero = true;
    }
    ensure(has_zero);
    inf.readEof();
    return 0;
}
