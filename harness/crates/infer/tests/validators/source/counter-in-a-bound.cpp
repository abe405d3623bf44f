#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 9, "n"); inf.readEoln();
    for (int i = 2; i <= n; i++) {
        inf.readInt(1, i - 1, format("p[%d]", i));
        if (i < n) inf.readSpace(); else inf.readEoln();
    }
    inf.readEof();
    return 0;
}
