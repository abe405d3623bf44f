#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string code = inf.readToken("[a-z]{1,20}|[A-Z]{2}", "code"); inf.readEoln();
    ensure(code.find_first_of("abcdefghijklmnopqrstuvwxyz") == code.npos);
    inf.readEof();
    return 0;
}
