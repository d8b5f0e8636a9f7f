"""The algorithms that passes put into a program. They are translated, and never called here."""


def divisors(n: int) -> list[int]:
    """The divisors of n, rising. A number below 1 has none."""
    small, large, d = [], [], 1
    while d * d <= n:
        if n % d == 0:
            small.append(d)
            if d * d < n:
                large.append(n // d)
        d += 1
    return small + large[::-1]


def prime_factors(limit: int) -> list[int]:
    """For each number up to the limit, a prime that divides it."""
    factors = [0] * (limit + 1)
    for p in range(2, limit + 1):
        if factors[p] == 0:
            for multiple in range(p, limit + 1, p):
                factors[multiple] = p
    return factors


def divisors_by_sieve(n: int, factors: list[int]) -> list[int]:
    """The divisors of n, rising. A number below 1 has none."""
    if n < 1:
        return []
    found, whole = [1], n
    while n > 1:
        p, count = factors[n], len(found)
        while n % p == 0:
            n //= p
            for at in range(len(found) - count, len(found)):
                found.append(min(found[at] * p, whole))  # The bound is for the analysis of ranges.
    return sorted(found)


def put_in_tree(tree: list[int], at: int, value: int) -> None:
    """Sets one leaf of a segment tree of maxima. Each leaf is set only once."""
    node = at + len(tree) // 2
    while node > 0 and tree[node] < value:
        tree[node] = value
        node //= 2


def greatest_in_tree(tree: list[int], first: int, last: int) -> int:
    """The greatest of the leaves from first to last."""
    low, high = first + len(tree) // 2, last + len(tree) // 2 + 1
    best = tree[low]
    while low < high:
        if low % 2 == 1:
            best = max(best, tree[low])
        if high % 2 == 1:
            best = max(best, tree[high - 1])
        low, high = (low + 1) // 2, high // 2
    return best


def add_place(places: list[list[int]], value: int, place: int) -> None:
    """Notes where a value stands. Places come in rising order."""
    while len(places) <= value:
        places.append([])
    places[value].append(place)


def mex_between(places: list[list[int]], first: int, last: int) -> int:
    """The mex of the values at the places from first to last."""
    for value in range(len(places)):
        low, high = 0, len(places[value])
        while low < high:
            middle = (low + high) // 2
            if places[value][middle] < first:
                low = middle + 1
            else:
                high = middle
        if low == len(places[value]) or places[value][low] > last:
            return value
    return len(places)


def set_latest(latest: list[int], value: int, place: int) -> None:
    """Sets a value's latest place, in a segment tree of minima."""
    node = len(latest) // 2 + value
    latest[node] = place
    while node > 1:
        node //= 2
        latest[node] = min(latest[2 * node], latest[2 * node + 1])


def mex_since(latest: list[int], first: int) -> int:
    """The mex of the values from some place on. It is the least value whose latest place is before that."""
    node = 1
    while node < len(latest) // 2:
        node = 2 * node + (1 if latest[2 * node] >= first else 0)
    return node - len(latest) // 2
