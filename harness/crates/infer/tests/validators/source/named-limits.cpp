#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    inf.readLong(INT32_MIN, UINT_MAX, "a"); inf.readSpace();
    inf.readLong(LLONG_MIN, INT64_MAX, "b"); inf.readSpace();
    inf.readInt(1, 1e9 / 3, "third"); inf.readEoln();
    inf.readEof();
    return 0;
}
