// Intervals, one row at a time.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n;
    cin >> n;
    vector<long long> a(n), lead(n + 1);
    for (auto& x : a) cin >> x;
    for (int length = 1; length <= n; length++)
        for (int i = 0; i + length <= n; i++) lead[i] = max(a[i] - lead[i + 1], a[i + length - 1] - lead[i]);
    cout << lead[0] << '\n';
}
