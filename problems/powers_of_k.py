"""Take 1, k, k^2 or any higher power of k stones from one heap."""


def moves(n: int, *, k: int):
    return [n - k**e for e in range(n.bit_length()) if k**e <= n]


def valid(n, *, k):
    return k > 1


def formula(n, *, k):
    if k % 2:
        return n % 2 == 1
    rest = n % (k + 1)
    return rest % 2 == 1 or rest == k
