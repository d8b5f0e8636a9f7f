// A grid, one row at a time.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector<int> lead(w);
    for (int y = h - 1; y >= 0; y--)
        for (int x = w - 1; x >= 0; x--) {
            int best = y + 1 < h || x + 1 < w ? -1e9 : 0;
            if (y + 1 < h) best = max(best, (grid[y + 1][x] == '+' ? 1 : -1) - lead[x]);
            if (x + 1 < w) best = max(best, (grid[y][x + 1] == '+' ? 1 : -1) - lead[x + 1]);
            lead[x] = best;
        }
    cout << (lead[0] > 0 ? "Takahashi" : lead[0] < 0 ? "Aoki" : "Draw") << '\n';
}
