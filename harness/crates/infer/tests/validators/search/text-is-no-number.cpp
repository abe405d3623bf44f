#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string s = inf.readLine("[^]+", "s");
    ensure(s.size() <= 1000);
    for (char c : s) ensure(isalnum(c) || c == ' ');
    inf.readEof();
    return 0;
}
