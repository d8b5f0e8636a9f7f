from collections import Counter


class Solution:
    def whoWins(self, s: str) -> bool:
        """The published rule: P1 wins whenever exactly one letter occurs once."""
        return list(Counter(s).values()).count(1) == 1


print(Solution().whoWins("abcbc"))
