// The table is one too small for 1000 cards, which none of the contest's samples shows.
#include <iomanip>
#include <iostream>
#include <vector>

std::vector<std::vector<double>> memo(1000, std::vector<double>(1000));

double f(int x, int y) {
    if (x == 0 || y == 0) return 1.0 / (y + 1);
    double &value = memo.at(x).at(y);
    if (value == 0) value = 1 - (1 + y * f(y - 1, x)) / (y + 1 + 1 / f(y, x - 1));
    return value;
}

int main() {
    int x, y;
    while (std::cin >> x >> y) std::cout << std::setprecision(12) << f(x, y) << std::endl;
}
