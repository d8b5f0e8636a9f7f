"""Where a run stands: the conditions that lead there, its variables, its boxes, and what has gone wrong.

A fault never narrows the path. So a run without a fault is encoded exactly, and any other meets its first fault.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from perfectplay.compiler.tree import Variable
from perfectplay.proving.smt.solver import SmtSolver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, any_of, conjuncts, negated
from perfectplay.proving.symbolic.values import (
    Box,
    Entry,
    Items,
    LoopCarried,
    Reference,
    Unsupported,
    Value,
    boxes_in,
    defined,
    guarded,
    merged,
    moments,
    one_of,
)


class SymbolicFault(NamedTuple):
    """A condition under which a run fails. Any variable of a loop in it is free."""

    condition: Term
    why: str
    place: str
    is_an_exception: bool
    """Whether Python raises there, rather than the encoding being unable to go on."""

    def __str__(self) -> str:
        return f"{self.place}: {self.why}" if self.place else self.why


class PathState(NamedTuple):
    """One way to arrive somewhere. `kind` is the jump that it has taken, if any."""

    path: tuple[Term, ...]
    variables: dict[Variable, Value]
    value: Value = None
    kind: type | None = None


class Ended(Exception):
    """The path has jumped, or has met a fault."""


class Region:
    """The body of a loop that is run once for all its turns. It may only append to what is older, or only read it."""

    def __init__(self) -> None:
        self.born = next(moments)
        self.read: set[Box] = set()
        self.before: dict[Box, Items] = {}
        """The content, before the loop, of each box that its body appends to."""


class Paths:
    """The state of a symbolic run. `hint` only helps to tell when a loop is over, and need not be true."""

    def __init__(self, solver: SmtSolver, hint: Term) -> None:
        self.solver, self._hint = solver, hint
        self.path: tuple[Term, ...] = ()
        self.variables: dict[Variable, Value] = {}
        self.place = ""
        self.faults: list[SymbolicFault] = []
        self.jumps: list[PathState] = []
        """The jumps that have not yet landed."""
        self.regions: list[Region] = []

    def may(self, condition: Term) -> bool:
        return condition is not FALSE and self.solver.may_hold(self._hint, *self.path, condition)

    def require(self, condition: Term, why: str) -> None:
        self._note(negated(condition), f"it may raise: {why}", is_an_exception=True)

    def exclude(self, condition: Term, what: str) -> None:
        """Notes that what follows is right only where the condition does not hold."""
        self._note(condition, f"the proof cannot follow {what}", is_an_exception=False)

    def _note(self, condition: Term, why: str, is_an_exception: bool) -> None:
        if condition is not FALSE and (whole := all_of(*self.path, condition)) is not FALSE:
            self.faults.append(SymbolicFault(whole, why, self.place, is_an_exception))

    def narrow(self, condition: Term) -> None:
        self.path += tuple(part for part in conjuncts(condition) if part not in self.path)

    def is_ruled_out(self, condition: Term) -> bool:
        return condition is FALSE or (condition is not TRUE and all_of(*self.path, condition) is FALSE)

    def followed(self, condition: Term, action: Callable[[], Value] = lambda: None) -> list[PathState]:
        """Runs an action under a condition, and returns the way on from it. The run then stands where it did."""
        if self.is_ruled_out(condition):
            return []
        path, variables, place = self.path, self.variables, self.place
        self.narrow(condition)
        self.variables = dict(variables)
        try:
            value = action()
            return [PathState(self.path, self.variables, value)]
        except Unsupported as error:
            if isinstance(error, LoopCarried) and self.regions:
                raise
            self.exclude(TRUE, str(error))
        except Ended:
            pass
        finally:
            self.path, self.variables, self.place = path, variables, place
        return []

    def jump(self, kind: type, value: Value = None) -> None:
        self.jumps.append(PathState(self.path, self.variables, value, kind))
        raise Ended

    def landed(self, since: int, kind: type) -> list[PathState]:
        ways = [way for way in self.jumps[since:] if way.kind is kind]
        self.jumps[since:] = [way for way in self.jumps[since:] if way.kind is not kind]
        return ways

    def join(self, ways: Sequence[PathState], since: int) -> Value:
        """Goes on from all these ways, which began on the present path when `since` jumps were open."""
        if not ways:
            raise Ended
        conditions = [all_of(*way.path[len(self.path) :]) for way in ways]
        if len(self.jumps) > since:
            self.narrow(any_of(*conditions))
        self.variables = dict(ways[-1].variables)
        for condition, way in zip(conditions[-2::-1], ways[-2::-1], strict=True):
            for variable, value in way.variables.items():
                self.variables[variable] = merged(condition, value, self.variables.get(variable))
        return one_of([(condition, way.value) for condition, way in zip(conditions, ways, strict=True)])

    def either(self, test: Term, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        if test.known is not None:
            return yes() if test.known else no()
        since = len(self.jumps)
        return self.join(self.followed(test, yes) + self.followed(negated(test), no), since)

    # Boxes.

    def new(self, content: Value, is_iterator: bool = False) -> Reference:
        return Reference(((TRUE, Box(content, frozenset(self.path), is_iterator)),))

    def read(self, value: Value) -> Value:
        """The content of a reference, and any other value as it is."""
        if isinstance(value, Reference):
            for region in self.regions:
                region.read.update(box for _, box in value.boxes)
            value = one_of([(condition, box.content) for condition, box in value.boxes])
        return defined(value)

    def write(self, reference: Reference, content: Value) -> None:
        self._require_no_iterator(content)
        for box, guard in self._writable(reference):
            if self.regions and box.born < self.regions[-1].born:
                raise LoopCarried
            box.content = merged(guard, content, box.content)

    def append(self, reference: Reference, value: Value) -> None:
        self._require_no_iterator(value)
        for box, guard in self._writable(reference):
            if not isinstance(box.content, Items):
                raise LoopCarried
            for region in self.regions:
                if box.born < region.born:
                    region.before.setdefault(box, box.content)
            box.content = guarded([*box.content.entries, Entry(guard, value)])

    def _writable(self, reference: Reference) -> list[tuple[Box, Term]]:
        if any(box.loans for _, box in reference.boxes):
            raise Unsupported("a change to a global, or to what a generator holds")
        own = ((box, (*self.path, *conjuncts(condition))) for condition, box in reference.boxes)
        return [(box, all_of(*(part for part in path if part not in box.path))) for box, path in own]

    def _require_no_iterator(self, value: Value) -> None:
        if any(box.is_iterator for box in boxes_in(value)):
            raise Unsupported("an iterator that is stored")
