#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int t = inf.readInt(1, 100, "t"); inf.readEoln();
    long long total = 0;
    for (int test = 0; test < t; test++) {
        int h = inf.readInt(1, 1000, "h"); inf.readSpace();
        int w = inf.readInt(1, 1000, "w"); inf.readEoln();
        total += 1LL * h * w;
        ensuref(total <= 5000, "too large");
    }
    inf.readEof();
    return 0;
}
