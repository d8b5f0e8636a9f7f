"""Zero XOR (AtCoder ARC131 C): remove one of several distinct numbers. Who makes the XOR of those left 0 wins."""

FORMAT = 2
LAYOUT = "n / a[n]"
LIMITS = {"n": (1, 4 * 10**5), "a": (1, 10**9)}
SAY = ("Win", "Lose")


def xor(a):
    total = 0
    for x in a:
        total ^= x
    return total


def outcome(a):
    return "loss" if xor(a) == 0 else None


def moves(a: tuple[int, ...]):
    for i in range(len(a)):
        yield a[:i] + a[i + 1 :]


def valid(a):
    return len(set(a)) == len(a) and xor(a) != 0
