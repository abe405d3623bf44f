#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    auto cell = [&](int most) -> pair<int, int> {
        int y = inf.readInt(1, most, "y"); inf.readSpace();
        int x = inf.readInt(1, most, "x"); inf.readEoln();
        return {y, x};
    };
    int n = inf.readInt(2, 40, "n"); inf.readEoln();
    auto [row, column] = cell(n);
    ensure(row < column);
    vector<pair<int, int>> cells;
    for (int i = 0; i < n; i++) cells.push_back(cell(9));
    for (auto& one : cells) ensure(one.first != one.second);
    inf.readEof();
    return 0;
}
