#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 9, "n"); inf.readEoln();
    ensure(to_string(n).empty());
    inf.readEof();
    return 0;
}
