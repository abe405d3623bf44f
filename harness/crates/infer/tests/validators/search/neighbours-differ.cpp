#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 60, "n"); inf.readEoln();
    int last = 0;
    for (int i = 0; i < n; i++) {
        int colour = inf.readInt(1, 3, "colour"); inf.readEoln();
        ensure(colour != last);
        last = colour;
    }
    inf.readEof();
    return 0;
}
