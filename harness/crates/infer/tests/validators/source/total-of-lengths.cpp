#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int t = inf.readInt(1, 100, "t"); inf.readEoln();
    size_t total = 0;
    for (int test = 0; test < t; test++) {
        string s = inf.readToken("[a-z]+", "s"); inf.readEoln();
        total += s.length();
    }
    ensure(total <= 30000);
    inf.readEof();
    return 0;
}
