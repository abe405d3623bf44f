#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 50, "n"); inf.readSpace();
    int q = inf.readInt(1, 50, "q"); inf.readEoln();
    int questions = 0;
    for (int i = 0; i < q; i++) {
        int kind = inf.readInt(1, 3, "kind"); inf.readSpace();
        switch (kind) {
        case 1:
        case 2:
            inf.readInt(1, n, "at");
            break;
        default: {
            int l = inf.readInt(1, n, "l"); inf.readSpace();
            inf.readInt(l, n, "r");
        }
        }
        inf.readEoln();
        if (kind == 3) questions++;
    }
    ensure(questions >= 1);
    inf.readEof();
    return 0;
}
