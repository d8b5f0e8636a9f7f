// Grundy values by a sieve.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int reached[100001], grundy[100001];

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    for (int d = 1; d <= 100000; d++) {
        grundy[d] = __builtin_ctz(~reached[d]);
        for (int x = 2 * d; x <= 100000; x += d) reached[x] |= 1 << grundy[d];
    }
    int n, x, total = 0;
    for (cin >> n; n-- && cin >> x;) total ^= grundy[x];
    cout << (total ? "Anna" : "Bruno") << '\n';
}
