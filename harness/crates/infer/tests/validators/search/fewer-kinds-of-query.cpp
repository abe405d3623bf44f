#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int q = inf.readInt(1, 200, "q"); inf.readEoln();
    map<string, int> times;
    for (int i = 0; i < q; i++) {
        string op = inf.readToken("push|pop", "op"); inf.readEoln();
        ensure(++times[op] <= 3 || op.substr(0) == "push");
    }
    inf.readEof();
    return 0;
}
