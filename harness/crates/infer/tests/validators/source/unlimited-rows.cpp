#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    while (!inf.seekEof()) {
        inf.readInt(1, 9, "x"); inf.readEoln();
    }
    inf.readEof();
    return 0;
}
