"""Cases without a generator from the user: all small ones in order, random larger ones, and shrinking."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.faults import fault, raised
from perfectplay.model.game import Game
from perfectplay.model.kinds import INT, Kind
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.shapes.counting import compositions

PATIENCE = 100_000
HOOK_BYTES = 8 << 20
"""Random cases stay at sizes where a user's `cases` needs less than this for its first."""


class Cases:
    """The valid cases of a game, with the `given` inputs and parameters held fixed."""

    def __init__(self, rules: Rules, given: Mapping[str, Any]) -> None:
        self.rules = rules
        self.given = dict(given)
        self.free = [
            argument
            for name, argument in rules.arguments.items()
            if name not in given and (argument.required or (argument in rules.inputs and derivable(argument.kind)))
        ]
        self.exhausted = False
        self.passed = -1
        """The largest size that `in_order` has gone right through."""
        self.derived = "cases" not in rules.hooks
        for argument in self.free if self.derived else ():
            if not derivable(argument.kind):
                raise InputError(
                    f"cannot make cases for {argument.name}, which is {argument.kind}. Annotate it as int, "
                    f"tuple[int, ...] or str, give it as {argument.name}=VALUE, or add cases(size) to {rules.name}."
                )
        self._defaults = {a.name: a.default for a in rules.arguments.values() if not a.required}
        self._game: Game | None = None
        self._affordable, self._at_ceiling = 0, False

    def valid(self, case: Case) -> bool:
        if "valid" not in self.rules.hooks:
            return True
        if self._game is None or any(case[name] != value for name, value in self._game.parameters.items()):
            self._game = Game(self.rules, case)
        return self._game.valid(case)

    def candidates(self, size: int) -> Iterator[Case]:
        """The cases of one size, before `valid` is asked."""
        if not self.derived and self.free:
            yield from self._from_hook(size)
            return
        names = [argument.name for argument in self.free]
        blank = self.rules.complete(dict.fromkeys(names) | self.given)
        for values in _shared([argument.kind for argument in self.free], size, self.rules.alphabet):
            yield blank | dict(zip(names, values, strict=True))

    def of_size(self, size: int) -> Iterator[Case]:
        return filter(self.valid, self.candidates(size))

    def in_order(self) -> Iterator[tuple[int, Case]]:
        """Every valid case with its size, smallest first.

        It ends, `exhausted`, once many sizes in a row have no candidate; or when `valid` seems to allow no more.
        """
        size = last = 0
        refused = None
        while size <= last + 100:
            for case in self.candidates(size):
                last = size
                if self.valid(case):
                    refused = 0
                    yield size, case
                elif refused is not None and (refused := refused + 1) > PATIENCE:
                    return
            self.passed, size = size, size + 1
        self.exhausted = True

    def large(self, rng: Random, size: int) -> Case | None:
        """A valid case whose numbers and lengths come near `size`, or None if none turned up."""
        if self.rules.expert and self.rules.expert.deal:
            values = self.rules.expert.deal(rng, size)
        elif self.derived:
            values = {a.name: _large_value(a.kind, rng, size, self.rules.alphabet) for a in self.free}
        else:
            return None
        case = self.rules.complete(values | self.given)
        return case if self.valid(case) else None

    def random(self, rng: Random, size: int) -> Case | None:
        """A valid case of about this size, or None if none turned up."""
        deal = self.rules.expert and self.rules.expert.deal
        for _ in range(30):
            if deal and (self.derived is False or rng.random() < 0.5):
                values = {name: v for name, v in deal(rng, size).items() if self.rules.arguments[name] in self.free}
            elif self.derived:
                values = {a.name: random_value(a.kind, rng, size, self.rules.alphabet) for a in self.free}
            else:
                some = list(itertools.islice(self.candidates(self._within_reach(size)), rng.choice((10, 100, 1000))))
                if not some:
                    return None
                values = rng.choice(some)
            case = self.rules.complete(values | self.given)
            if self.valid(case):
                return case
        return None

    def smaller(self, case: Case) -> Iterator[Case]:
        """Valid cases a step smaller. Only a user's `cases` knows what else makes a case, so its are kept."""
        if self.derived or self.rules.expert:
            shrunk = [
                {argument.name: value}
                for argument in self.free
                for value in _smaller(case[argument.name], argument.kind, self.rules.alphabet)
            ]
            numbers = [argument.name for argument in self.free if isinstance(case[argument.name], int)]
            if len(numbers) > 1:
                shrunk += [
                    {name: case[name] // 2 for name in numbers},
                    {name: case[name] - 1 for name in numbers},
                ]
            for change in shrunk:
                usable = all(not isinstance(value, int) or value >= 0 for value in change.values())
                if usable and case | change != case and self.valid(case | change):
                    yield case | change

    def _within_reach(self, size: int) -> int:
        """Climbs to `size` in small steps: a hook built on itertools can fill memory with no way to interrupt it."""
        while self._affordable < size and not self._at_ceiling:
            step = self._affordable + 1 + self._affordable // 16
            self._at_ceiling = _peak_bytes(self.candidates(step)) > HOOK_BYTES
            self._affordable = self._affordable if self._at_ceiling else step
        return min(size, self._affordable)

    def _from_hook(self, size: int) -> Iterator[Case]:
        hook = self.rules.hooks["cases"]
        fixed = self._defaults | self.given
        for name in set(hook.keywords) - fixed.keys():
            raise InputError(f"cases needs the parameter {name}: give it as {name}=VALUE", name)
        seen = set()
        try:
            for values in hook.bind(fixed)(size) or ():
                if not isinstance(values, Mapping):
                    raise InputError(f"{brief(values)} is no dict of inputs and parameters")
                case = self.rules.complete(self.rules.given((), values) | self.given)
                if self.given.keys() & values.keys():
                    if tuple(case.values()) in seen:
                        continue
                    seen.add(tuple(case.values()))
                yield case
        except InputError as error:
            raise fault(hook, (size,), f"yielded a faulty case: {error}") from None
        except Exception as error:
            raise raised(hook, (size,), error) from None


def _peak_bytes(cases: Iterator[Case]) -> int:
    """What making the first case takes. Unlike its time, this is the same on every run."""
    import tracemalloc

    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        next(cases, None)
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()


def derivable(kind: Kind) -> bool:
    return kind.item == INT or not kind.item  # What is not annotated is taken for an int.


def size_of(value: Any) -> int:
    """An integer's value, a string's length, a list's length plus its sum; for a case, the total."""
    if isinstance(value, Mapping):
        return sum(map(size_of, value.values()))
    if isinstance(value, tuple):
        return len(value) + sum(map(size_of, value))
    return abs(value) if isinstance(value, int) else len(value) if isinstance(value, str) else 0


def _shared(kinds: Sequence[Kind], size: int, alphabet: str) -> Iterator[tuple[Any, ...]]:
    if not kinds:
        yield from [()] * (size == 0)
        return
    for own in range(size + 1) if kinds[1:] else (size,):
        for value in _values(kinds[0], own, alphabet):
            for rest in _shared(kinds[1:], size - own, alphabet):
                yield (value, *rest)


def _values(kind: Kind, size: int, alphabet: str) -> Iterator[Any]:
    if kind.name == "str":
        yield from map("".join, itertools.product(alphabet, repeat=size)) if size else ()
    elif kind.name == "bool":
        yield from [bool(size)] * (size < 2)
    elif kind.item:
        for length in (kind.length,) if kind.length else range(1, size + 1):
            yield from compositions(size - length, length) if size >= length else ()
    else:
        yield size


def random_value(kind: Kind, rng: Random, size: int, alphabet: str) -> Any:
    """A value of about this size. Ties, runs and symmetry are made common: formulas break on them."""
    if kind.name == "bool":
        return rng.random() < 0.5
    if kind.name == "str":
        weights = [rng.random() ** 2 + 0.01 for _ in alphabet]
        text = "".join(rng.choices(alphabet, weights, k=rng.randint(max(1, size // 2), max(1, size))))
        if rng.random() < 0.25:
            text = text[: (len(text) + 1) // 2] + text[: len(text) // 2][::-1]
        return text
    if not kind.item:
        return rng.randint(0, size if rng.random() < 0.7 else min(size, 10))
    length = kind.length or rng.randint(1, max(1, round(size**0.5 * rng.choice((1, 1, 2)))))
    top, least = max(2, 2 * size // length - 1), int(rng.random() < 0.8)
    pool = [rng.randint(least, top) for _ in range(length)]
    style = rng.random()
    if style < 0.2:
        pool = rng.choices(pool[: rng.randint(1, 3)], k=length)
    elif style < 0.3:
        pool = [value if rng.random() < 0.4 else 1 for value in pool]
    elif style < 0.45:
        pool = rng.sample(range(least, least + max(top, length + 1)), length)
    return tuple(sorted(pool) if rng.random() < 0.25 else pool)


def _large_value(kind: Kind, rng: Random, size: int, alphabet: str) -> Any:
    if kind.item:
        length, top = kind.length or size - rng.randint(0, 1), rng.choice((size, size, 3))
        return tuple(
            rng.sample(range(1, size + 1), length)
            if length <= top and rng.random() < 0.3
            else rng.choices(range(1, top + 1), k=length)
        )
    if kind.name == "str":
        return "".join(rng.choices(alphabet, k=size - rng.randint(0, 1)))
    return rng.random() < 0.5 if kind.name == "bool" else rng.randint(rng.choice((1, size * 9 // 10)), size)


def _smaller(value: Any, kind: Kind, alphabet: str) -> Iterator[Any]:
    if isinstance(value, bool):
        yield False
    elif isinstance(value, int):
        steps = [value >> shift for shift in range(value.bit_length())] + list(range(min(value, 12), 0, -1))
        yield from dict.fromkeys(value - step for step in steps)
    elif isinstance(value, str | tuple):
        for width in () if kind.length else dict.fromkeys((len(value) // 2, 2, 1)):
            if 0 < width < len(value):
                yield from (value[:at] + value[at + width :] for at in range(len(value) - width + 1))  # type: ignore[operator]
        for at, item in enumerate(value):
            if isinstance(value, str):
                yield from (value[:at] + letter + value[at + 1 :] for letter in alphabet.partition(item)[0])
            else:
                yield from ((*value[:at], less, *value[at + 1 :]) for less in _smaller(item, INT, alphabet))
        if isinstance(value, tuple) and all(isinstance(item, int) and item > 0 for item in value):
            yield tuple(item - 1 for item in value)
