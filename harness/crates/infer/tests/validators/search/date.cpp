#include "testlib.h"
using namespace std;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 30, "n"); inf.readEoln();
    const int days[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int i = 0; i < n; i++) {
        string date = inf.readLine("[0-9]{2}/[0-9]{2}", "date");
        int month = stoi(date.substr(0, 2)), day = stoi(date.substr(3));
        ensure(1 <= month && month <= 12);
        ensure(1 <= day && day <= days[month % 13]);
    }
    inf.readEof();
    return 0;
}
