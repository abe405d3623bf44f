#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[a-z]{1,20}", "s"); inf.readEoln();
    ensure(set<char>(s.begin(), s.end()).size() == s.size());
    inf.readEof();
    return 0;
}
