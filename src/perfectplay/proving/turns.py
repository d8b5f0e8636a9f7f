"""The rules as terms: how play starts, and what the player to move can do in a position of each form."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple

from perfectplay.compiler.builders import local
from perfectplay.compiler.tree import Function, Return, Variable
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.compiler.types import INT, STR, Record, Slot, Type
from perfectplay.model.game import OUTCOMES, Game
from perfectplay.model.rules import Rules
from perfectplay.proving.inputs import Inputs
from perfectplay.proving.smt.rewriting import exists, substituted
from perfectplay.proving.smt.solver import BIT_COUNTS, SmtSolver
from perfectplay.proving.smt.terms import (
    FALSE,
    TRUE,
    ZERO,
    Bound,
    Term,
    all_of,
    any_of,
    as_number,
    equal,
    magnitude,
    negated,
    term,
    variable,
)
from perfectplay.proving.symbolic.conversion import lifted
from perfectplay.proving.symbolic.interpreter import SymbolicResult, Typed, run
from perfectplay.proving.symbolic.paths import SymbolicFault
from perfectplay.proving.symbolic.sequences import length, packed, same
from perfectplay.proving.symbolic.values import (
    NOTHING,
    Items,
    OptionalValue,
    Unsupported,
    Value,
    one_of,
    plain,
    terms_in,
)

MOST_FORMS = 500
"""The most forms that one move may lead to."""


@dataclass(eq=False)
class Form:
    """All the positions with one player to move whose states have the same lengths. `state` has variables in it."""

    player: int
    state: Value
    leaves: list[Term]


class SymbolicMove(NamedTuple):
    """A move, or one for each value of its `bounds` at which the guard holds."""

    guard: Term
    target: Form
    leaves: list[Term]
    """The term that stands for each leaf of the target."""
    bounds: tuple[Bound, ...] = ()
    gain: Term = ZERO
    again: bool = False

    def there(self, of_the_target: Term) -> Term:
        return substituted(of_the_target, dict(zip(self.target.leaves, self.leaves, strict=True)))


class Turn(NamedTuple):
    is_over: Term
    """Whether `outcome` ends the game, with the value `final`."""
    final: Term
    edges: list[SymbolicMove]
    stuck_value: int
    """The value where the game is not over, and there is no edge to take."""
    faults: list[SymbolicFault]

    @property
    def can_move(self) -> Term:
        return any_of(*(exists(edge.bounds, edge.guard) for edge in self.edges))


class Turns:
    """The turn in each form, for one choice of the inputs' lengths. Its methods may raise Unsupported."""

    def __init__(self, rules: Rules, typed: TypedRules, inputs: Inputs, solver: SmtSolver) -> None:
        self.rules, self.inputs, self.solver = rules, inputs, solver
        self._typed = typed
        self._game = Game(rules, dict.fromkeys(rules.arguments))
        self._parameters = {constant: inputs.values[name] for constant, name in typed.parameters.items()}
        self._forms: dict[tuple[Hashable, int], Form] = {}
        self._turns: dict[Form, Turn] = {}

    @cached_property
    def start(self) -> Turn:
        """The start of play, as if it were a turn before the first."""
        given = [self.inputs.values[one.name] for one in self.rules.inputs]
        if start := self._typed.hooks.get("start"):
            ran = run(start, given, self.solver, self.inputs.is_valid, self._parameters)
        else:
            state, kind = given[0] if len(self.rules.fields) == 1 else _as_record(given)
            ran = run(_identity(self._typed.state), [(state, kind)], self.solver)
        edges = [] if ran.value is None else list(self._edges_to(ran.value, 1, TRUE))
        return Turn(FALSE, ZERO, edges, 0, ran.faults)

    def at(self, form: Form) -> Turn:
        if form not in self._turns:
            turn = self._without_a_pass(form, form.player)
            if self.rules.stuck == "pass":
                other = self._without_a_pass(form, 3 - form.player)
                is_stuck = negated(any_of(turn.is_over, turn.can_move))
                passing = self._edges_to(
                    form.state, self._after(form.player), all_of(is_stuck, any_of(other.is_over, other.can_move))
                )
                faults = [fault._replace(condition=all_of(is_stuck, fault.condition)) for fault in other.faults]
                turn = Turn(
                    *turn[:2],
                    [*turn.edges, *passing],
                    self._game.value_when_both_pass(form.player),
                    turn.faults + faults,
                )
            self._turns[form] = turn
        return self._turns[form]

    def form_of(self, state: Value) -> Form:
        """Returns the form of a state whose lengths are known, with P1 to move."""
        [edge] = self._edges_to(state, 1, TRUE)
        return edge.target

    def scope(self, form: Form) -> dict[str, Typed]:
        """Returns the terms of the fields and the parameters in a form."""
        state, kind, names = form.state, self._typed.state, self.rules.fields
        fields = zip(state.values, kind.inner, strict=True) if len(names) > 1 else [(state, kind)]
        parameters = {one.name: self.inputs.values[one.name] for one in self.rules.parameters}
        return parameters | dict(zip(names, fields, strict=True))

    def hint(self, form: Form) -> Term:
        """Returns what is likely true of a form's positions."""
        numbers = [leaf for leaf in form.leaves if not leaf.is_truth]
        bounded = [magnitude(leaf) <= self._largest for leaf in numbers if self._largest]
        return all_of(self.inputs.is_valid, *bounded)

    @cached_property
    def _largest(self) -> int | None:
        leaves = [leaf for leaf in self.inputs.leaves(list(self.rules.arguments)) if not leaf.is_truth]
        found = None
        for bits in reversed(BIT_COUNTS):
            if self.solver.may_hold(self.inputs.is_valid, any_of(*(magnitude(leaf) > 2**bits for leaf in leaves))):
                break
            found = 2 ** (bits + 2)
        return found

    def _after(self, player: int) -> int:
        """Returns the next player, who is always 1 where both move alike."""
        return 3 - player if self.rules.partisan else 1

    def _run(self, name: str, form: Form, player: int) -> SymbolicResult:
        arguments = [(form.state, self._typed.state), (term(player), INT)]
        return run(self._typed.hooks[name], arguments, self.solver, self.hint(form), self._parameters)

    def _without_a_pass(self, form: Form, player: int) -> Turn:
        outcome = self._run("outcome", form, player) if "outcome" in self._typed.hooks else SymbolicResult(NOTHING, [])
        is_over, said = NOTHING if outcome.value is None else outcome.value
        final, is_known = (ZERO, TRUE) if said is None else self._final(said, player)
        faults = [*outcome.faults, self._fault("outcome", all_of(is_over, negated(is_known)), "it returns no outcome")]
        moves = self._run("moves", form, player)
        faults += [fault._replace(condition=all_of(negated(is_over), fault.condition)) for fault in moves.faults]
        edges = []
        for entry in moves.value.entries if moves.value else ():
            (state, gain, again), guard = entry.value.values, all_of(negated(is_over), entry.guard)
            if not self.rules.scoring:
                faults.append(self._fault("moves", all_of(guard, negated(equal(gain, 0))), "a gain, with no SCORING"))
            for keeps_the_turn in (False, True):
                mover = player if keeps_the_turn else self._after(player)
                found = self._edges_to(state, mover, all_of(guard, equal(again, keeps_the_turn)))
                edges += [
                    one._replace(bounds=entry.bounds, gain=as_number(gain), again=keeps_the_turn) for one in found
                ]
        faults = [fault for fault in faults if fault.condition is not FALSE]
        return Turn(is_over, final, edges, self._game.stuck_value(), faults)

    def _final(self, said: Value, player: int) -> tuple[Term, Term]:
        if self.rules.scoring:
            return as_number(said), TRUE
        meanings = dict(OUTCOMES)
        if self.rules.partisan:
            meanings |= {f"P{player}": 1, f"P{3 - player}": -1}
        return meaning_of(said, meanings)

    def _fault(self, hook: str, condition: Term, why: str) -> SymbolicFault:
        return SymbolicFault(
            condition, why, self.rules.hooks.get(hook, self.rules.hooks["moves"]).place, is_an_exception=True
        )

    def _edges_to(self, state: Value, player: int, guard: Term) -> Iterator[SymbolicMove]:
        for condition, outline, leaves in _outlines_of(state) if guard is not FALSE else ():
            if (outline, player) not in self._forms:
                names = self.rules.fields
                fields = [_with_variables(*pair) for pair in zip(outline[1:], names, strict=True)] if names[1:] else []
                value = plain(fields) if fields else _with_variables(outline, names[0])
                variables = [leaf for leaf in terms_in(value) if leaf.known is None]
                self._forms[outline, player] = Form(player, value, variables)
            if all_of(guard, condition) is not FALSE:
                yield SymbolicMove(all_of(guard, condition), self._forms[outline, player], leaves)


