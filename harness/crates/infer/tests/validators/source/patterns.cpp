#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 20, "n"); inf.readEoln();
    inf.readToken("YES|NO", "answer"); inf.readSpace();
    inf.readToken("id-(a|b)", "tag"); inf.readSpace();
    inf.readToken(format("[A-Z][a-z]{0,%d}", n), "name"); inf.readSpace();
    inf.readToken(R"([^a-z]{3})", "code"); inf.readSpace();
    inf.readToken("[0-9]{3}-[0-9]{4}", "phone"); inf.readEoln();
    inf.readLine("[a-z\\ ]{1,40}", "sentence");
    inf.readTokens(n, "[01]{8}", "bytes"); inf.readEoln();
    inf.readEof();
    return 0;
}
