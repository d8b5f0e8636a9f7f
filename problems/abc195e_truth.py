"""From the last round back, keep the remainders modulo 7 from which Takahashi wins, as a mask of 7 bits."""

from functools import cache

SOURCE = "AtCoder ABC195 E, Lucky 7 Battle"
KIND = "dp"
SECONDS = 2
SAMPLES = [
    ("2\n35\nAT\n", "Takahashi\n"),
    ("5\n12345\nAAAAT\n", "Aoki\n"),
    ("5\n67890\nTTTTA\n", "Takahashi\n"),
    ("5\n12345\nATATA\n", "Aoki\n"),
]

_ROUNDS = [(digit, who) for digit in "0123456789" for who in "AT"]


@cache
def _before(mask, digit, who):
    choose = any if who == "T" else all
    return sum(choose(mask >> (10 * rest + d) % 7 & 1 for d in (0, int(digit))) << rest for rest in range(7))


@cache
def _undecided(mask):
    return [step for step in _ROUNDS if 0 < _before(mask, *step) < 127]


def answer(s, x):
    mask = 1
    for digit, who in zip(reversed(s), reversed(x), strict=False):
        mask = _before(mask, digit, who)
    return "P1" if mask & 1 else "P2"


def make(r, size):
    if size == "small":
        n = r.randint(1, 10)
    elif size == "medium":
        n = r.randint(11, 500)
    else:
        n = r.choice((2 * 10**5,) * 3 + (2 * 10**5 - r.randint(1, 6),))
    # Random rounds soon make all earlier ones irrelevant, so most cases keep the game open back to the first round.
    loose = r.choice((0, 0, 0, 0, 1 / n, 1))
    want = r.randint(0, 1)
    mask, rounds = 1, []
    for left in range(n, 0, -1):
        steps = _ROUNDS if r.random() < loose else _undecided(mask) or _ROUNDS
        if left == 1:
            steps = [step for step in _ROUNDS if _before(mask, *step) & 1 == want] or steps
        rounds.append(r.choice(steps))
        mask = _before(mask, *rounds[-1])
    s, x = map("".join, zip(*reversed(rounds), strict=False))
    return {"s": s, "x": x}


def write(s, x):
    return f"{len(s)}\n{s}\n{x}\n"
