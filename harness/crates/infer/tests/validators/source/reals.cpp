#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    inf.readStrictDouble(0.5, 100, 1, 3, "rate"); inf.readSpace();
    double share = inf.readDouble(0, 1.0 / 3, "share"); inf.readEoln();
    ensure(share > 0);
    inf.readEof();
    return 0;
}
