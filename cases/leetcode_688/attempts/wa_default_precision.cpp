// Leaves cout at its six significant digits.
#include <iostream>

double chance[101][29][29];  // two cells of margin on every side

int main() {
    int size, jumps, row, column;
    std::cin >> size >> jumps >> row >> column;
    for (int k = 0; k <= jumps; k++)
        for (int r = 2; r < size + 2; r++)
            for (int c = 2; c < size + 2; c++) {
                chance[k][r][c] = k == 0;
                for (int a = -2; k > 0 && a <= 2; a++)
                    for (int b = -2; b <= 2; b++)
                        if (a * a + b * b == 5) chance[k][r][c] += chance[k - 1][r + a][c + b] / 8;
            }
    std::cout << chance[jumps][row + 2][column + 2] << '\n';
}
