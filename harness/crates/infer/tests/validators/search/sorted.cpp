#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    vector<int> a = inf.readInts(n, 1, 500, "a"); inf.readEoln();
    for (int i = 1; i < n; i++) ensure(a[i - 1] <= a[i]);
    inf.readEof();
    return 0;
}
