#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int p = inf.readInt(2, 9999, "p"); inf.readEoln();
    for (int d = 2; d < p; d++) ensure(p % d != 0);
    inf.readEof();
    return 0;
}
