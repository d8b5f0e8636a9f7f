// The mex of a range, from prefix counts.
#include <cmath>
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int LARGEST = 881917, VALUES = 8;
int counts[LARGEST + 2][VALUES];

int grundy(long long x) {
    long long high = min<long long>(sqrtl(x), x - 1), low = sqrtl(sqrtl(x));
    while (low * low * low * low < x) low++;
    int mex = 0;
    while (low <= high && counts[high + 1][mex] > counts[low][mex]) mex++;
    return mex;
}

int main() {
    ios::sync_with_stdio(false), cin.tie(nullptr);
    for (int x = 0; x <= LARGEST; x++) {
        copy(counts[x], counts[x] + VALUES, counts[x + 1]);
        counts[x + 1][grundy(x)]++;
    }
    long long n, x, total = 0;
    for (cin >> n; n-- && cin >> x;) total ^= grundy(x);
    cout << (total ? "Furlo" : "Rublo") << '\n';
}
