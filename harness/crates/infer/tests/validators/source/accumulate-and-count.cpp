#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 100, "n"); inf.readEoln();
    vector<int> a = inf.readInts(n, 0, 9, "a"); inf.readEoln();
    ensure(accumulate(a.begin(), a.end(), 0) <= 300);
    ensure(count(a.begin(), a.end(), 0) == 1);
    ensure(a.front() != 9 && a.back() != 9);
    inf.readInt(1, accumulate(a.begin(), a.end(), 1), "k"); inf.readEoln();
    inf.readEof();
    return 0;
}
