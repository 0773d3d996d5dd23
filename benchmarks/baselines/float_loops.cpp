// The loops of float_loops.py, on doubles: ./float_loops GAME SIZE.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

using Row = std::vector<double>;
using Plane = std::vector<Row>;

double island(int n) {
    Plane f(n + 1, Row(n + 1));
    for (int r = 1; r <= n; r++)
        for (int s = 0; s <= n; s++)
            for (int p = 0; p <= n; p++) {
                double rs = r * s, sp = s * p, pr = p * r;
                if (!s || !p) f[s][p] = !p;
                else f[s][p] = (rs * f[s - 1][p] + sp * f[s][p - 1] + pr * f[s][p]) / (rs + sp + pr);
            }
    return f[n][n];
}

double sushi(int n) {
    Plane f(n + 2, Row(n + 2));
    for (int c = 0; c <= n; c++)
        for (int b = 0; b + c <= n; b++)
            for (int a = !(b + c); a + b + c <= n; a++) {
                double from_a = a ? a * f[b][a - 1] : 0, from_b = b ? b * f[b - 1][a + 1] : 0;
                f[b][a] = (n + from_a + from_b + c * f[b + 1][a]) / (a + b + c);
            }
    return f[0][0];
}

double deque(int n) {
    Row row(n), f(n + 1);
    for (long long i = 0; i < n; i++) row[i] = (i * i * 7919 + 13) % 1000;
    for (int length = 1; length <= n; length++)
        for (int i = 0; i + length <= n; i++)
            f[i] = std::max(row[i] - f[i + 1], row[i + length - 1] - f[i]);
    return f[0];
}

double coins(const char *path) {
    std::ifstream file(path);
    int n;
    file >> n;
    Row p(n), f(n + 1);
    for (double &chance : p) file >> chance;
    for (int heads = 0; heads <= n; heads++) f[heads] = 2 * heads > n;
    for (int k = n - 1; k >= 0; k--)
        for (int heads = 0; heads <= k; heads++)
            f[heads] = p[k] * f[heads + 1] + (1 - p[k]) * f[heads];
    return f[0];
}

double cards(int n) {
    Row f(n + 1, 1.0);
    for (int total = 1; total <= 2 * n; total++) {
        Row before = f;
        f.assign(n + 1, 1.0);
        f[0] = 1.0 / (total + 1);
        for (int x = std::max(1, total - n); x <= std::min(total - 1, n); x++) {
            int y = total - x;
            double miss = 1.0 / (y + 1), p = before[y] / (miss + before[y]);
            f[x] = p * y * miss * (1 - before[y - 1]) + (1 - p);
        }
    }
    return f[n];
}

double pig(int goal) {
    Plane start(goal, Row(goal, 0.5));
    Row f(goal + 6, 1.0);  // by the score, with the points at stake
    auto sweep = [&](int mine, int theirs) {
        for (int t = goal - 1; t >= mine; t--) {
            f[t] = (1 - start[theirs][mine] + f[t + 2] + f[t + 3] + f[t + 4] + f[t + 5] + f[t + 6]) / 6;
            if (t > mine) f[t] = std::max(f[t], 1 - start[theirs][t]);
        }
        double change = std::abs(f[mine] - start[mine][theirs]);
        start[mine][theirs] = f[mine];
        return change;
    };
    for (int mine = goal - 1; mine >= 0; mine--)
        for (int theirs = mine; theirs >= 0; theirs--)
            while (std::max(sweep(mine, theirs), sweep(theirs, mine)) > 1e-15) {}
    return start[0][0];
}

double chain(int length) {
    double before = 0, last = 1;
    for (int n = 2; n <= length; n++) {
        double next = 1.0 / n + ((n - 1) * last + before) / (n + 1);
        before = last, last = next;
    }
    return last;
}

int main(int, char **arguments) {
    std::string game = arguments[1];
    auto solve = game == "island" ? island : game == "sushi" ? sushi : game == "deque" ? deque
               : game == "cards" ? cards : game == "pig" ? pig : chain;
    std::printf("%.17g\n", game == "coins" ? coins(arguments[2]) : solve(std::stoi(arguments[2])));
}
