#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int a = inf.readInt(1, 3, "a"); inf.readSpace();
    int b = inf.readInt(1, 3, "b"); inf.readEoln();
    ensure(set<int>{a, b}.size() == 2);
    inf.readEof();
    return 0;
}
