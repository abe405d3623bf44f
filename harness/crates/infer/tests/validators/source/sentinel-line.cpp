#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int tests = 0;
    while (true) {
        int a = inf.readInt(0, 99, "a"); inf.readSpace();
        int b = inf.readInt(0, 99, "b"); inf.readEoln();
        if (a == 0 && b == 0) break;
        ensure(a > 0 && b > 1);
        ensure(++tests <= 30);
    }
    inf.readEof();
    return 0;
}
