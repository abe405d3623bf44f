#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    set<int> reached = {1};
    for (int i = 1; i < n; i++) {
        int child = inf.readInt(1, n, "child"); inf.readSpace();
        int parent = inf.readInt(1, n, "parent"); inf.readEoln();
        ensure(reached.count(parent) && reached.insert(child).second);
    }
    inf.readEof();
    return 0;
}
