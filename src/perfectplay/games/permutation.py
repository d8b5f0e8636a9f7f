"""Permutation: raise an array to a permutation of 1..n, one step at a time.

The array holds n integers, each in 1..n. A move adds 1 to one element, and is legal only if the array can
afterwards still be raised to a permutation: sorted, its i-th element is at most i. Who cannot move loses,
so completing the permutation wins. This is CodeChef SPACEARR.
"""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from perfectplay.games._shared import changed, read_element
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array, Expert, Lists
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.counting import compositions

Values = tuple[int, ...]
LAYOUT = "T n values[n]"


def moves(values: Values) -> Iterator[Move]:
    for at in range(len(values)):
        move = _raising(values, at)
        if all(value <= place for place, value in enumerate(sorted(move.state), 1)):
            yield move


def canonical(values: Values) -> Values:
    return tuple(sorted(values))


def valid(values: Values) -> bool:
    return bool(values) and min(values) >= 1 and max(values) <= len(values)


def cases(size: int) -> Iterator[Case]:
    for n in range(1, size // 2 + 1):
        yield from ({"values": values} for values in compositions(size - n, n, 1, n))


def formula(values: Values) -> bool:
    """O(n)."""
    return _moves_left(values) % 2 == 1


def _raising(values: Values, at: int) -> Move:
    return Move(changed(values, at, values[at] + 1), name=f"raise element {at + 1} to {values[at] + 1}")


def _spare(values: Values) -> list[int]:
    """For each v in 0..n: how many elements are at most v, beyond the v that a permutation needs."""
    counts = [0] + [-1] * len(values)
    for value in values:
        counts[value] += 1
    return list(accumulate(counts))


def _missing(values: Values) -> int:
    return len(values) * (len(values) + 1) // 2 - sum(values)


def _moves_left(values: Values) -> int:
    return _missing(values) if min(_spare(values)) >= 0 else 0


def _value(values: Values) -> int:
    return WIN if formula(values) else LOSS


def _choices(values: Values) -> Iterator[str]:
    spare = _spare(values)
    if min(spare) >= 0:
        yield from (str(place) for place, value in enumerate(values, 1) if spare[value])


def _strategy(values: Values) -> Move:
    return _raising(values, int(next(_choices(values))) - 1)  # Every game has the same length.


def _read_move(text: str, values: Values) -> Move:
    at = read_element(text, values)
    value = values[at]
    if not _spare(values)[value]:
        why = f"{value} is the largest value" if value == len(values) else f"no element could then become {value}"
        raise InputError(f"element {at + 1} cannot rise to {value + 1}: {why}")
    return _raising(values, at)


def _reason(values: Values) -> str:
    n, missing = len(values), _missing(values)
    short = next((v for v, spare in enumerate(_spare(values)) if spare < 0), None)
    if short is not None:
        return (
            f"Sorted, element {short} is above {short}, so the array can never become a permutation of 1..{n}. "
            "P1 has no legal move."
        )
    if not missing:
        return f"The array is already a permutation of 1..{n}, so P1 has no legal move."
    parity, last = ("odd", "P1") if missing % 2 else ("even", "P2")
    return (
        f"The sum must rise from {sum(values)} to {n * (n + 1) // 2}, so every game lasts "
        f"{plural(missing, 'move')}. That is {parity}: {last} completes the permutation."
    )


def _fault(values: Values) -> InputError:
    n = len(values)
    for at, value in enumerate(values):
        if not 1 <= value <= n:
            where = f"value {brief(value)} at position {at + 1} is outside 1..{n}"
            return InputError(f"{where} (the array has {plural(n, 'element')})", "values", at)
    return InputError("the array is empty: it needs at least one element", "values")


def _bulk(lists: Lists) -> Array | None:
    import numpy as np

    values, bounds = lists
    starts, sizes = bounds[:-1], np.diff(bounds)
    if sizes.min() < 1 or values.min() < 1 or len(values) >= 2**31:
        return None
    if (np.maximum.reduceat(values, starts) > sizes).any():
        return None
    # Shifted by its start, each list keeps to its own stretch, so one sort orders them all.
    excess = values.astype(np.int32)
    if len(starts) > 1:
        excess += np.repeat(starts.astype(np.int32), sizes)
    excess.sort()
    for at in range(0, len(excess), 1 << 17):  # In pieces: fresh memory costs more than the subtraction.
        piece = excess[at : at + (1 << 17)]
        piece -= np.arange(at + 1, at + 1 + len(piece), dtype=np.int32)
    reachable = np.maximum.reduceat(excess, starts) <= 0
    return np.where(reachable & (np.bitwise_xor.reduceat(excess, starts) & 1 == 1), WIN, LOSS)


def _deal(rng: Random, size: int) -> Case:
    n = max(2, size)
    values = [max(1, place - rng.randint(0, 3)) for place in range(1, n + 1)]
    values[1] = 1
    rng.shuffle(values)
    return {"values": tuple(values)}


EXPERT = Expert(
    example="1 2 2 3 5",
    reason=_reason,
    value=_value,
    distance=_moves_left,
    strategy=_strategy,
    fault=_fault,
    bulk=_bulk,
    choices=_choices,
    read_move=_read_move,
    prompt="the position of the element to raise",
    deal=_deal,
    board="staircase",
)
