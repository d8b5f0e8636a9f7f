// One Grundy table for all coins and all cases.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int grundy[16][16];

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    const int jumps[4][2] = {{-2, 1}, {-2, -1}, {1, -2}, {-1, -2}};
    for (int sum = 2; sum <= 30; sum++)
        for (int x = max(1, sum - 15); x <= min(15, sum - 1); x++) {
            int y = sum - x, reached = 0;
            for (auto [dx, dy] : jumps)
                if (min(x + dx, y + dy) >= 1 && max(x + dx, y + dy) <= 15) reached |= 1 << grundy[x + dx][y + dy];
            grundy[x][y] = __builtin_ctz(~reached);
        }
    int tests, k, x, y;
    for (cin >> tests; tests-- && cin >> k;) {
        int total = 0;
        while (k-- && cin >> x >> y) total ^= grundy[x][y];
        cout << (total ? "First" : "Second") << '\n';
    }
}
