#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 9, "n"); inf.readEoln();
    if (to_string(n).size()) _Exit(134);
    inf.readEof();
    return 0;
}
