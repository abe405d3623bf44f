#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int q = inf.readInt(1, 60, "q"); inf.readEoln();
    for (int i = 0; i < q; i++) { ensure(inf.readToken("add|ask|undo", "op").find('u') != 0); inf.readEoln(); }
    inf.readEof();
    return 0;
}
