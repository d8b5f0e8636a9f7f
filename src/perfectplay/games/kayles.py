"""Kayles: knock down one pin of a row, or two neighbours, which may split the row.

The game starts with one row of n pins. Who knocks down the last pin wins. The Grundy values are OEIS A002186.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import count
from operator import xor
from random import Random

from perfectplay.games._shared import negative
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief

Rows = tuple[int, ...]
_PERIOD, _PERIOD_FROM = 12, 71  # Proved by Guy and Smith, 1956.


def start(n: int) -> Rows:
    return (n,) if n else ()


def moves(rows: Rows) -> Iterator[Rows]:
    for at, pins in enumerate(rows):
        before, after = rows[:at], rows[at + 1 :]
        for kept in range(max(0, pins - 2), pins):
            for left in range(kept // 2 + 1):  # The other half are mirror images.
                yield before + _split(left, kept - left) + after


def parts(rows: Rows) -> list[Rows]:
    return [(pins,) for pins in rows]


def valid(n: int) -> bool:
    return n >= 0


def formula(n: int) -> bool:
    return n > 0


def _split(left: int, right: int) -> Rows:
    return (left, right) if left else (right,) if right else ()


@cache
def _first_values() -> list[int]:
    values: list[int] = []
    for pins in range(_PERIOD_FROM + _PERIOD):
        reached = {values[left] ^ values[kept - left] for kept in (pins - 1, pins - 2) for left in range(kept + 1)}
        values.append(next(value for value in count() if value not in reached))
    return values


def _grundy(rows: Rows) -> int:
    reduced = (pins if pins < _PERIOD_FROM else _PERIOD_FROM + (pins - _PERIOD_FROM) % _PERIOD for pins in rows)
    return reduce(xor, (_first_values()[pins] for pins in reduced), 0)


def _value(rows: Rows) -> int:
    return WIN if _grundy(rows) else LOSS


def _mirroring(rows: Rows) -> Move | None:
    """The move that leaves every row with a twin, if there is one."""
    *others, pins = sorted(size for size, copies in Counter(rows).items() if copies % 2) or [0]
    left, right = [0, *others][-2:] if others else [(pins - 1) // 2] * 2
    if not pins or others[2:] or pins - left - right not in (1, 2):
        return None
    at = rows.index(pins)
    return Move(rows[:at] + _split(left, right) + rows[at + 1 :])


def _strategy(rows: Rows) -> Move:
    if move := _mirroring(rows):
        return move
    total = _grundy(rows)
    for at, pins in enumerate(rows if total else ()):
        for kept in range(max(0, pins - 2), pins):
            # By the period, the splits near one end reach every value that any split does.
            for left in (kept // 2, *range(min(kept // 2, _PERIOD_FROM + _PERIOD))):
                if _grundy((left, kept - left, pins)) == total:
                    return Move(rows[:at] + _split(left, kept - left) + rows[at + 1 :])
    return Move(next(moves(rows)))


def _reason(n: int) -> str:
    if not n:
        return "There is no pin, so P1 has no move."
    return f"P1 knocks down the middle {'pin' if n % 2 else 'two'} of {brief(n)}, then mirrors P2 in the other half."


def _fault(n: int) -> InputError:
    return InputError(negative("n", n), "n")


def _show(rows: Rows) -> str:
    return f"rows {' '.join(map(brief, rows))}" if rows else "no pins"


def _deal(rng: Random, size: int) -> Case:
    return {"n": rng.randint(size + 2, 2 * size + 2)}


EXPERT = Expert(
    example="10", reason=_reason, value=_value, strategy=_strategy, grundy=_grundy, fault=_fault, show=_show, deal=_deal
)
