#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 12, "n"); inf.readEoln();
    vector<vector<int>> d(n);
    for (int y = 0; y < n; y++) { d[y] = inf.readInts(n, 0, 9, "d"); inf.readEoln(); }
    for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) ensure(set<int>{d[y][x], 0}.size() == (x == y ? 1u : 2u));
    inf.readEof();
    return 0;
}