def meaning_of(text: Value, meanings: Mapping[str, int]) -> tuple[Term, Term]:
    """The number that a string stands for, and whether it stands for any."""
    cases = [(same(text, lifted(word, STR)), term(value)) for word, value in meanings.items()]
    cases = [(is_it, value) for is_it, value in cases if is_it is not FALSE]
    return one_of(cases) if cases else ZERO, any_of(*(is_it for is_it, _ in cases))


def _outlines_of(value: Value) -> list[tuple[Term, Any, list[Term]]]:
    """Returns each outline that a value may have, with the condition for it and the terms that fill it."""
    if isinstance(value, Term):
        return [(TRUE, "truth" if value.is_truth else "number", [value])]
    if isinstance(value, OptionalValue):
        inner = [] if value.is_there is FALSE else _outlines_of(value.value)
        some = [(all_of(value.is_there, test), ("some", outline), leaves) for test, outline, leaves in inner]
        return [*some, (negated(value.is_there), "none", [])]
    if not isinstance(value, Items) or value.is_set:
        raise Unsupported("a state that holds other than numbers, strings and tuples")
    each = [_outlines_of(entry.value) for entry in packed(value)]
    found = []
    for size in range(len(each) + 1):
        has_it = equal(length(value), size)
        if has_it is not FALSE and prod(map(len, each[:size])) > MOST_FORMS:
            raise Unsupported("a state whose parts vary in length so much")
        for parts in product(*each[:size]) if has_it is not FALSE else ():
            tests, outlines, leaves = zip(*parts, strict=True) if parts else ((), (), ())
            found.append((all_of(has_it, *tests), ("items", *outlines), [leaf for some in leaves for leaf in some]))
    return found


def _with_variables(outline: Any, name: str) -> Value:
    match outline:
        case ("some", inner):
            return OptionalValue(TRUE, _with_variables(inner, name))
        case ("items", *items):
            return plain(_with_variables(inner, f"{name}[{at}]") for at, inner in enumerate(items))
    return NOTHING if outline == "none" else variable(name, is_truth=outline == "truth")


def _as_record(fields: list[Typed]) -> Typed:
    return plain(value for value, _ in fields), Record(tuple(kind for _, kind in fields))


def _identity(kind: Type) -> Function:
    state = Variable("state", Slot(kind))
    return Function("start", [state], [Return(local(state))], Slot(kind))
