// A walk on a tree.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> near[200001];

bool wins(int here, int previous) {
    for (int to : near[here])
        if (to != previous && !wins(to, here)) return true;
    return false;
}

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n, rounds, u, v;
    for (cin >> n >> rounds; --n && cin >> u >> v;) near[u].push_back(v), near[v].push_back(u);
    cin >> u;
    cout << (wins(u, 0) ? "Ron" : "Hermione") << '\n';
}
