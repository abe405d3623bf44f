#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    vector<int> a = inf.readInts(n, 1, 500, "a"); inf.readEoln();
    ensure(set<int>(a.begin(), a.end()).size() == a.size());
    inf.readEof();
    return 0;
}
