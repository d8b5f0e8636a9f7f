// Intervals with prefix sums.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int tests, n;
    for (cin >> tests; tests-- && cin >> n;) {
        vector<int> sums(n + 1), lead(n + 1);
        for (int i = 0, x; i < n && cin >> x; i++) sums[i + 1] = sums[i] + x;
        for (int length = 2; length <= n; length++)
            for (int i = 0, j = length; j <= n; i++, j++)
                lead[i] = max(sums[j] - sums[i + 1] - lead[i + 1], sums[j - 1] - sums[i] - lead[i]);
        cout << lead[0] << '\n';
    }
}
