#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 80, "n"); inf.readEoln();
    string s = inf.readToken(); inf.readEoln();
    ensure((int)s.size() == n);
    for (char c : s) ensure(isdigit(c) || c == 'x');
    ensure(s[0] != '0');
    inf.readEof();
    return 0;
}
