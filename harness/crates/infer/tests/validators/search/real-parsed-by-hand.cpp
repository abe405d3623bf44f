#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[0-9.]{1,9}", "s"); inf.readEoln();
    size_t point = s.find('.');
    ensure(point != s.npos && s.size() - point == 3);
    ensure(atof(s.substr(0).c_str()) <= 300);
    inf.readEof();
    return 0;
}
