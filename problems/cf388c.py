"""Fox and Card Game (Codeforces 388C): P1 takes the top card of any pile, P2 the bottom card, and each scores its
number. The answer is both totals."""

from perfectplay import Move

FORMAT = 2
LAYOUT = "n / piles[n][*]"
LIMITS = {"n": (1, 100), "piles": (1, 1000)}
SCORING = True


def moves(piles: tuple[tuple[int, ...], ...], *, player):
    for i, pile in enumerate(piles):
        if pile:
            card, rest = (pile[0], pile[1:]) if player == 1 else (pile[-1], pile[:-1])
            yield Move((*piles[:i], rest, *piles[i + 1 :]), gain=card)


def valid(piles):
    return all(1 <= len(pile) <= 100 for pile in piles)


def answer(solve, piles):
    total, lead = sum(map(sum, piles)), solve(piles).answer
    return (total + lead) // 2, (total - lead) // 2
