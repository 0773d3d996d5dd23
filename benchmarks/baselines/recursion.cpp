// The usual memoised contest solution, with room for 10,000 cards each.
#include <cstdio>

const int N = 10000;
static long double memo[N + 1][N + 1];

long double f(int x, int y) {
    if (y == 0) return 1;
    if (x == 0) return 1.0L / (y + 1);
    long double &known = memo[x][y];
    if (known > 0) return known;
    long double a = (long double)y / (y + 1) * (1 - f(y - 1, x));
    long double c = a + 1.0L / (y + 1), d = 1 - f(y, x - 1);
    long double p = (d - 1) / (a - c + d - 1);
    return known = p * a + (1 - p);
}

int main() { std::printf("%.9Lf\n", f(N, N)); }
