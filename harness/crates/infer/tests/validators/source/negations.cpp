#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int a = inf.readInt(1, 1000, "a"); inf.readSpace();
    int b = inf.readInt(1, 1000, "b"); inf.readEoln();
    ensure(!(a % 2));
    ensure(!(a > 900 || b > 800));
    ensure(a < 500 ? b > 10 : b < 700);
    inf.readEof();
    return 0;
}
