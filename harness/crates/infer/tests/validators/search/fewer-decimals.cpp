#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    double price = inf.readDouble(0, 50, "price"); inf.readEoln();
    ensure(fabs(price * 10 - round(price * 10)) < 1e-9);
    inf.readEof();
    return 0;
}
