#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 12, "n"); inf.readSpace();
    int m = inf.readInt(1, 40, "m"); inf.readEoln();
    bool reaches[13][13] = {};
    for (int i = 0; i < m; i++) {
        int u = inf.readInt(1, n, "u"); inf.readSpace();
        int v = inf.readInt(1, n, "v"); inf.readEoln();
        reaches[u][v] = true;
    }
    for (int k = 0; k < 13; k++) for (int i = 0; i < 13; i++) for (int j = 0; j < 13; j++) reaches[i][j] |= reaches[i][k] && reaches[k][j];
    for (int i = 0; i < 13; i++) ensure(!reaches[i][i]);
    inf.readEof();
    return 0;
}
