"""Permutation: raise an array to a permutation of 1..n, one step at a time.

The array holds n integers, each in 1..n. A move adds 1 to one element, and is legal only if the array can
afterwards still be raised to a permutation: sorted, its i-th element is at most i. Who cannot move loses,
so completing the permutation wins. This is CodeChef SPACEARR.
"""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from perfectplay.games._shared import changed, element_name, read_change
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Contest, Expert
from perfectplay.model.move import LOSS, WIN, Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.sequences import compositions

Values = tuple[int, ...]
FORMAT = 2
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
        for values in compositions(size - n, n, 1, n):
            yield {"values": values}


def formula(values: Values) -> bool:
    """P1 wins if the number of moves, which is the same in every game, is odd. This takes O(n)."""
    return _moves_left(values) % 2 == 1


def first_player_wins(values: Values) -> bool:
    rising, moves_left = sorted(values), 0
    for at in range(len(rising)):
        if rising[at] > at + 1:
            return False
        moves_left += at + 1 - rising[at]
    return moves_left % 2 == 1


def _raising(values: Values, at: int) -> Move:
    return Move(changed(values, at, values[at] + 1), name=f"raise {element_name(at)} to {values[at] + 1}")


def _counts(values: Values) -> list[int]:
    """Counts, for each v in 0..n, the elements that equal v, less the one that a permutation has of each from 1 on."""
    counts = [-1] * (len(values) + 1)
    counts[0] = 0
    for value in values:
        counts[value] += 1
    return counts


def _surpluses(values: Values) -> list[int]:
    """Counts, for each v in 0..n, the elements that are at most v, beyond the v that a permutation needs."""
    return list(accumulate(_counts(values)))


def _missing_sum(values: Values) -> int:
    """How far the sum is below that of a permutation."""
    n = len(values)
    return n * (n + 1) // 2 - sum(values)


def _moves_left(values: Values) -> int:
    return _missing_sum(values) if min(accumulate(_counts(values))) >= 0 else 0


def _value(values: Values) -> int:
    return WIN if formula(values) else LOSS


def _choices(values: Values) -> Iterator[str]:
    surpluses = _surpluses(values)
    if min(surpluses) < 0:
        return
    for place, value in enumerate(values, 1):
        if surpluses[value]:
            yield str(place)


def _strategy(values: Values) -> Move:
    """The first legal move is as good as any, since every game has the same length."""
    place = int(next(_choices(values)))
    return _raising(values, place - 1)


def _read_move(text: str, values: Values) -> Move:
    return read_change(text, values, lambda at: _legal_raising(values, at))


def _legal_raising(values: Values, at: int) -> Move:
    value = values[at]
    if not _surpluses(values)[value]:
        why = f"{value} is the largest value" if value == len(values) else f"no element could then become {value}"
        raise InputError(f"{element_name(at)} cannot rise to {value + 1}: {why}")
    return _raising(values, at)


def _reason(values: Values) -> str:
    n = len(values)
    missing = _missing_sum(values)
    shortage = next((value for value, surplus in enumerate(_surpluses(values)) if surplus < 0), None)
    if shortage is not None:
        return (
            f"Sorted, {element_name(shortage - 1)} is above {shortage}, so the array can never become a permutation "
            f"of 1..{n}. P1 has no legal move."
        )
    if not missing:
        return f"The array is already a permutation of 1..{n}, so P1 has no legal move."
    parity = "odd" if missing % 2 else "even"
    winner = "P1" if missing % 2 else "P2"
    return (
        f"The sum must rise from {sum(values)} to {n * (n + 1) // 2}, so every game lasts "
        f"{plural(missing, 'move')}. That is {parity}: {winner} completes the permutation."
    )


def _fault(values: Values) -> InputError:
    n = len(values)
    for at, value in enumerate(values):
        if not 1 <= value <= n:
            where = f"value {brief(value)} at position {at + 1} is outside 1..{n}"
            return InputError(f"{where} (the array has {plural(n, 'element')})", "values", at)
    return InputError("the array is empty: it needs at least one element", "values")


def _deal(rng: Random, size: int) -> Case:
    n = max(2, size)
    values = [max(1, place - rng.randint(0, 3)) for place in range(1, n + 1)]
    values[1] = 1  # With two 1s, there is at least one move.
    rng.shuffle(values)
    return {"values": tuple(values)}


EXPERT = Expert(
    example="1 2 2 3 5",
    proof=(
        (
            "Dead",
            "Raising an element never repairs an array that cannot be raised to a permutation, so it has no move.",
        ),
        (
            "Alive",
            "Any other array that is no permutation yet has a sorted element below its place, and raising that one is "
            "legal. So play stops only at a permutation.",
        ),
        (
            "Length",
            "Each move adds 1 to the sum, so every game lasts n(n+1)/2 - sum moves, whatever the players do. P1 makes "
            "the last one exactly when that is odd.",
        ),
    ),
    reason=_reason,
    value=_value,
    distance=_moves_left,
    strategy=_strategy,
    fault=_fault,
    choices=_choices,
    read_move=_read_move,
    prompt="the position of the element to raise",
    deal=_deal,
    board="staircase",
    contest=Contest(
        limits={"T": (1, 20_000), "n": (1, 200_000), "values": (1, "n"), "sum(n)": (1, 200_000)},
        say=("First", "Second"),
        formula=first_player_wins,
        rule="P1 wins if, once sorted, no i-th element is above i, and the sum is below 1 + ... + n by an odd number.",
        why="If some i-th element is above i, no move is legal. Else play stops only at a permutation, and each move "
        "adds 1 to the sum. So every game has the same length, and P1 makes the last move if that is odd.",
    ),
)
