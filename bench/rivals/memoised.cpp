// The benchmark's games as memoised C++, with the same order of moves and the same early exit:
//   memoised heaps SIZE | memoised connect COLUMNS ROWS
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string>
#include <unordered_map>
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

int main(int, char** argv) {
    if (string(argv[1]) == "heaps") {
        long size = stol(argv[2]), won = 0;
        for (int a = 0; a < size; a++)
            for (int b = 0; b < size; b++)
                for (int c = 0; c < size; c++) won += wins(a, b, c);
        printf("answer,count\nP1,%ld\nP2,%ld\n", won, size * size * size - won);
    } else {
        columns = stoi(argv[2]), rows = stoi(argv[3]);
        const char* words[] = {"P2", "draw", "P1"};
        puts(words[value(0, 0) + 1]);
    }
}
