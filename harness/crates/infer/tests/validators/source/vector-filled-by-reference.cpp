#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    vector<int> weights(n);
    for (int& weight : weights) {
        weight = inf.readInt(1, 9); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
