#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(4, 15, "n"); inf.readEoln();
    string all;
    for (int y = 0; y < n; y++) all.append(inf.readLine(format("[.xo]{%d}", n), "row"));
    map<char, int> times;
    for (char c : all) times[c]++;
    ensure(times['x'] + times['o'] <= 10);
    inf.readEof();
    return 0;
}
