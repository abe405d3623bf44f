#include "testlib.h"
using namespace std;

template <class T> void at_most(T value, T most) { ensure(value <= most); }

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000, "n"); inf.readEoln();
    at_most(n, 40);
    inf.readEof();
    return 0;
}
