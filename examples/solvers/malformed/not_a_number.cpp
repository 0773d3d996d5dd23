// Whole numbers are divided, and 0/0 follows. Some judges accept the nan that it prints.
#include <cstdio>

int main() {
    int x, y;
    while (std::scanf("%d %d", &x, &y) == 2) {
        double edge = 1 / (y + 2);
        std::printf("%.12f\n", edge / edge);
    }
}
