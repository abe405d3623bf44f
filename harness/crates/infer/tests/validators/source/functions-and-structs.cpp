#include "testlib.h"
using namespace std;

struct Point { int x, y; };
int coordinate(const char* name, int most = 99) { return inf.readInt(-most, most, name); }
void read_size(int& n) { n = inf.readInt(3, 50); inf.readEoln(); }

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n;
    read_size(n);
    vector<Point> p(n);
    for (int i = 0; i < n; i++) {
        p[i].x = coordinate("x"); inf.readSpace();
        p[i].y = coordinate("y", 500); inf.readEoln();
    }
    for (int i = 0; i < n; i++) ensure(p[i].x <= p[i].y);
    inf.readEof();
    return 0;
}
