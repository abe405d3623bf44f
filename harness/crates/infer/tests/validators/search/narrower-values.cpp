#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    vector<int> a = inf.readInts(n, 1, 500, "a"); inf.readEoln();
    for (int x : a) ensure(log(x) > 5);
    inf.readEof();
    return 0;
}
