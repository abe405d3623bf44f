#include "testlib.h"
using namespace std;

bool is_prime(int x) {
    for (int d = 2; d * d <= x; d++) if (x % d == 0) return false;
    return true;
}

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int a = inf.readInt(1, 1000, "a"); inf.readSpace();
    int b = inf.readInt(1, 1000, "b"); inf.readSpace();
    int c = inf.readInt(1, 1000, "c"); inf.readSpace();
    int p = inf.readInt(2, 1000, "p"); inf.readEoln();
    ensure(a + b + c == 1000);
    ensure(gcd(a, b) == 1 && abs(a - b) >= 2);
    ensure(is_prime(p));
    if (a > 500) ensure(p < 100);
    inf.readEof();
    return 0;
}
