#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[a-z]{1,30}", "s"); inf.readEoln();
    ensure(is_sorted(s.begin(), s.end()));
    inf.readEof();
    return 0;
}
