// Grundy values on adjacency lists.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<int> next_of[100001], memo(100001, -1);

int grundy(int u) {
    if (memo[u] >= 0) return memo[u];
    vector<char> reached(next_of[u].size() + 1);
    for (int v : next_of[u]) reached[min<size_t>(grundy(v), next_of[u].size())] = true;
    return memo[u] = find(reached.begin(), reached.end() - 1, false) - reached.begin();
}

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n, m, u, v, games, k;
    for (cin >> n >> m; m-- && cin >> u >> v;) next_of[u].push_back(v);
    for (cin >> games; games-- && cin >> k;) {
        int total = 0;
        while (k-- && cin >> u) total ^= grundy(u);
        cout << (total ? "Bumi" : "Iroh") << '\n';
    }
}
