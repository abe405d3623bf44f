#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(3, 30, "n"); inf.readEoln();
    vector<long long> x(n), y(n);
    for (int i = 0; i < n; i++) {
        x[i] = inf.readInt(0, 1000, "x"); inf.readSpace();
        y[i] = inf.readInt(0, 1000, "y"); inf.readEoln();
    }
    for (int i = 0; i < n; i++) {
        int j = (i + 1) % n, k = (i + 2) % n;
        ensure((x[j] - x[i]) * (y[k] - y[i]) > (y[j] - y[i]) * (x[k] - x[i]));
    }
    inf.readEof();
    return 0;
}
