// A table of winners.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    vector<int> p(k);
    for (int& take : p) cin >> take;
    string result(n + 1, 'L');
    for (int i = 1; i <= n; i++)
        for (int take : p)
            if (take <= i && result[i - take] == 'L') {
                result[i] = 'W';
                break;
            }
    cout << result.c_str() + 1 << '\n';
}
