#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    set<int> lines;
    for (int i = 0; i < 20; i++) {
        int x = inf.readInt(0, 9, "x"); inf.readEoln();
        if (x == 0) break;
        lines.insert(i);
    }
    ensure(lines.size() < 19);
    inf.readEof();
    return 0;
}
