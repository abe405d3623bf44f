#include "testlib.h"
using namespace std;

#define forn(i, n) for (int i = 0; i < int(n); i++)
#define MOST \
    300
#define int long long

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(3, MOST, "n"); inf.readEoln();
    forn(i, n) {
        inf.readInt(-MOST, MOST, "x"); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
