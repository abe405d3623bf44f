#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 60, "n"); inf.readEoln();
    set<int> senders, receivers;
    for (int i = 0; i < n; i++) {
        senders.insert(inf.readInt(1, 20, "from")); inf.readSpace();
        receivers.insert(inf.readInt(1, 20, "to")); inf.readEoln();
    }
    for (int x : senders) ensure(!receivers.count(x));
    inf.readEof();
    return 0;
}
