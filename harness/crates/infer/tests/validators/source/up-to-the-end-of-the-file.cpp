#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int lines = 0;
    do {
        inf.readInt(1, 9, "x"); inf.readEoln();
        lines++;
    } while (!inf.seekEof());
    ensure(lines <= 500);
    inf.readEof();
    return 0;
}
