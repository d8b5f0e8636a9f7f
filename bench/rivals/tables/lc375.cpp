// Intervals, with one table for all cases.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int cost[202][202];

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    for (int low = 200; low >= 1; low--)
        for (int high = low + 1; high <= 200; high++) {
            cost[low][high] = 1e9;
            for (int x = low; x <= high; x++)
                cost[low][high] = min(cost[low][high], x + max(cost[low][x - 1], cost[x + 1][high]));
        }
    int tests, n;
    for (cin >> tests; tests-- && cin >> n;) cout << cost[1][n] << '\n';
}
