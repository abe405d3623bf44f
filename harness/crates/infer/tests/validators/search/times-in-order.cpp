#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    for (int i = 0; i < n; i++) {
        string start = inf.readToken("[0-9]{2}:[0-9]{2}", "start"); inf.readSpace();
        string end = inf.readToken("[0-9]{2}:[0-9]{2}", "end"); inf.readEoln();
        for (string time : {start, end}) ensure(stoi(time.substr(0, 2)) < 24 && stoi(time.substr(3)) < 60);
        ensure(start.compare(end) < 0);
    }
    inf.readEof();
    return 0;
}
