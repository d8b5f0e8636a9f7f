"""AtCoder AGC002 E Candy Piles: eat the largest pile or one from each; who eats the last loses."""

STUCK = "win"


def start(a: tuple[int, ...]):
    return tuple(sorted(a))


def moves(a):
    if a:
        yield a[:-1]
        yield tuple(x - 1 for x in a if x > 1)


def valid(a):
    return 1 <= len(a) <= 10**5 and all(1 <= x <= 10**9 for x in a)


def formula(a):
    a = sorted(a, reverse=True)
    i = 0
    while i + 1 < len(a) and a[i + 1] > i + 1:
        i += 1
    j = i
    while j + 1 < len(a) and a[j + 1] > i:
        j += 1
    return (a[i] - i - 1) % 2 == 1 or (j - i) % 2 == 1
