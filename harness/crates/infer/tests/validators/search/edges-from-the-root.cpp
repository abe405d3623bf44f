#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    set<int> reached = {1};
    for (int i = 1; i < n; i++) {
        int u = inf.readInt(1, n, "u"); inf.readSpace();
        int v = inf.readInt(1, n, "v"); inf.readEoln();
        ensure(reached.count(u) && reached.insert(v).second);
    }
    inf.readEof();
    return 0;
}
