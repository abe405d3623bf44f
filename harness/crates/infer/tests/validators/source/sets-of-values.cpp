#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int coin = inf.readInt(1, 1000, "coin"); inf.readSpace();
    ensure(coin == 1 || coin == 50 || coin == 500);
    int odd = inf.readInt(1, 9, "odd"); inf.readSpace();
    ensure(odd & 1);
    int side = inf.readInt(1, 4, "side"); inf.readSpace();
    ensure(side != 2 && side != 1);
    int most = inf.readInt(1, 50, "most"); inf.readEoln();
    ensure(most <= min({coin, odd, side}));
    inf.readEof();
    return 0;
}
