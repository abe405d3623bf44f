#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 60, "n"); inf.readEoln();
    for (int kind : inf.readInts(n, 1, 4, "kind")) ensure(to_string(kind) != "3");
    inf.readEoln();
    inf.readEof();
    return 0;
}
