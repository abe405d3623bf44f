#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int q = inf.readInt(1, 50, "q"); inf.readEoln();
    for (int i = 0; i < q; i++) {
        string op = inf.readToken("[a-z]+", "op");
        if (op == "push") {
            inf.readSpace();
            inf.readInt(1, 9, "x");
        } else {
            ensuref(op == "pop", "what?");
        }
        inf.readEoln();
    }
    inf.readEof();
    return 0;
}
