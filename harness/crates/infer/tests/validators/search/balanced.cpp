#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readToken("[()]{2,60}", "s"); inf.readEoln();
    int depth = 0, least = 0;
    for (char c : s) least = min(least, depth += c == '(' ? 1 : -1);
    ensure(depth == 0 && least == 0);
    inf.readEof();
    return 0;
}
