#include "testlib.h"
using namespace std;

int up[99];
int top(int x) { return up[x] ? top(up[x]) : x; }

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 30, "n"); inf.readSpace();
    int m = inf.readInt(n - 1, 40, "m"); inf.readEoln();
    set<pair<int, int>> seen;
    for (int i = 0; i < m; i++) {
        int u = inf.readInt(1, n, "u"); inf.readSpace();
        int v = inf.readInt(1, n, "v"); inf.readEoln();
        if (u != v) seen.insert(minmax(u, v));
        if (top(u) != top(v)) up[top(u)] = top(v);
    }
    for (int i = 2; i <= n; i++) ensure(top(i) == top(1) && (int)seen.size() == m);
    inf.readEof();
    return 0;
}
