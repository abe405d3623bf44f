#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int t = inf.readInt(1, 20, "t"); inf.readEoln();
    for (int test = 0; test < t; test++) {
        int n = inf.readInt(1, 40, "n"); inf.readEoln();
        inf.readInts(n, 1, 9, "a"); inf.readEoln();
    }
    ensure(to_string(t) == "1");
    inf.readEof();
    return 0;
}
