"""Reduction: P1 knocks elements down to zero while P2 builds them up.

P1 lowers one element by a. An element at 0 or below is out for good, and scores one for P1. P2 raises one
element that is still in by b. P1 wants the score high and P2 wants it low; play may go on for ever. The
answer is the score. This is Codeforces 1102C.
"""

from collections.abc import Iterator
from random import Random

from perfectplay.games._shared import changed, element_name, read_change
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Contest, Expert
from perfectplay.model.move import Move
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.sequences import compositions

Values = tuple[int, ...]
"""A state, in which an element that is out stays in its place as 0."""

FORMAT = 2
SCORING = True
LAYOUT = "n a b values[n]"

_CHANCE_OF_FASTER_P1 = 0.2
"""How often a dealt case has a > b. Seldom, as P1 then takes everything whatever P2 does."""


def moves(values: Values, *, a: int, b: int, player: int) -> Iterator[Move]:
    for at, value in enumerate(values):
        if value > 0:
            yield _changing(values, at, -a if player == 1 else b)


def bound(values: Values, *, a: int, b: int) -> Values:
    return tuple([min(value, a + b) for value in values])


def canonical(values: Values) -> Values:
    """Neither the order matters, nor the elements that are out."""
    return tuple(sorted(filter(None, values)))


def valid(values: Values, *, a: int, b: int) -> bool:
    return bool(values) and min(min(values), a, b) > 0


def cases(size: int) -> Iterator[Case]:
    for n in range(1, size // 2):
        for *values, a, b in compositions(size - n, n + 2, 1):
            yield {"values": tuple(values), "a": a, "b": b}


def formula(values: Values, *, a: int, b: int) -> int:
    """P1 takes every element if a > b, and otherwise every second one that is in reach. This takes O(n)."""
    return _value(values, a=a, b=b, player=1)


def elements_taken(values: Values, *, a: int, b: int) -> int:
    if a > b:
        return len(values)
    in_reach = 0
    for value in values:
        if value <= a:
            in_reach += 1
    return (in_reach + 1) // 2


def _changing(values: Values, at: int, change: int) -> Move:
    value = max(0, values[at] + change)
    verb = "raise" if change > 0 else "lower"
    name = f"{verb} {element_name(at)} to {brief(value)}"
    gain = 0
    if value == 0:
        name += ": it is out"
        gain = 1
    return Move(changed(values, at, value), gain=gain, name=name)


def _count_in_reach(values: Values, a: int) -> int:
    """How many elements P1 could take with one move."""
    return sum(0 < value <= a for value in values)


def _value(values: Values, *, a: int, b: int, player: int) -> int:
    if a > b:  # P1 takes every element that is still in.
        score = len(values) - values.count(0)
    elif player == 1:  # By turns P1 takes an element and P2 lifts one out of reach. Who starts has the odd one.
        score = (_count_in_reach(values, a) + 1) // 2
    else:
        score = _count_in_reach(values, a) // 2
    return score if player == 1 else -score


def _strategy(values: Values, *, a: int, b: int, player: int) -> Move:
    # The smallest element is in reach if any is. If a > b, each round takes a - b off it: progress.
    smallest = min(filter(None, values))
    return _changing(values, values.index(smallest), -a if player == 1 else b)


def _settled(values: Values, *, a: int, b: int, player: int) -> bool:
    return player == 1 and a <= b and not _count_in_reach(values, a)


def _choices(values: Values) -> Iterator[str]:
    return (str(place) for place, value in enumerate(values, 1) if value)


def _read_move(text: str, values: Values, *, a: int, b: int, player: int) -> Move:
    def move_at(at: int) -> Move:
        if not values[at]:
            raise InputError(f"{element_name(at)} is out for good")
        return _changing(values, at, -a if player == 1 else b)

    return read_change(text, values, move_at)


def _reason(values: Values, *, a: int, b: int) -> str:
    in_reach = _count_in_reach(values, a)
    if a > b:
        return (
            f"a = {brief(a)} is more than b = {brief(b)}, so P1 lowers faster than P2 can raise, "
            f"and takes every element: {len(values):,}."
        )
    undone = f"b = {brief(b)} is at least a = {brief(a)}, so P2 can undo any move that does not take an element."
    if not in_reach:
        return f"{undone} No element is at most {brief(a)}, so P1 takes none."
    verb = "is" if in_reach == 1 else "are"
    return (
        f"{undone} {plural(in_reach, 'element')} {verb} at most {brief(a)}. "
        f"By turns P1 takes one and P2 lifts one out of reach, so P1 gets {(in_reach + 1) // 2:,}."
    )


def _fault(values: Values, *, a: int, b: int) -> InputError:
    for name, value in (("a", a), ("b", b)):
        if value < 1:
            return InputError(f"{name} is {brief(value)}, but must be 1 or more", name)
    for at, value in enumerate(values):
        if value < 1:
            return InputError(f"value {brief(value)} at position {at + 1} must be 1 or more", "values", at)
    return InputError("the array is empty: it needs at least one element", "values")


def _deal(rng: Random, size: int) -> Case:
    a = rng.randint(2, max(2, size // 2 + 1))
    b = a - 1 if rng.random() < _CHANCE_OF_FASTER_P1 else a + rng.randint(0, 2)
    others = [rng.randint(1, a + 3) for _ in range(size - 1)]
    return {"values": (a, *others), "a": a, "b": b}  # The first element is in reach, so P1 can score.


def _ending(values: Values, *, a: int, b: int) -> str:
    counts = "The score counts the elements that P1 has put out."
    if not any(values):
        return f"Every element is out. {counts}"
    return f"Each element that is left is above a = {brief(a)}, and with b = {brief(b)} P2 can undo any move. {counts}"


EXPERT = Expert(
    example="1 4 5 2 a=4 b=4",
    proof=(
        (
            "If a > b",
            "P1 keeps lowering the smallest element, which falls by at least a - b each round until it is out.",
        ),
        (
            "At most",
            "If a <= b, P2 undoes any move that takes nothing, and answers one that takes an element by lifting "
            "another that is at most a. That one is then above a for good. So of k such elements P1 gets at most half, "
            "rounded up.",
        ),
        ("At least", "P1 takes one of the k at each turn, and P2 can lift only one in between. So P1 gets that many."),
    ),
    reason=_reason,
    value=_value,
    strategy=_strategy,
    settled=_settled,
    ending=_ending,
    fault=_fault,
    choices=_choices,
    read_move=_read_move,
    prompt="the position of the element to lower or raise",
    deal=_deal,
    board="line",
    contest=Contest(
        limits={"n": (1, 200_000), "a": (1, 10**18), "b": (1, 10**18), "values": (1, 10**18)},
        formula=elements_taken,
        rule="If a > b, P1 takes every element. Else P1 takes half of those that are at most a, rounded up.",
        why="If a > b, P1 lowers faster than P2 can raise. Else P2 can undo any move that takes nothing, so only the "
        "elements that are at most a matter. By turns P1 takes one and P2 lifts one out of reach, and P1 begins.",
    ),
)
