#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 100, "n"); inf.readEoln();
    vector<int> a = inf.readInts(n, 1, 1000, "a"); inf.readEoln();
    sort(a.begin(), a.end());
    ensure(a[0] == 1);
    inf.readEof();
    return 0;
}
