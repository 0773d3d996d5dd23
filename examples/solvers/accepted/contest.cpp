// The usual contest solution. It answers lines until the input ends, so --batch works too.
#include <cstdio>

#ifndef REAL
#define REAL double
#endif
#ifndef FORMAT
#define FORMAT "%.12f %.12f\n"
#endif

REAL memo[1001][1001];

REAL f(int x, int y) {
    if (y == 0) return 1;
    REAL miss = REAL(1) / (y + 1);
    if (x == 0) return miss;
    if (memo[x][y] > 0) return memo[x][y];
    REAL a = y * miss * (1 - f(y - 1, x)), b = 1, c = a + miss, d = 1 - f(y, x - 1);
    REAL p = (d - b) / (a - c + d - b);
    return memo[x][y] = p * a + (1 - p) * b;
}

int main() {
    int x, y;
    while (std::scanf("%d %d", &x, &y) == 2) std::printf(FORMAT, f(x, y), 1 - f(x, y));
}
