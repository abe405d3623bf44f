#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 60, "n"); inf.readEoln();
    int last = 0;
    for (int i = 0; i < n; i++) { last = inf.readInt(last + 1, 1000, "x"); inf.readEoln(); }
    inf.readEof();
    return 0;
}
