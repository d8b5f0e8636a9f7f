"""The cases that a rules file makes itself."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

from perfectplay.model.errors import InputError
from perfectplay.model.faults import fault, raised
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief

AFFORDABLE_BYTES = 8 << 20
"""Random cases stay at sizes where the hook needs less memory than this for its first case."""


class CasesHook:
    def __init__(self, rules: Rules, given: Case) -> None:
        self.rules, self.given = rules, given
        self._affordable = 0
        self._at_ceiling = False

    def of_size(self, size: int) -> Iterator[Case]:
        hook = self.rules.hooks["cases"]
        defaults = {name: argument.default for name, argument in self.rules.arguments.items() if not argument.required}
        fixed = defaults | self.given
        if missing := [name for name in hook.keywords if name not in fixed]:
            raise InputError(f"cases needs the parameter {missing[0]}: give it as {missing[0]}=VALUE", missing[0])
        seen = set()
        try:
            for values in hook.bind(fixed)(size) or ():
                if not isinstance(values, Mapping):
                    raise InputError(f"{brief(values)} is no dict of inputs and parameters")
                case = self.rules.complete(self.rules.given((), values) | self.given)
                if self.given.keys() & values.keys():  # Cases that differed only in what is held are now the same.
                    if tuple(case.values()) in seen:
                        continue
                    seen.add(tuple(case.values()))
                yield case
        except InputError as error:
            raise fault(hook, (size,), f"yielded a faulty case: {error}") from None
        except Exception as error:
            raise raised(hook, (size,), error) from None

    def random(self, rng: Random, size: int) -> Case | None:
        """One of the first cases of this size, or of the largest size that the hook can afford."""
        some = list(islice(self.of_size(self._within_reach(size)), rng.choice((10, 100, 1000))))
        return rng.choice(some) if some else None

    def _within_reach(self, size: int) -> int:
        """Climbs to `size` in small steps: a hook built on itertools can fill memory with no way to interrupt it."""
        while self._affordable < size and not self._at_ceiling:
            step = self._affordable + 1 + self._affordable // 16
            if _peak_bytes(self.of_size(step)) > AFFORDABLE_BYTES:
                self._at_ceiling = True
            else:
                self._affordable = step
        return min(size, self._affordable)


def _peak_bytes(cases: Iterator[Case]) -> int:
    """Measures the memory that making the first case takes. Unlike its time, this is the same on every run."""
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
