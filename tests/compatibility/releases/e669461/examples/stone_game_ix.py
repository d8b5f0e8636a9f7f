"""Stone Game IX (LeetCode 2029): remove a stone, and lose if the total removed is then divisible by 3.

If the stones run out, P2 wins.
"""

FORMAT = 2
LAYOUT = "T / n / stones[n]"
LIMITS = {"n": (1, 10**5), "stones": (1, 10**4)}
SAY = ("true", "false")


def start(stones: tuple[int, ...]):
    return tuple(sorted(stone % 3 for stone in stones)), None


def outcome(left, removed, *, player):
    if removed == 0:
        return "win"
    if not left:
        return "win" if player == 2 else "loss"
    return None


def moves(left, removed):
    for i, stone in enumerate(left):
        yield left[:i] + left[i + 1 :], ((removed or 0) + stone) % 3


def formula(stones):
    zeros, ones, twos = (sum(stone % 3 == r for stone in stones) for r in range(3))
    return abs(ones - twos) > 2 if zeros % 2 else ones > 0 and twos > 0
