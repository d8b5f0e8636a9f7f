// The three games as a contestant would write them: contestant GAME < FILE
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

void permutation() {
    int n;
    cin >> n;
    vector<int> v(n);
    for (int& x : v) cin >> x;
    sort(v.begin(), v.end());
    long long missing = 0;
    bool reachable = true;
    for (int i = 0; i < n; i++) {
        reachable &= v[i] <= i + 1;
        missing += i + 1 - v[i];
    }
    cout << (reachable && missing % 2 ? "P1\n" : "P2\n");
}

void palindrome() {
    string s;
    cin >> s;
    sort(s.begin(), s.end());
    int singles = 0, n = s.size();
    for (int i = 0; i < n; i++) singles += (i == 0 || s[i] != s[i - 1]) && s[i] != s[i + 1];
    cout << (singles == 1 && n > 1 ? "P1\n" : "P2\n");
}

int main(int, char** argv) {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string game = argv[1];
    if (game == "reduction") {
        for (int n, a, b; cin >> n >> a >> b;) {
            vector<int> v(n);
            for (int& x : v) cin >> x;
            sort(v.begin(), v.end());
            int small = upper_bound(v.begin(), v.end(), a) - v.begin();
            cout << (a > b ? n : (small + 1) / 2) << '\n';
        }
        return 0;
    }
    auto solve = game == "permutation" ? permutation : palindrome;
    int cases;
    for (cin >> cases; cases > 0; cases--) solve();
}
