#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 12, "n"); inf.readEoln();
    vector<vector<int>> d(n);
    for (int y = 0; y < n; y++) { d[y] = inf.readInts(n, 0, 99, "d"); inf.readEoln(); }
    for (int y = 0; y < n; y++) for (int x = 0; x < y; x++) ensure(d[y][x] == d[x][y]);
    for (int y = 0; y < n; y++) ensure(set<int>{d[y][y], 0}.size() == 1);
    inf.readEof();
    return 0;
}
