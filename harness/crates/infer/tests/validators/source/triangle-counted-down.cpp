#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    for (int i = n; i >= 1; --i) {
        for (int j = 0; j < i; j++) {
            if (j > 0) inf.readChar(' ');
            inf.readInt(0, 9, "a_ij");
        }
        inf.readChar('\n');
    }
    inf.readEof();
    return 0;
}
