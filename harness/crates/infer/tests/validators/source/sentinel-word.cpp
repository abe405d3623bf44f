#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    for (;;) {
        string word = inf.readLine("[a-z#]{1,20}", "word");
        if (word == "#") break;
    }
    inf.readEof();
    return 0;
}
