#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) { ensure(to_string(inf.readInt(-3, 3, "divisor")).find('0') == string::npos); inf.readEoln(); }
    inf.readEof();
    return 0;
}
