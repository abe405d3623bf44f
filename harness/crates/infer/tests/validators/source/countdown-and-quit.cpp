#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 100, "n"); inf.readSpace();
    int q = inf.readInt(1, 100, "q"); inf.readEoln();
    while (q--) {
        int l = inf.readInt(1, n); inf.readSpace();
        int r = inf.readInt(1, n); inf.readEoln();
        if (l >= r) quitf(_fail, "order");
        quitif(l == 7, _fail, "unlucky");
    }
    inf.readEof();
    return 0;
}
