#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    set<string> names;
    for (int i = 0; i < n; i++) names.insert(inf.readLine("[a-z0-9]{1,9}", "name"));
    for (int i = 0; i < n; i++) ensure(names.count(inf.readLine("[a-z0-9]{1,9}", "friend")));
    inf.readEof();
    return 0;
}
