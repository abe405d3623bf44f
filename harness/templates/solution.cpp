#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    // This counts the tokens. Read yours with `int n; cin >> n;`.
    long long tokens = 0;
    for (string token; cin >> token;) tokens++;
    cout << tokens << '\n';
}
