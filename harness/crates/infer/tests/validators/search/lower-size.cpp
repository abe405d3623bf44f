#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 1000, "n"); inf.readEoln();
    inf.readInts(n, 1, 5000, "a"); inf.readEoln();
    ensure(to_string(n).size() < 3);
    inf.readEof();
    return 0;
}
