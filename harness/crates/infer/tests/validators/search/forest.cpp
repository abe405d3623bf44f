#include "testlib.h"
using namespace std;

int up[99];
int top(int x) { return up[x] ? top(up[x]) : x; }

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readSpace();
    int m = inf.readInt(1, 99, "m"); inf.readEoln();
    for (int i = 0; i < m; i++) {
        int u = inf.readInt(1, n, "u"); inf.readSpace();
        int v = inf.readInt(1, n, "v"); inf.readEoln();
        ensure(top(u) != top(v));
        if (top(u) != top(v)) up[top(u)] = top(v);
    }
    inf.readEof();
    return 0;
}
