#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int h = inf.readInt(2, 50, "h"); inf.readSpace();
    int w = inf.readInt(2, 50, "w"); inf.readEoln();
    vector<string> g(h);
    for (int y = 0; y < h; y++) g[y] = inf.readLine("[.#SE]{" + to_string(w) + "}", "row");
    int starts = 0, exits = 0;
    for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
        if (g[y][x] == 'S') starts++;
        else if ('E' == g[y][x]) exits++;
    }
    ensure(starts == 1 && exits >= 1 && g[0][0] != '#');
    inf.readEof();
    return 0;
}
