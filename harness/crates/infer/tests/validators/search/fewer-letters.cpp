#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[a-c]{1,200}", "s"); inf.readEoln();
    ensure(s.find("ab") == s.npos);
    inf.readEof();
    return 0;
}
