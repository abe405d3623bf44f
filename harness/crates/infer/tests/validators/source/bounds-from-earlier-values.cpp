#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 2e5, "n"); inf.readSpace();
    inf.readLong(0, 1LL * n * (n - 1) / 2, "k"); inf.readEoln();
    auto a = inf.readInts(n, INT_MIN, 1'000'000'000, "a_i"); inf.readEoln();
    for (int x : a) ensure(x != 0 && x > -5);
    inf.readEof();
    return 0;
}
