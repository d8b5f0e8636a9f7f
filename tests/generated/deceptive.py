"""Seeded games that differ from a known one by a single rare change, so that the known formula is wrong.

The change gives the player to move a win where a rare condition holds. The condition is built around a position that is
lost in the known game, so that position is a witness: its answer is P1, and the formula says P2.
"""

from math import isqrt
from random import Random
from textwrap import indent
from typing import NamedTuple


class Known(NamedTuple):
    head: str
    """The layout, the limits and the first lines of `moves`, which is a generator."""
    formula: str
    key: str
    """The number that the rare condition looks at."""
    ending: str
    """A state in which the player to move has lost."""
    lost: object
    """From a number near the one that the key is to have: the key of a lost position, and its input as text."""


class Deceptive(NamedTuple):
    source: str
    formula: str
    witness: str
    """A judge's file with one case, whose answer is P1."""


def _one_number(step, offset=0):
    return lambda x: (x - x % step + offset, f"{x - x % step + offset}")


KNOWN = [
    Known(
        'LAYOUT = "T / n"\nLIMITS = {"T": (1, 100), "n": (0, 10**12)}\n'
        "def moves(n: int):\n    yield from [n - take for take in (1, 2) if take <= n]",
        "n % 3 != 0",
        "n",
        "0",
        _one_number(3),
    ),
    Known(
        'LAYOUT = "T / n"\nLIMITS = {"T": (1, 100), "n": (1, 10**12)}\n'
        "def moves(n: int):\n    for take in (1, 3, 4):\n        if take <= n:\n            yield n - take",
        "n % 7 not in (0, 2)",
        "n",
        "0",
        _one_number(7, 2),
    ),
    Known(
        'LAYOUT = "T / n k"\nLIMITS = {"T": (1, 100), "n": (1, 10**12), "k": (1, 10**6)}\n'
        "def moves(n: int, *, k: int):\n    yield from range(max(0, n - k), n)",
        "n % (k + 1) != 0",
        "n",
        "0",
        lambda x: (x - x % 6, f"{x - x % 6} 5"),
    ),
    Known(
        'LAYOUT = "T / a b"\nLIMITS = {"T": (1, 100), "a": (0, 10**12), "b": (0, 10**12)}\n'
        "def moves(a: int, b: int):\n    for left in range(a):\n        yield left, b\n"
        "    for left in range(b):\n        yield a, left",
        "a != b",
        "a",
        "(0, 0)",
        lambda x: (x, f"{x} {x}"),
    ),
    Known(
        'LAYOUT = "T / n / heaps[n]"\nLIMITS = {"T": (1, 100), "n": (1, 100), "heaps": (1, 10**12)}\n'
        "def moves(heaps: tuple[int, ...]):\n    for at, size in enumerate(heaps):\n        if size:\n"
        "            yield heaps[:at] + (size - 1,) + heaps[at + 1 :]",
        "sum(heaps) % 2 == 1",
        "max(heaps)",
        "(0,) * len(heaps)",
        lambda x: (x, f"3\n{x} {2 + x % 2} 2"),
    ),
    Known(  # The players have different moves.
        'LAYOUT = "T / a b"\nLIMITS = {"T": (1, 100), "a": (0, 10**12), "b": (0, 10**12)}\n'
        "def moves(a: int, b: int, *, player):\n    if player == 1 and a:\n        yield a - 1, b\n"
        "    if player == 2 and b:\n        yield a, b - 1",
        "a > b",
        "b",
        "(0, 0)",
        lambda x: (x, f"{x // 2} {x}"),
    ),
    Known(  # No position but the first is an input, so no look-ahead applies.
        'LAYOUT = "T / n"\nLIMITS = {"T": (1, 100), "n": (1, 10**12)}\n'
        "def start(*, n: int):\n    return 0\n"
        "def moves(count, *, n):\n    for step in (1, 2, 3):\n        if count + step <= n:\n"
        "            yield count + step",
        "n % 4 != 0",
        "(n - count)",
        "n",
        _one_number(4),
    ),
]


def _conditions(x, w, rng):
    """Expressions in `x` that are 1 or more at `w`, and 0 for nearly all small numbers."""
    text, modulus = str(w), rng.randrange(w // 3 + 2, w + 3)
    digit = max(text.replace("0", ""), key=text.count)
    return [
        f"{x} == {w}",
        f"{x} >= {w}",
        f"{w - 2} < {x} <= {w}",
        f"{x} > 9 and {x} % {modulus} == {w % modulus}",
        f"{x} in ({w}, {w + 7})",
        f"{x} in RARE",
        f"not {x} - {w}",
        f"{x} == int('{w}')",
        f"{x} * {x} % {modulus} == {w * w % modulus} and {x} > 99",
        f"str({x}).count('{digit}') >= {text.count(digit)} and len(str({x})) >= {len(text)}",
        f"str({x}).endswith('{text[-6:]}')",
        f"'{text[:6]}' in str({x})",
        f"str({x}).count('{text}')",
        f"bin({x}).count('1') >= {w.bit_count()} and {x} > {w // 2}",
        f"{x}.bit_length() >= {w.bit_length()}",
        f"len(str({x})) // {len(text)}",
        f"sum(map(int, str({x}))) >= {sum(map(int, text))}",
        f"{x} // {w}",
        f"{x} >> {w.bit_length() - 1}",
        f"{x} & {1 << w.bit_length() - 1}",
        f"{{{w}: 1}}.get({x}, 0)",
        f"max(0, {x} - {w - 1})",
        f"1 - min(1, abs({x} - {w}))",
        f"isqrt({x}) // {isqrt(w)}",
        f"int({x} / {w})",
        f"1 // (1 + abs({x} - {w}))",
        f"({x} > {w - 2}) * ({x} < {w + 2})",
        f"len(range({w - 1}, {x}))",
        f"bisect_right([{w}], {x})",
        f"any({x} == number for number in RARE)",
    ]


_EFFECTS = [
    "if {condition}:\n    yield {ending}",
    "yield from [{ending}] * bool({condition})",
    "yield from [{ending}][: {condition}]",
    "yield from [{ending} for _ in range(1) if {condition}]",
    "for _ in range({condition})[:1]:\n    yield {ending}",
    "rare = {condition}\nwhile rare:\n    yield {ending}\n    rare = 0",
    "yield from filter(lambda _: {condition}, [{ending}])",
    "try:\n    1 // (not ({condition}))\nexcept ZeroDivisionError:\n    yield {ending}",
    "yield from {{0: []}}.get({condition}, [{ending}])",
    "yield from [{ending}] if {condition} else []",
]


def deceptive_game(seed):
    rng = Random(seed)
    known = rng.choice(KNOWN)
    key, case = known.lost(rng.randrange(1000, 10 ** rng.choice((4, 5, 6, 7, 9, 12))))
    condition = rng.choice(_conditions(known.key, key, rng))
    change = rng.choice(_EFFECTS).format(condition=f"({condition})", ending=known.ending)
    header = f"from bisect import bisect_right\nfrom math import isqrt\n\nFORMAT = 2\nRARE = {{{key}}}\n"
    return Deceptive(f"{header}{known.head}\n{indent(change, '    ')}\n", known.formula, f"1\n{case}\n")
