#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(3, 40, "n"); inf.readEoln();
    multiset<int> cells;
    for (int i = 0; i < n; i++) { cells.insert(inf.readInt(0, 2, "cell")); inf.readEoln(); }
    ensure(cells.count(2) == 1);
    inf.readEof();
    return 0;
}
