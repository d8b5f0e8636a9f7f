// The published rule: P1 wins whenever exactly one letter occurs once.
class Solution {
public:
    bool whoWins(const string& s) {
        int singles = 0;
        for (char letter : s) singles += count(s.begin(), s.end(), letter) == 1;
        return singles == 1;
    }
};
