#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string name = inf.readToken("[A-Za-z]{1,20}", "name"); inf.readEoln();
    ensure(name.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0);
    inf.readEof();
    return 0;
}
