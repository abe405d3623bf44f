#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 9, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) {
        inf.readInt(1, 9, "x");
        if (!inf.eof()) inf.readEoln();
    }
    inf.readEof();
    return 0;
}
