"""More games for scoring `guess`: each class is the namespace of a rules file, with the right formula.

The grammar was written with these in mind, so they flatter it. held_out/ holds the fairer test.
"""

from collections import Counter
from functools import reduce
from itertools import groupby
from math import gcd, isqrt
from operator import xor

from perfectplay import Move

Ints = tuple[int, ...]


def put(values, at, value):
    return (*values[:at], value, *values[at + 1 :])


def lowered(heaps, options):
    return (put(heaps, at, left) for at, size in enumerate(heaps) for left in options(size))


def singly(heaps):
    return [(size,) for size in heaps]


def ordered(heaps):
    return tuple(sorted(heaps))


def positive(heaps):
    return min(heaps) > 0


def xor_all(values):
    return reduce(xor, values, 0)


def divisors(n):
    return {d for low in range(1, isqrt(n) + 1) if n % low == 0 for d in (low, n // low)}


class TakeUpToM:
    def moves(n: int, *, m: int):
        return range(max(0, n - m), n)

    def valid(n, *, m):
        return m > 0

    def formula(n, *, m):
        return n % (m + 1) != 0


class TakeBetweenMisere:
    STUCK = "win"

    def moves(n: int, *, p: int, q: int):
        return [max(0, n - k) for k in range(p, q + 1)] if n else []

    def valid(n, *, p, q):
        return n > 0 and 0 < p <= q

    def formula(n, *, p, q):
        return not 0 < n % (p + q) <= p


class TwoThreeFive:
    def moves(n: int):
        return [n - k for k in (2, 3, 5) if k <= n]

    def formula(n):
        return n % 7 > 1


class AtMostHalf:
    def moves(n: int):
        return range((n + 1) // 2, n)

    def valid(n):
        return n > 0

    def formula(n):
        return n & (n + 1) != 0


class FibonacciNim:
    def start(n: int):
        return n, n - 1

    def moves(n, most):
        return ((n - k, min(n - k, 2 * k)) for k in range(1, most + 1))

    def valid(n):
        return n > 1

    def formula(n):
        return not any(isqrt(5 * n * n + d) ** 2 == 5 * n * n + d for d in (4, -4))


class DeletingDivisors:
    def moves(n: int):
        return [n - d for d in sorted(divisors(n)) if 1 < d < n]

    def valid(n):
        return n > 0

    def formula(n):
        return n % 2 == 0 and not (n & (n - 1) == 0 and n.bit_length() % 2 == 0)


class TakeTwoGiveOne:
    def moves(x: int, y: int):
        yield from ((x - 2 * k, y + k) for k in range(1, x // 2 + 1))
        yield from ((x + k, y - 2 * k) for k in range(1, y // 2 + 1))

    def formula(x, y):
        return abs(x - y) > 1


class KnightToTheCorner:
    def moves(x: int, y: int):
        return [(x + i, y + j) for i, j in ((-2, 1), (-2, -1), (1, -2), (-1, -2)) if x + i > 0 and y + j > 0]

    def valid(x, y):
        return x > 0 and y > 0

    def formula(x, y):
        return not (x % 4 in (1, 2) and y % 4 in (1, 2))


class Buttons:
    def moves(a: int, b: int, c: int, *, player):
        own = [(a - 1, b, c)] * (a > 0) if player == 1 else [(a, b - 1, c)] * (b > 0)
        return [(a, b, c - 1)] * (c > 0) + own

    def formula(a, b, c):
        return a + c % 2 > b


class Coins:
    def moves(x: int, y: int):
        return [(x - 1, y - 4)] if x > 0 and y > 3 else []

    def formula(x, y):
        return min(x, y // 4) % 2


class TowerBreakers:
    parts = singly

    def start(n: int, m: int):
        return (m,) * n

    def moves(towers):
        return lowered(towers, lambda size: divisors(size) - {size})

    def valid(n, m):
        return n > 0 and m > 0

    def formula(n, m):
        return m > 1 and n % 2 == 1


class NimUpToThree:
    parts = singly

    def moves(heaps: Ints):
        return lowered(heaps, lambda size: range(max(0, size - 3), size))

    def formula(heaps):
        return xor_all(size % 4 for size in heaps) != 0


class NimInARange:
    parts = singly

    def moves(heaps: Ints, *, low: int, high: int):
        return lowered(heaps, lambda size: range(max(0, size - high), size - low + 1))

    def valid(heaps, *, low, high):
        return 0 < low <= high

    def formula(heaps, *, low, high):
        return xor_all(size % (low + high) // low for size in heaps) != 0


class LaskersNim:
    parts = singly

    def moves(heaps: Ints):
        yield from lowered(heaps, range)
        for at, size in enumerate(heaps):
            yield from ((*put(heaps, at, k), size - k) for k in range(1, size // 2 + 1))

    def formula(heaps):
        return xor_all(size and size + (size % 4 == 3) - (size % 4 == 0) for size in heaps) != 0


class Staircase:
    def moves(steps: Ints):
        for at in range(1, len(steps)):
            for k in range(1, steps[at] + 1):
                yield put(put(steps, at, steps[at] - k), at - 1, steps[at - 1] + k)

    def canonical(steps):
        return steps[1:]

    def formula(steps):
        return xor_all(steps[1::2]) != 0


class OneFromAnyHeaps:
    canonical = ordered

    def moves(heaps: Ints):
        for chosen in range(1, 2 ** len(heaps)):
            after = tuple(size - (chosen >> at & 1) for at, size in enumerate(heaps))
            if min(after) >= 0:
                yield after

    def formula(heaps):
        return any(size % 2 for size in heaps)


class SequentialNim:
    valid = positive

    def moves(heaps: Ints):
        if heaps:
            yield heaps[1:]
            yield from (put(heaps, 0, left) for left in range(1, heaps[0]))

    def formula(heaps):
        ones = next((at for at, size in enumerate(heaps) if size > 1), len(heaps) - 1)
        return ones % 2 == 0


class NotTheSameHeap:
    valid = positive

    def start(heaps: Ints):
        return ordered(heaps), 0

    def moves(free, held):
        return [(ordered(x for x in put(free, at, held) if x), size - 1) for at, size in enumerate(free)]

    def formula(heaps):
        return 2 * max(heaps) > sum(heaps) or sum(heaps) % 2 == 1


class SwapGame:
    def moves(a: Ints):
        return [put(put(a, 0, a[at]), at, a[0] - 1) for at in range(1, len(a))] if a[0] else []

    def canonical(a):
        return a[:1] + ordered(a[1:])

    def valid(a):
        return len(a) > 1 and min(a) > 0

    def formula(a):
        return a[0] > min(a)


class RoundTheCircle:
    valid = positive

    def moves(a: Ints):
        return [(*a[1:], left) for left in range(a[0])]

    def formula(a):
        return len(a) % 2 == 1 or a.index(min(a)) % 2 == 1


class NeverSmaller:
    valid = positive

    def start(a: Ints):
        return ordered(a)

    def moves(a):
        return [tuple(x for x in a[:at] + a[at + 1 :] if x >= a[at]) for at in range(len(a))]

    def formula(a):
        return any(count % 2 for count in Counter(a).values())


class FromEveryHeap:
    valid = positive

    def moves(a: Ints):
        return [tuple(x - k for x in a if x > k) for k in range(min(a, default=0), 0, -1)]

    def formula(a):
        run = next(k for k in range(1, len(a) + 2) if k not in a) - 1
        return run % 2 == (run == max(a))


class AddADifference:
    def moves(a: Ints):
        return [ordered((*a, d)) for d in sorted({abs(x - y) for x in a for y in a} - {0, *a})]

    def valid(a):
        return min(a) > 0 and len(set(a)) == len(a) > 1

    def formula(a):
        return (max(a) // gcd(*a) - len(a)) % 2


class ChalkboardXor:
    canonical = ordered

    def outcome(a):
        return None if xor_all(a) else "win"

    def moves(a: Ints):
        return [a[:at] + a[at + 1 :] for at in range(len(a))]

    def formula(a):
        return xor_all(a) == 0 or len(a) % 2 == 0


class LowerTheLargest:
    def moves(a: Ints):
        rest = ordered(a)[:-1]
        return [ordered((*rest, x)) for x in range(max(a)) if x not in rest]

    def valid(a):
        return len(set(a)) == len(a) > 1

    def formula(a):
        *_, second, top = sorted(a)
        return top - second > 1 or (top - len(a)) % 2 == 0


class TakeAnyCard:
    SCORING, canonical = True, ordered

    def moves(a: Ints):
        return [Move(a[:at] + a[at + 1 :], a[at]) for at in range(len(a))]

    def formula(a):
        return sum(sorted(a)[::-2]) - sum(sorted(a)[-2::-2])


class DeleteUnequalPair:
    ALPHABET = "01"

    def moves(s: str):
        return [s[:at] + s[at + 2 :] for at in range(len(s) - 1) if s[at] != s[at + 1]]

    def formula(s):
        return min(s.count("0"), s.count("1")) % 2


class DeleteARun:
    SCORING, ALPHABET = True, "01"

    def moves(s: str, *, player):
        for i in range(len(s)):
            for j in range(i + 1, len(s) - len(s[i:].lstrip(s[i])) + 1):
                yield Move(s[:i] + s[j:], (j - i) * (s[i] == "1" and player == 1))

    def formula(s):
        return sum(sorted(map(len, s.split("0")))[::-2])


class NoEqualNeighbours:
    def moves(s: str):
        return [s[:at] + s[at + 1 :] for at in range(1, len(s) - 1) if s[at - 1] != s[at + 1]]

    def valid(s):
        return len(s) > 2 and len(list(groupby(s))) == len(s)

    def formula(s):
        return len(s) % 2 != (s[0] == s[-1])


class ColouredPieces:
    ALPHABET = "AB"

    def moves(s: str, *, player):
        return [s[:at] + s[at + 1 :] for at in range(len(s) - 2) if s[at : at + 3] == "AB"[player - 1] * 3]

    def formula(s):
        return sum(max(0, len(list(run)) - 2) * (1 if c == "A" else -1) for c, run in groupby(s)) > 0


class AnagramOfAPalindrome:
    def outcome(s):
        return "win" if sum(count % 2 for count in Counter(s).values()) < 2 else None

    def moves(s: str):
        return ["".join(sorted(s.replace(letter, "", 1))) for letter in sorted(set(s))]

    def formula(s):
        odd = sum(count % 2 for count in Counter(s).values())
        return odd == 0 or odd % 2 == 1


class DeleteEqualPair:
    def moves(s: str):
        return [s[:at] + s[at + 2 :] for at in range(len(s) - 1) if s[at] == s[at + 1]]

    def formula(s):
        left = []
        for letter in s:
            left.pop() if left[-1:] == [letter] else left.append(letter)
        return (len(s) - len(left)) // 2 % 2


class TakeASquare:
    """No formula is known."""

    def moves(n: int):
        return [n - k * k for k in range(isqrt(n), 0, -1)]


class TakeAPrime:
    """No formula is known."""

    def moves(n: int):
        return (n - p for p in range(n, 1, -1) if all(p % d for d in range(2, isqrt(p) + 1)))


class TakeEitherEnd:
    """No formula is known."""

    SCORING, ASK = True, "winner"

    def moves(a: Ints):
        return [Move(a[1:], a[0]), Move(a[:-1], a[-1])] if a else []
