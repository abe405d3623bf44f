#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 40, "n"); inf.readEoln();
    map<pair<int, int>, int> weights;
    for (int i = 0; i < n; i++) {
        int x = inf.readInt(1, 9, "x"); inf.readSpace();
        int y = inf.readInt(1, 9, "y"); inf.readSpace();
        int weight = inf.readInt(1, 99, "weight"); inf.readEoln();
        ensure(weights.insert({{x, y}, weight}).second);
    }
    inf.readEof();
    return 0;
}
