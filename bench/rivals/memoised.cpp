// The benchmark's games as memoised C++, with the same order of moves and the same early exit:
//   memoised RULES INPUT...
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

unordered_map<uint64_t, int8_t> memo;

bool wins(int a, int b, int c) {
    uint64_t key = uint64_t(a) << 40 | uint64_t(b) << 20 | c;
    if (auto found = memo.find(key); found != memo.end()) return found->second;
    bool won = false;
    for (int k = 1; k <= a && !won; k++) won = !wins(a - k, b, c);
    for (int k = 1; k <= b && !won; k++) won = !wins(a, b - k, c);
    for (int k = 1; k <= c && !won; k++) won = !wins(a, b, c - k);
    for (int k = 1; k <= min({a, b, c}) && !won; k++) won = !wins(a - k, b - k, c - k);
    return memo[key] = won;
}

int columns, rows;

int value(uint64_t mine, uint64_t taken) {
    uint64_t key = mine + taken, theirs = mine ^ taken;
    if (auto found = memo.find(key); found != memo.end()) return found->second;
    for (int step : {1, rows, rows + 1, rows + 2}) {
        uint64_t pairs = theirs & theirs >> step;
        if (pairs & pairs >> 2 * step) return -1;
    }
    if (__builtin_popcountll(taken) == columns * rows) return 0;
    int best = -1;
    for (int column = 0; column < columns && best < 1; column++) {
        uint64_t bottom = 1ULL << column * (rows + 1);
        if (!(taken & bottom << (rows - 1))) best = max(best, -value(theirs, taken | (taken + bottom)));
    }
    return memo[key] = best;
}

vector<int> heaps;

bool neighbour_heaps() {
    uint64_t key = 0;
    for (int size : heaps) key = key << 5 | size;
    if (auto found = memo.find(key); found != memo.end()) return found->second;
    bool won = false;
    for (int& size : heaps)
        for (int take = 1; take <= min(size, 3) && !won; take++) size -= take, won = !neighbour_heaps(), size += take;
    for (size_t i = 0; i + 1 < heaps.size() && !won; i++)
        if (heaps[i] && heaps[i + 1]) heaps[i]--, heaps[i + 1]--, won = !neighbour_heaps(), heaps[i]++, heaps[i + 1]++;
    return memo[key] = won;
}

unordered_map<string, bool> string_memo;

bool flip_pairs(string& s) {
    if (auto found = string_memo.find(s); found != string_memo.end()) return found->second;
    bool won = false;
    for (size_t i = 0; i + 1 < s.size() && !won; i++)
        if (s[i] == 'x' && s[i + 1] == 'x') s[i] = s[i + 1] = 'o', won = !flip_pairs(s), s[i] = s[i + 1] = 'x';
    return string_memo[s] = won;
}

bool cram(uint64_t free) {
    if (auto found = memo.find(free); found != memo.end()) return found->second;
    bool won = false;
    for (int cell = 0; cell < rows * columns && !won; cell++) {
        if (!(free >> cell & 1)) continue;
        uint64_t down = 1ULL << (cell + columns), right = (cell + 1) % columns ? 2ULL << cell : 0;
        for (uint64_t other : {down, right})
            if (!won && free & other) won = !cram(free ^ other ^ 1ULL << cell);
    }
    return memo[free] = won;
}

vector<int> row;
unordered_map<uint64_t, int64_t> scores;

int64_t either_end(int i, int j) {
    if (i == j) return 0;
    uint64_t key = uint64_t(i) << 32 | j;
    if (auto found = scores.find(key); found != scores.end()) return found->second;
    int64_t left = row[i] - either_end(i + 1, j), right = row[j - 1] - either_end(i, j - 1);
    return scores[key] = max(left, right);
}

int main(int count, char** argv) {
    string rules = argv[1];
    const char* words[] = {"P2", "draw", "P1"};
    if (rules == "three_heaps") {
        long size = stol(argv[2]), won = 0;
        for (int a = 0; a < size; a++)
            for (int b = 0; b < size; b++)
                for (int c = 0; c < size; c++) won += wins(a, b, c);
        printf("answer,count\nP1,%ld\nP2,%ld\n", won, size * size * size - won);
    } else if (rules == "connect_four") {
        columns = stoi(argv[2]), rows = stoi(argv[3]);
        puts(words[value(0, 0) + 1]);
    } else if (rules == "neighbour_heaps") {
        for (int at = 2; at < count; at++) heaps.push_back(stoi(argv[at]));
        puts(words[2 * neighbour_heaps()]);
    } else if (rules == "flip_pairs") {
        string s = argv[2];
        puts(words[2 * flip_pairs(s)]);
    } else if (rules == "cram") {
        rows = stoi(argv[2]), columns = stoi(argv[3]);
        puts(words[2 * cram((1ULL << rows * columns) - 1)]);
    } else {
        istringstream numbers(string(argv[2]).substr(sizeof "row=" - 1));
        for (string number; getline(numbers, number, ',');) row.push_back(stoi(number));
        printf("%lld\n", (long long)either_end(0, row.size()));
    }
}
