// Subsets as bit masks.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n), b(n);
    for (int i = 0; i < n; i++) cin >> a[i] >> b[i];
    vector<char> wins(1 << n);
    for (int left = 0; left < 1 << n; left++)
        for (int i = 0; i < n && !wins[left]; i++)
            for (int j = 0; j < i && left >> i & 1; j++)
                if (left >> j & 1 && (a[i] == a[j] || b[i] == b[j]) && !wins[left ^ 1 << i ^ 1 << j]) wins[left] = true;
    cout << (wins.back() ? "Takahashi" : "Aoki") << '\n';
}
