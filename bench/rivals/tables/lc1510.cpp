// One table of winners for all cases.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

bool wins[100001];

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    for (int n = 1; n <= 100000; n++)
        for (int k = 1; k * k <= n && !wins[n]; k++) wins[n] = !wins[n - k * k];
    int tests, n;
    for (cin >> tests; tests-- && cin >> n;) cout << (wins[n] ? "true" : "false") << '\n';
}
