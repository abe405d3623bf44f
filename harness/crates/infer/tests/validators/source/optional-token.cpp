#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int mode = inf.readInt(0, 99, "mode"); inf.readEoln();
    inf.readInt(1, 9, "x"); inf.readEoln();
    inf.readInt(1, 9, "y");
    if (mode > 50) { inf.readSpace(); inf.readInt(1, 9, "z"); }
    inf.readEoln();
    inf.readEof();
    return 0;
}
