"""Games for scoring `guess` that were written after its grammar. No feature was added for them."""

from collections import Counter
from itertools import combinations, product
from math import gcd, isqrt

from bench.further_games import Ints, divisors, lowered, ordered, positive, put, singly, xor_all
from perfectplay import Move


class MultiplyToReach:
    def start(n: int):
        return n

    def moves(n):
        return [-(-n // k) for k in range(2, 10)] if n > 1 else []

    def valid(n):
        return n > 1

    def formula(n):
        while n > 18:
            n = -(-n // 18)
        return n <= 9


class KingToTheCorner:
    def moves(n: int, m: int):
        return [(n - i, m - j) for i, j in ((1, 0), (0, 1), (1, 1)) if n > i and m > j]

    def valid(n, m):
        return min(n, m) > 0

    def formula(n, m):
        return n * m % 2 == 0


class CoinsInARing:
    parts = singly

    def start(n: int):
        return (-n,)

    def moves(rows):
        for at, size in enumerate(rows):
            for kept in range(max(0, abs(size) - 2), abs(size)):
                for left in range(1 if size < 0 else kept // 2 + 1):
                    yield (*put(rows, at, left), kept - left)

    def valid(n):
        return n > 0

    def formula(n):
        return n < 3


class PowersOfK:
    def moves(n: int, *, k: int):
        return [n - k**e for e in range(n.bit_length()) if k**e <= n]

    def valid(n, *, k):
        return k > 1

    def formula(n, *, k):
        return n % 2 if k % 2 else n % (k + 1) % 2 or n % (k + 1) == k


class EmptyAndDivide:
    def moves(a: int, b: int):
        return [(k, size - k) for size in (a, b) for k in range(1, size // 2 + 1)]

    def valid(a, b):
        return min(a, b) > 0

    def formula(a, b):
        return a * b % 2 == 0


class HalveTheBar:
    def moves(a: int, b: int):
        yield from ((k, b) for k in range((a + 1) // 2, a))
        yield from ((a, k) for k in range((b + 1) // 2, b))

    def valid(a, b):
        return min(a, b) > 0

    def formula(a, b):
        return (a + 1) // ((a + 1) & -(a + 1)) != (b + 1) // ((b + 1) & -(b + 1))


class TakeACoprime:
    def moves(n: int):
        return (n - k for k in range(n - 1, 0, -1) if gcd(n, k) == 1)

    def valid(n):
        return n > 0

    def formula(n):
        return n > 1


class NoMoreThanTheLast:
    def start(n: int):
        return n, n - 1

    def moves(n, most):
        return ((n - k, min(k, n - k)) for k in range(1, most + 1))

    def valid(n):
        return n > 0

    def formula(n):
        return n & (n - 1) != 0


class EachTheirOwnLimit:
    def moves(a: int, b: int, *, k: int, player):
        return [(a - t, b) if player == 1 else (a, b - t) for t in range(1, 1 + min(k, (a, b)[player - 1]))]

    def valid(a, b, *, k):
        return k > 0

    def formula(a, b, *, k):
        return a > b


class TakeHalfOrOne:
    SCORING = True

    def moves(n: int, *, player):
        return [Move(n - k, k * (player == 1)) for k in ({1, n // 2} if n % 2 == 0 else {1}) if n]

    def formula(n):
        total, mine = 0, True
        while n:
            take = n // 2 if n % 2 == 0 and (n % 4 or n == 4) else 1
            total, n, mine = total + take * mine, n - take, not mine
        return total


class SplitAnyLog:
    parts, valid = singly, positive

    def moves(a: Ints):
        return [(*put(a, at, k), size - k) for at, size in enumerate(a) for k in range(1, size // 2 + 1)]

    def formula(a):
        return (sum(a) - len(a)) % 2


class DivideAHeap:
    parts, valid = singly, positive

    def moves(a: Ints):
        return lowered(a, lambda size: divisors(size) - {size})

    def formula(a):
        total = 0
        for size in a:
            count, p = 0, 2
            while p * p <= size:
                size, count, p = (size // p, count + 1, p) if size % p == 0 else (size, count, p + 1)
            total ^= count + (size > 1)
        return total != 0


class SlideCoinsLeft:
    def moves(a: Ints):
        for at in (at for at in range(len(a)) if a[at]):
            yield from (put(put(a, at, a[at] - 1), to, a[to] + 1) for to in range(at))

    def canonical(a):
        return a[1:]

    def formula(a):
        return xor_all(at for at, count in enumerate(a) if count % 2) != 0


class UpToTwoHeaps:
    canonical = ordered

    def moves(a: Ints):
        yield from lowered(a, range)
        for i, j in combinations(range(len(a)), 2):
            yield from (put(put(a, i, x), j, y) for x, y in product(range(a[i]), range(a[j])))

    def formula(a):
        return any(sum(size >> bit & 1 for size in a) % 3 for bit in range(40))


class HalfOfTheHeaps:
    canonical = ordered

    def moves(a: Ints):
        for chosen in combinations(range(len(a)), len(a) // 2):
            for sizes in product(*(range(a[at]) for at in chosen)):
                yield (*sizes, *(size for at, size in enumerate(a) if at not in chosen))

    def valid(a):
        return len(a) % 2 == 0 and min(a) > 0

    def formula(a):
        return 2 * a.count(min(a)) <= len(a)


class RemoveOddOrEvenStretch:
    def moves(a: Ints, *, player):
        spans = combinations(range(len(a) + 1), 2)
        return [a[:i] + a[j:] for i, j in spans if sum(a[i:j]) % 2 == player % 2]

    def formula(a):
        return any(x % 2 for x in a)


class NimWithAtMostHalf:
    parts, valid = singly, positive

    def moves(a: Ints):
        return lowered(a, lambda size: range((size + 1) // 2, size))

    def formula(a):
        return xor_all((size + 1) // ((size + 1) & -(size + 1)) // 2 for size in a) != 0


class EachAmountOnce:
    parts = singly

    def start(a: Ints):
        return tuple((size, frozenset()) for size in a)

    def moves(a):
        return lowered(
            a, lambda heap: [(heap[0] - k, heap[1] | {k}) for k in range(1, heap[0] + 1) if k not in heap[1]]
        )

    def formula(a):
        return xor_all((isqrt(8 * size + 1) - 1) // 2 for size in a) != 0


class EvenSumForTheFirst:
    def start(a: Ints):
        return sum(x % 2 for x in a), sum(1 - x % 2 for x in a), 0

    def outcome(odd, even, total, *, player):
        return None if odd + even else "win" if (total == 0) == (player == 1) else "loss"

    def moves(odd, even, total, *, player):
        return [(odd - 1, even, total ^ (player == 1))] * (odd > 0) + [(odd, even - 1, total)] * (even > 0)

    def formula(a):
        odd = sum(x % 2 for x in a)
        return odd % 4 in (0, 3) or (odd % 4 == 1 and (len(a) - odd) % 2 == 1)


class TheLastNumber:
    SCORING = True

    def outcome(a, *, player):
        return a[0] * (3 - 2 * player) if len(a) == 1 else None

    def moves(a: Ints):
        return [a[:at] + a[at + 1 :] for at in range(len(a))]

    canonical = ordered

    def formula(a):
        return sorted(a)[len(a) // 2]


class CoinsThatFlipNeighbours:
    ALPHABET = "UD"

    def moves(s: str):
        for at in (at for at in range(len(s)) if s[at] == "U"):
            rest = list(s[at + 1 :] + s[:at])
            for end in (0, -1) if rest else ():
                rest[end] = "D" if rest[end] == "U" else "U"
            yield "".join(rest)

    def formula(s):
        return s.count("U") % 2


class OddOrEvenVowels:
    def moves(s: str, *, player):
        spans = combinations(range(len(s) + 1), 2)
        return [s[:i] + s[j:] for i, j in spans if sum(c in "aeiou" for c in s[i:j]) % 2 == player % 2]

    def formula(s):
        return any(c in "aeiou" for c in s)


class TakeCopiesOfALetter:
    def start(s: str):
        return ordered(Counter(s).values())

    def moves(counts):
        return map(ordered, lowered(counts, range))

    def formula(s):
        return xor_all(Counter(s).values()) != 0
