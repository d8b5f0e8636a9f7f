// Multiples, from the largest number down.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n), place(n + 1);
    for (int i = 0; i < n; i++) cin >> a[i], place[a[i]] = i;
    string result(n, 'B');
    for (int value = n; value >= 1; value--)
        for (int i = place[value], j = i % value; j < n; j += value)
            if (a[j] > value && result[j] == 'B') result[i] = 'A';
    cout << result << '\n';
}
