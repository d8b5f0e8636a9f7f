"""The valid inputs as terms, for one choice of lengths at a time. Where in doubt, an input counts as valid."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from perfectplay.compiler.analysis.transfer import LAST_CODE
from perfectplay.compiler.frontend.translator import Translator, translate_function
from perfectplay.compiler.syntax.source import function_from
from perfectplay.compiler.tree import Function
from perfectplay.compiler.types import (
    BOOL,
    INT,
    INTEGERS,
    NEVER,
    NONE,
    STR,
    Record,
    TupleOf,
    Type,
    Untranslatable,
    holds,
    without_none,
)
from perfectplay.compiler.value_types import type_of, type_of_annotation
from perfectplay.model.layout import OWN_LENGTH
from perfectplay.model.rules import Argument, Case
from perfectplay.proving.smt.rewriting import Model
from perfectplay.proving.smt.solver import SmtSolver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, all_of, any_of, equal, term, total, variable
from perfectplay.proving.symbolic.conversion import lifted, lowered
from perfectplay.proving.symbolic.interpreter import Typed, run
from perfectplay.proving.symbolic.sequences import truth
from perfectplay.proving.symbolic.values import Opaque, Value, plain, terms_in
from perfectplay.testing.generators.cases import Cases

ABSURDLY_LOW = -(10**40)
"""If `valid` refuses all below this, its author has thought of negative numbers."""


class Inputs(NamedTuple):
    values: dict[str, Typed]
    """The term and the type of every argument."""
    is_valid: Term

    def case(self, model: Model) -> Case:
        def number(leaf: Term) -> int:
            return model.get(leaf, 0) if leaf.known is None else leaf.known

        return {name: lowered(*typed, number) for name, typed in self.values.items()}

    def leaves(self, names: Sequence[str]) -> list[Term]:
        """The variables of these arguments."""
        return [leaf for name in names for leaf in terms_in(self.values[name][0]) if leaf.known is None]


class Constraint(NamedTuple):
    function: Function
    names: Sequence[str]


class ValidInputs:
    """Builds the terms of valid inputs. It raises Untranslatable for a shape that a proof cannot take."""

    def __init__(self, cases: Cases, solver: SmtSolver) -> None:
        self._cases, self._rules, self._solver = cases, cases.rules, solver
        self.types = {name: self._type_of(argument) for name, argument in cases.rules.arguments.items()}
        self.sequences = [one.name for one in cases.free if _has_a_length(self.types[one.name])]
        items = self._rules.limits.layout.items
        self._hidden = {item.name: INT for item in items if not item.is_argument}
        self._made: dict[tuple[int, ...], Inputs] = {}

    @cached_property
    def not_negative(self) -> list[str]:
        """The arguments whose numbers are taken from 0 up, as nothing says how low they go."""
        limited = {one.subject.text for one in self._rules.limits.each if not one.is_summed}
        free = [one.name for one in self._cases.free if one.shape.has_free_numbers and one.name not in limited]
        names = [name for name in free if self._cases.domains[name].numbers.low >= 0]
        if "valid" not in self._rules.hooks:
            return names
        inputs = self._inputs(dict.fromkeys(self.sequences, 2), not_negative=())
        if not self._solver.may_hold(inputs.is_valid):
            return names
        far = {name: any_of(*(leaf < ABSURDLY_LOW for leaf in inputs.leaves([name]))) for name in names}
        return [name for name in names if self._solver.may_hold(inputs.is_valid, far[name])]

    def shortest(self, name: str) -> int:
        return min(1, self._cases.space.loosest[name].length.low)

    def of_total_length(self, length: int) -> Iterator[Inputs]:
        for lengths in product(*(range(self.shortest(name), length + 1) for name in self.sequences)):
            if sum(lengths) != length:
                continue
            if lengths not in self._made:
                self._made[lengths] = self._inputs(dict(zip(self.sequences, lengths, strict=True)), self.not_negative)
            inputs = self._made[lengths]
            if self._solver.objection("no input of these lengths is valid", inputs.is_valid) is not None:
                yield inputs

    def are_all_within(self, length: int) -> bool:
        """Whether no valid input is longer, in all its sequences together."""
        is_valid, lengths = self._of_any_length
        return not self._solver.may_hold(is_valid, lengths > length) and not self._solver.objection(
            f"no valid input has more than {length} items", is_valid, lengths > length
        )

    @cached_property
    def _of_any_length(self) -> tuple[Term, Term]:
        if not self.sequences:
            return TRUE, term(0)
        lengths = {name: variable(f"len({name})") for name in self.sequences}
        values = self._values({name: Opaque(length) for name, length in lengths.items()})
        return self._constrained(all_of(*(one >= 0 for one in lengths.values())), values), total(lengths.values())

    def _type_of(self, argument: Argument) -> Type:
        if argument.name in self._cases.held:
            return type_of(self._cases.held[argument.name])
        kind = type_of_annotation(argument.shape.plain_type)
        inner = kind.inner if isinstance(kind, TupleOf | Record) else ()
        if kind == NEVER:
            raise Untranslatable(
                f"a proof must know the type of {argument.name}: annotate it, as in `{argument.name}: int`"
            )
        if argument.shape.has_structure or any(holds(one, TupleOf) or not _is_numeric(one) for one in inner):
            raise Untranslatable(
                f"{argument.name} is {argument.shape}, and a proof takes numbers, flat lists and strings"
            )
        return kind

    def _inputs(self, lengths: Mapping[str, int], not_negative: Sequence[str]) -> Inputs:
        known = {name: self._symbolic(self._label(name), self.types[name], size) for name, size in lengths.items()}
        known |= self._lengths_named(lengths)
        values = self._values(known)
        inputs = Inputs({name: values[name] for name in self._rules.arguments}, TRUE)
        usual = [leaf >= 0 for leaf in inputs.leaves(not_negative)]
        for name in (name for name in lengths if self.types[name] == STR):
            usual += [_is_a_letter(code, self._rules.alphabet_of(name)) for code in inputs.leaves([name])]
        return inputs._replace(is_valid=self._constrained(all_of(*usual), values))

    def _values(self, known: Mapping[str, Value]) -> dict[str, Typed]:
        values: dict[str, Typed] = {}
        for name, kind in (self.types | self._hidden).items():
            if name in self._cases.held:
                values[name] = lifted(self._cases.held[name], kind), kind
            else:
                values[name] = known[name] if name in known else self._symbolic(self._label(name), kind, 0), kind
        return values

    def _label(self, name: str) -> str:
        """Returns the name of an argument's variables. An input's differs from that of the field, which changes."""
        return f"first_{name}" if self._rules.arguments.get(name) in self._rules.inputs else name

    def _symbolic(self, label: str, kind: Type, length: int) -> Value:
        if kind in (INT, BOOL):
            return variable(label, is_truth=kind == BOOL)
        kinds = kind.inner if isinstance(kind, Record) else (kind.inner or (INT,)) * length
        return plain(self._symbolic(f"{label}[{at}]", inner, 0) for at, inner in enumerate(kinds))

    def _lengths_named(self, lengths: Mapping[str, int]) -> dict[str, Term]:
        """The numbers that one of these lengths determines, as n in a[2*n+1]. The constraints settle all others."""
        scope: dict[str, int] = {}
        for item in self._rules.limits.layout.items:
            if item.name in lengths and item.lengths and len(item.lengths[0].names) == 1:
                quantity, [name] = item.lengths[0], item.lengths[0].names
                is_sum = quantity.text.count(name) == 1 and not re.search(r"\*\*|[/%<]|\w\(", quantity.text)
                is_linear = is_sum and quantity.value({name: 0}) != quantity.value({name: 1})
                if is_linear and name not in self._cases.held:
                    at_zero = quantity.value({name: 0})
                    scope[name] = (lengths[item.name] - at_zero) // (quantity.value({name: 1}) - at_zero)
        return {name: term(value) for name, value in scope.items()}

    def _constrained(self, known: Term, values: Mapping[str, Typed]) -> Term:
        for function, names in self._constraints:
            ran = run(function, [values[name] for name in names], self._solver, known, is_loose=True)
            doubts = (fault.condition for fault in ran.faults)
            known = all_of(known, any_of(FALSE if ran.value is None else truth(ran.value), *doubts))
        return known

    @cached_property
    def _constraints(self) -> list[Constraint]:
        """The constraints on the inputs, without any that cannot be followed faithfully."""
        types, found = self.types | self._hidden, []

        def add(function: Callable[..., Any], by_place: Sequence[str], keywords: Sequence[str] = ()) -> None:
            names = [*by_place, *keywords]
            with suppress(Untranslatable):
                typed = translate_function(
                    function, *map(types.__getitem__, names), keywords=keywords, translator=Translator(is_wide=True)
                )
                is_a_truth = without_none(typed.functions[0].result.type) in (*INTEGERS, NONE)
                if is_a_truth and not any(one.handles_exceptions for one in typed.functions):
                    found.append(Constraint(typed.functions[0], names))

        for used, text in self._limits():
            if used <= types.keys():
                source = f"def limit({', '.join(sorted(used))}): return {text}"
                add(function_from(source, "limit", "LIMITS"), sorted(used))
        if (hook := self._rules.hooks.get("valid")) and all(name in types for name in hook.keywords):
            add(hook.function, [one.name for one in self._rules.inputs], hook.keywords)
        return found

    def _limits(self) -> Iterator[tuple[frozenset[str], str]]:
        """Yields each limit as the names in it and a Python expression."""
        limits = self._rules.limits
        for item in limits.layout.items:
            if item.name in self.sequences and item.lengths and item.lengths[0] is not OWN_LENGTH:
                yield item.lengths[0].names | {item.name}, f"len({item.name}) == ({item.lengths[0].text})"
        for limit in limits.each:
            subject, low, high = limit.subject.text, f"({limit.low.text})", f"({limit.high.text})"
            kind = self.types.get(subject, INT)
            if limit.is_for_rows or (limit.is_summed and kind != INT):
                continue
            if limit.is_summed:
                yield limit.names, f"({subject}) <= {high}"
            elif kind.inner:
                loops = f"_row in {subject} for _item in _row" if kind.inner[0].inner else f"_item in {subject}"
                yield limit.names, f"all({low} <= _item <= {high} for {loops})"
            else:
                yield limit.names, f"{low} <= ({subject}) <= {high}"


def _has_a_length(kind: Type) -> bool:
    return kind == STR or isinstance(kind, TupleOf)


def _is_numeric(kind: Type) -> bool:
    return kind in (INT, BOOL) or (isinstance(kind, Record) and all(map(_is_numeric, kind.fields)))


def _is_a_letter(code: Term, alphabet: str | None) -> Term:
    return any_of(*(equal(code, ord(one)) for one in alphabet)) if alphabet else all_of(code >= 0, code <= LAST_CODE)
