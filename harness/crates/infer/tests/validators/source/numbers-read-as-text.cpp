#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string k = inf.readToken("0|[1-9][0-9]{0,8}", "k"); inf.readSpace();
    ensure(stoi(k) <= 500);
    string price = inf.readToken("-?[0-9]{1,3}.[0-9]{2}", "price"); inf.readEoln();
    ensure(stod(price) >= -20);
    inf.readEof();
    return 0;
}
