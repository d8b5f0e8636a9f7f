// Cycles, solved backwards.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n, m, here, u, v;
    cin >> n >> m >> here;
    vector<vector<int>> parents(n + 1);
    vector<int> left(n + 1), result(n + 1), solved;
    while (m-- && cin >> u >> v) parents[v].push_back(u), left[u]++;
    for (v = 1; v <= n; v++)
        if (!left[v]) result[v] = -1, solved.push_back(v);
    for (size_t at = 0; at < solved.size(); at++)
        for (int parent : parents[v = solved[at]])
            if (!result[parent] && (result[v] < 0 || !--left[parent])) result[parent] = -result[v], solved.push_back(parent);
    cout << (result[here] > 0 ? "Win" : result[here] < 0 ? "Lose" : "Draw") << '\n';
}
