#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string turn = inf.readToken("[a-z]{1,9}", "turn"); inf.readEoln();
    ensure(turn.substr(0) == "left" || turn.substr(0) == "right");
    inf.readEof();
    return 0;
}
