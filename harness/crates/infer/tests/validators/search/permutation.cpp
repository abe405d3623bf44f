#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 60, "n"); inf.readEoln();
    vector<bool> seen(n + 1);
    for (int p : inf.readInts(n, 1, n, "p")) {
        ensure(!seen[p]);
        seen[p] = true;
    }
    inf.readEoln();
    inf.readEof();
    return 0;
}
