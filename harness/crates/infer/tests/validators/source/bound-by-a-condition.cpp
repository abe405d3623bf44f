#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 50, "n"); inf.readEoln();
    inf.readInt(1, n <= 10 ? 1000 : 20, "k"); inf.readEoln();
    inf.readEof();
    return 0;
}
