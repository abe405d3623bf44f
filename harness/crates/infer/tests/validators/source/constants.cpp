#include "testlib.h"
using namespace std;

const int MOST = 1 << 10;
constexpr long long LEAST = -(long long)1e+18;
namespace limits { const int MASK = 0xFF; }

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    /* A comment may hold a read: inf.readInt(1, 2); */
    inf.readInt(1, MOST, "a"); inf.readSpace();  // or a quote: "
    inf.readLong(LEAST, numeric_limits<long long>::max(), "b"); inf.readSpace();
    inf.readInt(0, static_cast<int>(limits::MASK >> 1), "c"); inf.readSpace();
    inf.readUnsignedLong(1, pow(10, 12), "d"); inf.readSpace();
    inf.readInt(); inf.readEoln();
    inf.readEof();
    return 0;
}
