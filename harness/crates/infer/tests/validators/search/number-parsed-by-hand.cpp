#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[0-9]{1,9}", "s"); inf.readEoln();
    long long value = 0;
    for (char c : s) value = value * 10 + c - '0';
    ensure(1 <= value && value <= 5000);
    inf.readEof();
    return 0;
}
