// A remainder for each place.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n;
    string s, x;
    cin >> n >> s >> x;
    int good = 1;
    for (int i = n - 1; i >= 0; i--) {
        int before = 0;
        for (int r = 0; r < 7; r++) {
            int zero = good >> (10 * r % 7) & 1, digit = good >> ((10 * r + s[i] - '0') % 7) & 1;
            before |= (x[i] == 'T' ? zero | digit : zero & digit) << r;
        }
        good = before;
    }
    cout << (good & 1 ? "Takahashi" : "Aoki") << '\n';
}
