#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    set<int> earlier = {0};
    for (int i = 1; i <= n; i++) {
        ensure(earlier.count(inf.readInt(0, n, "parent"))); inf.readEoln();
        earlier.insert(i);
    }
    inf.readEof();
    return 0;
}
