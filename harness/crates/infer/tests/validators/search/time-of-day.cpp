#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    string time = inf.readLine("[0-9]{2}:[0-9]{2}", "time");
    ensure(stoi(time.substr(0, 2)) <= 23);
    ensure(stoi(time.substr(3)) < 60);
    inf.readEof();
    return 0;
}
