#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 20, "n"); inf.readEoln();
    int left = 100;
    for (int i = 0; i < n; i++) { left -= inf.readInt(0, left, "part"); inf.readEoln(); }
    inf.readEof();
    return 0;
}
