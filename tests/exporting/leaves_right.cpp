// A solution to examples/game_on_leaves.py, for the package that CI verifies.
#include <iostream>

int main() {
    int cases, n, x, u, v;
    std::cin >> cases;
    while (cases-- && std::cin >> n >> x) {
        int degree = 0;
        for (int edge = 1; edge < n && std::cin >> u >> v; edge++) degree += u == x || v == x;
        std::cout << (degree <= 1 || n % 2 == 0 ? "Ayush" : "Ashish") << '\n';
    }
}
