"""Loops: turn by turn where they are short, and all turns at once where those do not depend on each other."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from perfectplay.compiler.builders import known_int
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assignments_in, uses_of
from perfectplay.compiler.tree import Assign, Break, Continue, For, Function, Local, Statement, Variable, While, walk
from perfectplay.compiler.types import STR, DictOf, IteratorOf, ListOf
from perfectplay.proving.smt.rewriting import exists, substituted, variables_in
from perfectplay.proving.smt.terms import (
    FALSE,
    TRUE,
    ZERO,
    Bound,
    Term,
    all_of,
    any_of,
    choice,
    equal,
    negated,
    variable,
)
from perfectplay.proving.symbolic.paths import Paths, PathState, Region
from perfectplay.proving.symbolic.sequences import length
from perfectplay.proving.symbolic.values import (
    Entry,
    Items,
    LoopCarried,
    Poison,
    Reference,
    Steps,
    Unsupported,
    Value,
    boxes_in,
    guarded,
    plain,
    renewed,
    terms_in,
)

FEW_TURNS = 12
"""A loop that is sure to be this short is always taken turn by turn."""
MOST_OPEN_TURNS, MOST_KNOWN_TURNS = 70, 20_000
"""The most turns of a loop whose length depends on the input, enough to halve 64 bits, and of any other."""
TOO_LONG = f"a loop past {MOST_OPEN_TURNS} turns"


class Loop:
    """One symbolic loop. `run` is the function that runs its statements."""

    def __init__(
        self, paths: Paths, function: Function, node: For | While, run: Callable[[Sequence[Statement]], None]
    ) -> None:
        self._paths, self._function, self._node, self._run = paths, function, node, run

    def over(self, source: Value) -> None:
        assert isinstance(self._node, For)
        if isinstance(source, Steps):
            self._over_steps(source)
            return
        entries = self._entries(source)
        if not any(entry.bounds or entry.is_loose for entry in entries):
            self._in_turns(source, entries)
            return
        entries = list(map(renewed, entries))
        if isinstance(self._node.source.type, IteratorOf):
            self._paths.write(source, Poison())  # First, so that it holds for the paths that leave early too.
        self._at_once([partial(self._turn, entry.value) for entry in entries], entries, source=source)

    def while_true(self, condition: Callable[[], Term]) -> None:
        paths, turn = self._paths, variable("turn")

        def one_turn() -> None:
            paths.either(condition(), lambda: self._turn(None), lambda: paths.jump(Break))

        if self._counters():
            bound = Bound(turn, ZERO, None)
            if self._try_at_once(one_turn, Entry(bound.holds, turn, (bound,)), turn):
                return
        since = len(paths.jumps)

        def all_turns() -> None:
            open_turns = 0
            for _ in range(MOST_KNOWN_TURNS):
                path = paths.path
                one_turn()
                open_turns += paths.path != path
                if paths.path != path and (open_turns > MOST_OPEN_TURNS or not paths.may(TRUE)):
                    break
            raise Unsupported(TOO_LONG)

        paths.join(paths.followed(TRUE, all_turns) + paths.landed(since, Break), since)

    def _turn(self, item: Value) -> None:
        paths, since = self._paths, len(self._paths.jumps)
        if isinstance(self._node, For):
            paths.variables[self._node.variable] = item
        paths.join(paths.followed(TRUE, partial(self._run, self._node.body)) + paths.landed(since, Continue), since)

    def _entries(self, source: Value) -> Sequence[Entry]:
        assert isinstance(self._node, For)
        items, kind = self._paths.read(source), self._node.source.type
        if not isinstance(items, Items):
            raise Unsupported("a loop over a sequence of any length")
        if kind == STR:
            return [entry._replace(value=plain([entry.value])) for entry in items.entries]
        if isinstance(kind, DictOf):
            return [entry._replace(value=entry.value.values[0]) for entry in items.entries]
        return items.entries

    def _over_steps(self, steps: Steps) -> None:
        paths, turns = self._paths, length(steps)
        start, stop, step = steps
        is_short = turns.known <= FEW_TURNS if turns.known is not None else not paths.may(turns > FEW_TURNS)
        if not is_short:
            item = variable(self._item_name())
            bound = Bound(item, choice(step > 0, start, stop + 1), choice(step > 0, stop - 1, start))
            entry = Entry(all_of(bound.holds, equal((item - start) % step, 0)), item, (bound,))
            if self._try_at_once(partial(self._turn, item), entry, (item - start) // step):
                return
        if turns.known is None:
            most = next(most for most in count() if most == MOST_OPEN_TURNS or not paths.may(turns > most))
        else:
            most = min(turns.known, MOST_KNOWN_TURNS)
        paths.exclude(turns > most, TOO_LONG)
        items = [start + step * at for at in range(most)]
        entries = [Entry(choice(step > 0, item < stop, item > stop), item) for item in items]
        self._in_turns(guarded(entries), guarded(entries).entries)

    def _item_name(self) -> str:
        match self._node.body:
            case [Assign(named, Local()), *_]:
                return named.name
        return "i"

    # Turn by turn.

    def _in_turns(self, source: Value, first_entries: Sequence[Entry]) -> None:
        assert isinstance(self._node, For)
        paths, since, kind = self._paths, len(self._paths.jumps), self._node.source.type

        def all_turns() -> None:
            entries = first_entries
            for at in count():
                if at >= len(entries):
                    return
                if at > MOST_KNOWN_TURNS:
                    raise Unsupported(TOO_LONG)
                if isinstance(kind, IteratorOf):
                    self._use_up(source, at)
                paths.either(entries[at].guard, partial(self._turn, entries[at].value), lambda: None)
                if isinstance(source, Reference):
                    entries = self._as_they_are_now(source, entries)

        paths.join(paths.followed(TRUE, all_turns) + paths.landed(since, Break), since)

    def _use_up(self, iterator: Reference, at: int) -> None:
        """Marks an entry of an iterator as used. It keeps its place, so that all loops over it count alike."""
        paths = self._paths
        [(_, box), *others] = iterator.boxes
        if others:
            raise Unsupported("a choice between two iterators")
        if paths.regions and box.born < paths.regions[-1].born:
            raise LoopCarried
        entries = list(box.content.entries)
        is_here = all_of(*(part for part in paths.path if part not in box.path))
        entries[at] = entries[at]._replace(guard=all_of(entries[at].guard, negated(is_here)))
        box.content = Items(tuple(entries))

    def _as_they_are_now(self, source: Reference, before: Sequence[Entry]) -> Sequence[Entry]:
        assert isinstance(self._node, For)
        now, kind = self._entries(source), self._node.source.type
        go_by_index = isinstance(kind, ListOf) and Items(tuple(now)).is_plain and Items(tuple(before)).is_plain
        if not (isinstance(kind, IteratorOf) or go_by_index or tuple(now) == tuple(before)):
            raise Unsupported("a change to what a loop goes over")
        return now

    # All turns at once.

    def _counters(self) -> dict[Variable, int]:
        """The variables that each turn changes by the same amount, with that amount."""
        found, assignments = {}, assignments_in([self._node])
        for node in self._node.body:
            if any(isinstance(part, Continue) for part in walk(node)):
                break
            if isinstance(node, Assign) and is_primitive(node.value, "add", "subtract"):
                old, amount = node.value.operands[0], known_int(node.value.operands[1])
                if isinstance(old, Local) and old.variable is node.variable and assignments[node.variable] == 1:
                    found[node.variable] = (amount or 0) * (1 if node.value.name == "add" else -1)
        return {counter: amount for counter, amount in found.items() if amount}

    def _try_at_once(self, turn: Callable[[], None], entry: Entry, number: Term) -> bool:
        """Tries to run all turns of a known order at once. `number` counts them from 0."""
        paths = self._paths
        faults, jumps = len(paths.faults), len(paths.jumps)
        try:
            self._at_once([turn], [entry], number)
        except LoopCarried:
            del paths.faults[faults:], paths.jumps[jumps:]
            return False
        return True

    def _at_once(
        self,
        turns: Sequence[Callable[[], None]],
        entries: Sequence[Entry],
        number: Term | None = None,
        source: Value = None,
    ) -> None:
        paths, region = self._paths, Region()
        region.read.update(boxes_in(source))
        changed = assignments_in([self._node])
        own_uses, all_uses = uses_of([self._node]), uses_of(self._function.body)
        if any(own_uses[one] != all_uses[one] for one in changed):
            raise LoopCarried
        before, since = paths.variables, len(paths.jumps)
        after: dict[Variable, Value] = before | dict.fromkeys(changed, Poison())
        paths.variables = dict(after)
        for counter, amount in self._counters().items():
            if number is not None and isinstance(before.get(counter), Term):
                paths.variables[counter] = before[counter] + number * amount
        paths.regions.append(region)
        try:
            leaving = [way for pair in zip(turns, entries, strict=True) for way in self._all_of(*pair, region, number)]
            self._require_independence(region, leaving, is_in_order=number is not None)
        except LoopCarried:
            for box, content in region.before.items():
                box.content = content
            raise
        finally:
            paths.regions.pop()
            paths.variables = before
        paths.variables = after
        leaving = [way for way in leaving if way.kind is not Break]
        paths.jumps[since:] = [way._replace(path=(*paths.path, *way.path), variables=dict(after)) for way in leaving]
        paths.narrow(negated(any_of(*(way.path[0] for way in leaving))))

    def _all_of(self, turn: Callable[[], None], entry: Entry, region: Region, number: Term | None) -> list[PathState]:
        """Run the turns of one entry. Each way out gets as its path the condition that some turn takes it."""
        paths = self._paths
        faults, since = len(paths.faults), len(paths.jumps)
        counts = {box: len(box.content.entries) for box in region.before}
        paths.followed(entry.guard, turn)
        ways, paths.jumps[since:] = paths.jumps[since:], []
        conditions = [all_of(*way.path[len(paths.path) :]) for way in ways]
        is_reached = TRUE
        if number is not None:
            [bound], other = entry.bounds, variable("earlier")
            stops, other_number = (substituted(one, {bound.variable: other}) for one in (any_of(*conditions), number))
            is_reached = negated(exists([bound._replace(variable=other)], all_of(stops, other_number < number)))
            if bound.high is None:
                paths.exclude(negated(exists([bound], any_of(*conditions))), "a loop that may not end")
        paths.faults[faults:] = [
            one._replace(condition=all_of(one.condition, is_reached)) for one in paths.faults[faults:]
        ]
        for box, content in region.before.items():
            old = counts.get(box, len(content.entries))
            added = [
                Entry(all_of(new.guard, is_reached), new.value, (*entry.bounds, *new.bounds), is_loose=True)
                for new in box.content.entries[old:]
            ]
            box.content = guarded([*box.content.entries[:old], *added])
        own = {bound.variable for bound in entry.bounds}
        if any(not own.isdisjoint(variables_in(*_terms_of(way.value))) for way in ways):
            raise LoopCarried
        is_first = is_reached if len(ways) > 1 else TRUE
        taken = (exists(entry.bounds, all_of(condition, is_first)) for condition in conditions)
        return [way._replace(path=(path,)) for way, path in zip(ways, taken, strict=True) if path is not FALSE]

    def _require_independence(self, region: Region, leaving: Sequence[PathState], is_in_order: bool) -> None:
        if not region.read.isdisjoint(region.before):
            raise LoopCarried
        are_alike = all((way.kind, way.value) == (leaving[0].kind, leaving[0].value) for way in leaving)
        if not is_in_order and leaving and (region.before or not are_alike):
            raise LoopCarried


def _terms_of(value: Value) -> list[Term]:
    try:
        return terms_in(value)
    except Unsupported:
        raise LoopCarried from None
