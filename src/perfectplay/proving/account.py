"""A proof in words: what it covers, and its steps."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from perfectplay.model.move import LOSS
from perfectplay.proving.attempt import Attempt
from perfectplay.proving.inputs import ValidInputs
from perfectplay.proving.periods import ProvedPeriod
from perfectplay.proving.smt.rewriting import substituted, variables_in
from perfectplay.proving.smt.solver import OutOfTime
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, conjuncts, equal, negated
from perfectplay.proving.smt.text import as_text
from perfectplay.proving.turns import Form
from perfectplay.testing.generators.cases import Cases

MOST_SHOWN = 8
Step = tuple[str, str]


def scope_of(cases: Cases, valid: ValidInputs, length: int | None) -> str:
    """Says which inputs a proof covers. A `length` limits it to the inputs up to that."""
    rules = cases.rules
    conditions = [f"{name} >= 0" for name in valid.not_negative]
    conditions += [
        f"{name} in the letters {rules.alphabets[name]!r}" for name in valid.sequences if name in rules.alphabets
    ]
    conditions += [f"{name}={rules.arguments[name].write(value)}" for name, value in cases.held.items()]
    if length is None or len(valid.sequences) > 1:
        conditions += [f"{name} not empty" for name in valid.sequences if valid.shortest(name)]
    if length is not None:
        lengths = " + ".join(f"len({name})" for name in valid.sequences)
        conditions.append(f"{lengths} from {sum(map(valid.shortest, valid.sequences))} to {length}")
    has_limits = bool(rules.limits.each)
    allowed = " and ".join(name for name, has in (("LIMITS", has_limits), ("valid", "valid" in rules.hooks)) if has)
    that = f" that {allowed} allow{'' if has_limits else 's'}" if allowed else ""
    return f"every input{that}" + (f"{',' if that else ''} with {', '.join(conditions)}" if conditions else "")


def account_of(attempt: Attempt, has_sequences: bool) -> tuple[Step, ...]:
    measure = attempt.play.measure
    falls = "falls with each move" if len(measure.weights) == 1 else "falls with each move, in the order of tuples"
    ending = (
        "Measure",
        f"{measure.text} {falls}, and {'is not negative' if measure.floor == 0 else 'has a floor'} while play goes on.",
    )
    forms = list(attempt.play.invariant.facts)
    if has_sequences or len(forms) > 2 or not all(form.leaves for form in forms):
        return (
            "Induction",
            "For each length: it is right at each ending, no move beats it, and some move attains it.",
        ), ending
    return *(step for form in forms for step in _Account(attempt, form).steps()), ending


def account_of_period(period: ProvedPeriod) -> tuple[Step, ...]:
    length, start, first = period.length, period.start, period.first_induced
    return (
        ("Sum", "A move changes one heap and looks at no other, so the value is the xor of the heaps' Grundy values."),
        ("Values", f"From heap 0 on, {' '.join(map(str, period.listed))}."),
        ("Period", f"{length}, from heap {start}. Search confirms it up to heap {len(period.values) - 1}."),
        (
            "Induction",
            f"For n from {first} on, the moves from n + {length} are those from n, but for heaps that are {length} "
            f"larger than one from {start} to n - 1. So n + {length} has the value of n (Guy and Smith, 1956).",
        ),
    )


class _Account:
    def __init__(self, attempt: Attempt, form: Form) -> None:
        self._attempt, self._form, self._induction = attempt, form, attempt.induction
        self._rules, self._value = attempt.play.turns.rules, attempt.induction.claimed(form)
        self._edges = attempt.play.invariant.edges(form)

    def steps(self) -> Iterator[Step]:
        if self._rules.partisan:
            yield "Turn", f"With P{self._form.player} to move:"
        if reached := self._reached():
            yield "Reached", f"Play keeps to {reached}."
        if self._induction.grundy:
            yield "Value", f"{self._said(self._value)}."
            yield "Moves", self._moves("None keeps that value.", None)
            yield "Replies", self._replies("For each lower value, called wanted, some move gives it")
        elif self._rules.scoring:
            yield "Value", f"For the player to move: {self._said(self._value)}. That is right where play ends."
            yield "Moves", self._moves("None gains more than that.", None)
            yield "Best", self._replies("Some move gains as much")
        else:
            yield "Losing", f"The player to move loses where {self._said(equal(self._value, LOSS))}."
            if (draws := equal(self._value, 0)) is not FALSE:
                yield "Drawn", f"Where {self._said(draws)}."
            yield "Endings", "That is right wherever play ends."
            yield "Moves", self._moves("From a lost position, each leaves the other player a won one.", LOSS)
            yield "Winning", self._replies("From a won position that is no ending, some move leaves a lost one")

    def _said(self, claim: Term) -> str:
        return as_text(claim) or self._attempt.chosen[self._form.player].words.rstrip(".") or "the formula says so"

    def _reached(self) -> str | None:
        """The facts that need no mention of the inputs, without those that follow from the others."""
        turns = self._attempt.play.turns
        firsts = set(turns.inputs.leaves([one.name for one in self._rules.inputs]))
        facts = [one for one in self._attempt.play.invariant.facts[self._form] if firsts.isdisjoint(variables_in(one))]
        known = all_of(*(one for one in conjuncts(turns.inputs.is_valid) if firsts.isdisjoint(variables_in(one))))
        with suppress(OutOfTime):
            for fact in facts[::-1]:
                others = [other for other in facts if other is not fact]
                facts = facts if turns.solver.may_hold(known, *others, negated(fact), seconds=0.05) else others
        return as_text(all_of(*facts)) if facts else None

    def _moves(self, sentence: str, value: int | None) -> str:
        lines = []
        for edge in self._edges:
            line = f"to {self._state(edge.leaves)}"
            if edge.guard is not TRUE and (guard := as_text(edge.guard)):
                line += f", where {guard}"
            there = (
                None if value is None or edge.again else equal(edge.there(self._induction.claimed(edge.target)), -value)
            )
            if there is not None and there.known is None and (text := as_text(there)):
                line += f": then {text}"
            lines.append(line)
        return "\n".join([sentence, *_some(lines)])

    def _replies(self, sentence: str) -> str:
        found = self._induction.witnesses[self._form].found
        states = [self._state([substituted(leaf, one.choices) for leaf in one.edge.leaves]) for one in found]
        if not states or any("..." in state for state in states):
            return f"{sentence}."
        others = ", or a move with no choice in it" if any(not edge.bounds for edge in self._edges) else ""
        return "\n".join(
            [f"{sentence}. It is one of these, where legal{others}:", *_some([f"to {state}" for state in states])]
        )

    def _state(self, leaves: Sequence[Term]) -> str:
        said = ", ".join(as_text(leaf) or "..." for leaf in leaves)
        return said if len(leaves) == 1 else f"({said})"


def _some(lines: Sequence[str]) -> list[str]:
    more = [f"and {len(lines) - MOST_SHOWN} more"] if len(lines) > MOST_SHOWN else []
    return [f"  {line}" for line in (*lines[:MOST_SHOWN], *more)]
