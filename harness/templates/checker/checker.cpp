// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>
using namespace std;

vector<string> tokens(const char *name) {
    ifstream file(name);
    return {istream_iterator<string>(file), {}};
}

int main(int, char **names) {
    auto given = tokens(names[1]), output = tokens(names[2]), answer = tokens(names[3]);
    if (output == answer) return 0;

    // Decide here whether `output` is right for `given` too.
    cerr << "fill in the checker\n";
    return 3;
}
