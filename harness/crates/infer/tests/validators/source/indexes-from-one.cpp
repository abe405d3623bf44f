#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 30, "n"); inf.readEoln();
    vector<int> a(n + 1);
    for (int i = 1; i <= n; i++) {
        a[i] = inf.readInt(0, 99, "a"); inf.readEoln();
    }
    ensure(a[1] == 0 && a[n] > 50);
    inf.readEof();
    return 0;
}
