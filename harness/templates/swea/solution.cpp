#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int cases;
    cin >> cases;
    for (int number = 1; number <= cases; number++) {
        long long answer;
        cin >> answer;
        cout << '#' << number << ' ' << answer << '\n';
    }
}
