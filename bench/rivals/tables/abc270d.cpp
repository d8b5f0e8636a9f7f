// A table of scores.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    vector<int> a(k), best(n + 1);
    for (int& take : a) cin >> take;
    for (int i = 1; i <= n; i++)
        for (int take : a)
            if (take <= i) best[i] = max(best[i], i - best[i - take]);
    cout << best[n] << '\n';
}
