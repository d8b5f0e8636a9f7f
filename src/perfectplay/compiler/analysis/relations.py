"""The linear relations that hold at each point of a function, such as `left < right <= len(a)`.

Ranges know each number by itself. This runs a lowered function on symbols, and decides tests by elimination.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import TypeVar

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.linear import Alternatives, Linear, Theory, equality
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import assigned_by, assignments_in, expressions_of
from perfectplay.compiler.tree import Expression, Function, Node, Statement, Variable, walk
from perfectplay.compiler.types import BOOL, INT, STR, Mutable, TupleOf, holds

Result = TypeVar("Result")
MOST_ALTERNATIVES = 6
_ALWAYS: Alternatives = ((),)
_GAPS = {"less": (1, 1), "less_or_equal": (1, 0), "greater": (-1, 1), "greater_or_equal": (-1, 0)}
"""For each comparison, the sign that makes `second - first` positive, and its least value then."""


@dataclass(frozen=True)
class Knowledge:
    values: Mapping[Variable, Linear] = field(default_factory=dict)
    """The value of each variable that has been set. One that is no number is a single atom."""
    facts: tuple[Alternatives, ...] = ()

    def assuming(self, *facts: Alternatives) -> "Knowledge":
        return replace(self, facts=(*self.facts, *(fact for fact in facts if fact != _ALWAYS)))


class Relations:
    """What is known at each node of one function. `entry` is the function that reads the input."""

    def __init__(self, entry: Function, function: Function, ranges: Ranges) -> None:
        self._ranges, self._theory = ranges, Theory()
        self._at: dict[Node, Knowledge] = {}
        self._forms: dict[Expression, Linear] = {}
        self._rectangular: set[Hashable] = set()
        self._now, self._is_recording = Knowledge(), False
        self._describe_inputs(entry)
        for parameter, found in zip(function.parameters, ranges.of_parameters(function), strict=True):
            self._bound(parameter, found)
        self._is_recording = True
        self._after(Knowledge(), function.body)
        self._is_recording = False

    def reaches(self, node: Node) -> bool:
        return node in self._at

    def holds(
        self,
        test: Expression,
        at: Node | None = None,
        given: Sequence[Expression] = (),
        passed: Mapping[Variable, Expression] = {},
        is_given_there: bool = False,
    ) -> bool:
        """Whether a test is sure to hold at a node, or else on entry.

        `given` holds on entry, unless it `is_given_there`. In the test, each variable in `passed` stands for an
        expression of the function.
        """
        known = self._at.get(at, Knowledge()) if at else Knowledge()
        self._now = Knowledge(known.values if is_given_there else {})
        assumed = [self._test(one)[0] for one in given]
        known = known.assuming(*assumed, *self._now.facts)
        self._now = replace(
            known,
            values={**known.values, **{one: self._form(value) for one, value in passed.items() if self.reaches(value)}},
        )
        if not all(map(self.reaches, passed.values())):
            return False
        _, failing = self._test(test)
        return all(self._theory.refutes(case, self._now.facts) for case in failing)

    def _describe_inputs(self, entry: Function) -> None:
        for variable in (one for one in assignments_in(entry.body) if one.is_global):
            self._bound(variable, self._ranges.summary(variable))
        for node in (node for node in walk(*entry.body) if isinstance(node, tree.Read)):
            for one in node.inputs:
                self._bound(one.variable, one.bounds)
                wholes: list[Hashable] = [one.variable]
                if one.is_rectangular:
                    self._rectangular.add(one.variable)
                    wholes.append(("row", one.variable))
                    self._define(("length", wholes[-1]), (_within(Linear.of(("length", wholes[-1])), one.bounds.item),))
                for whole, length in zip(wholes, node.lengths, strict=False):
                    if length.type == INT:
                        self._define(("length", whole), (equality(Linear.of(("length", whole)), self._form(length)),))

    def _bound(self, variable: Variable, found: Range | None) -> None:
        if variable.type in (INT, BOOL):
            self._define(variable, (_within(Linear.of(variable), found),))
        elif _is_a_sequence(variable.type):
            self._define(("length", variable), (_within(Linear.of(("length", variable)), found),))

    def _define(self, atom: Hashable, fact: Alternatives) -> Linear:
        self._theory.define(atom, fact)
        return Linear.of(atom)

    # Statements.

    def _after(self, known: Knowledge | None, body: Sequence[Statement]) -> Knowledge | None:
        for node in body:
            if known is None:
                break
            self._at[node] = self._now = known
            known = self._statement(node)
        return known

    def _statement(self, node: Statement) -> Knowledge | None:
        match node:
            case tree.If():
                holding, failing = self._test(node.condition)
                before = self._now
                return self._joined(
                    before,
                    self._after(before.assuming(holding), node.yes),
                    self._after(before.assuming(failing), node.no),
                )
            case tree.For() | tree.While():
                return self._loop(node)
        forms = list(map(self._form, expressions_of(node)))
        if isinstance(node, tree.Return | tree.Break | tree.Continue) or (
            isinstance(node, tree.Do) and is_primitive(node.value, "fail")
        ):
            return None
        values = {one: forms[0] if isinstance(node, tree.Assign) else Linear.of(one) for one in assigned_by(node)}
        return replace(self._now, values={**self._now.values, **values})

    def _loop(self, node: tree.For | tree.While) -> Knowledge:
        ends = (
            list(map(self._form, node.source.operands))
            if isinstance(node, tree.For) and is_primitive(node.source, "range")
            else []
        )
        if isinstance(node, tree.For) and not ends:
            self._form(node.source)
        before, changed = self._now, assignments_in([node])
        self._now = inside = replace(before, values={**before.values, **_unknown(changed)})
        if isinstance(node, tree.While):
            holding, _ = self._test(node.condition)
            inside = self._now.assuming(holding)
        elif ends:
            number, (start, stop, step) = inside.values[node.variable], ends
            rising, falling = (
                (step - 1, number - start, stop - number - 1),
                (-step - 1, start - number, number - stop - 1),
            )
            inside = inside.assuming((rising, falling) if step.terms else (rising if step.constant > 0 else falling,))
        self._after(inside, node.body)
        return replace(before, values={**before.values, **_unknown(changed)})

    def _joined(self, before: Knowledge, first: Knowledge | None, second: Knowledge | None) -> Knowledge | None:
        if first is None or second is None:
            return first or second
        differing = [
            one for one in {**first.values, **second.values} if first.values.get(one) != second.values.get(one)
        ]
        values = _unknown(differing)
        numbers = [one for one in differing if one.type in (INT, BOOL)]
        cases = []
        for path in (first, second):
            sure = [row for fact in path.facts[len(before.facts) :] if len(fact) == 1 for row in fact[0]]
            same = [row for one in numbers for row in equality(values[one], path.values.get(one, Linear.of(one)))]
            cases.append((*sure, *same))
        return Knowledge({**first.values, **values}, before.facts).assuming(tuple(cases) if numbers else _ALWAYS)

    # Expressions.

    def _test(self, node: Expression) -> tuple[Alternatives, Alternatives]:
        """Returns what is known where a test holds, and where it fails."""
        paths = self._paths(node)
        if self._is_recording:
            self._at[node] = self._now
        return paths

    def _paths(self, node: Expression) -> tuple[Alternatives, Alternatives]:
        if is_primitive(node, "not"):
            holding, failing = self._test(node.operands[0])
            return failing, holding
        if is_primitive(node, "and", "or"):
            step = 1 if node.name == "and" else -1
            goes_on, stops = self._test(node.operands[0])[::step]
            (later_goes_on, later_stops), found = self._under(goes_on, lambda: self._test(node.operands[1])[::step])
            goes_on = _both(goes_on, found)
            paths = _both(goes_on, later_goes_on), _either(stops, _both(goes_on, later_stops))
            return paths if step == 1 else (paths[1], paths[0])
        if is_primitive(node, *_GAPS) and node.operands[0].type in (INT, BOOL):
            (sign, least), (first, second) = _GAPS[node.name], map(self._form, node.operands)
            gap = (second - first) * sign - least
            return ((gap,),), ((-gap - 1,),)
        if is_primitive(node, "equal") and node.operands[0].type in (INT, BOOL):
            first, second = map(self._form, node.operands)
            return (equality(first, second),), ((first - second - 1,), (second - first - 1,))
        if is_primitive(node, "truth") and (node.operands[0].type == INT or _is_a_sequence(node.operands[0].type)):
            number = self._form(node.operands[0])
            if node.operands[0].type == INT:
                return ((number - 1,), (-number - 1,)), (equality(number, Linear()),)
            return ((self._length(number) - 1,),), ((-self._length(number),),)
        number = self._opaque(node) if isinstance(node, tree.Primitive) else self._form(node)
        return ((number - 1,),), ((-number,),)

    def _under(self, fact: Alternatives, evaluate: Callable[[], Result]) -> tuple[Result, Alternatives]:
        """Evaluates something that is reached only if a fact holds. Also returns the facts that this finds."""
        before = self._now
        self._now = inside = before.assuming(fact)
        result = evaluate()
        found = tuple(row for new in self._now.facts[len(inside.facts) :] if len(new) == 1 for row in new[0])
        self._now = before
        return result, (found,)

    def _form(self, node: Expression) -> Linear:
        if not self._is_recording and node in self._forms:
            return self._forms[node]
        form = self._computed(node)
        if self._is_recording:
            if form.terms and (node.type in (INT, BOOL) or _is_a_sequence(node.type)):
                size = form if node.type in (INT, BOOL) else self._length(form)
                self._now = self._now.assuming((_within(size, self._ranges.of(node)),))
            self._at[node], self._forms[node] = self._now, form
        return form

    def _computed(self, node: Expression) -> Linear:
        match node:
            case tree.Literal(value=int(number)):
                return Linear({}, int(number))
            case tree.Local() if not holds(node.type, Mutable):
                is_steady = node.variable not in self._ranges.unsteady
                return (
                    self._now.values.get(node.variable, Linear.of(node.variable)) if is_steady else Linear.of(object())
                )
            case tree.Convert() if node.operand.type == BOOL and node.type == INT:
                return self._form(node.operand)
            case tree.Choice():
                paths = self._test(node.condition)
                branches = [
                    self._under(path, partial(self._form, one))
                    for path, one in zip(paths, (node.yes, node.no), strict=True)
                ]
                return self._one_of(
                    [(_both(path, found), form) for path, (form, found) in zip(paths, branches, strict=True)], node
                )
            case tree.Primitive() if node.type == BOOL:
                holding, failing = self._paths(node)
                return self._one_of([(holding, Linear({}, 1)), (failing, Linear())], node)
            case tree.Primitive() if node.type == INT:
                return self._arithmetic(node)
        return self._opaque(node)

    def _one_of(self, cases: list[tuple[Alternatives, Linear]], node: Expression) -> Linear:
        value = Linear.of(object())
        if node.type in (INT, BOOL):
            first, second = (_both(path, (equality(value, form),)) for path, form in cases)
            self._now = self._now.assuming(_either(first, second))
        return value

    def _arithmetic(self, node: tree.Primitive) -> Linear:
        if node.name not in (
            "add",
            "subtract",
            "negate",
            "multiply",
            "minimum",
            "maximum",
            "absolute",
            "floor_divide",
            "modulo",
            "length",
            "isqrt",
        ):
            return self._opaque(node)
        forms = list(map(self._form, node.operands))
        first, last = forms[0], forms[-1]
        atom = (node.name, *forms)
        value = Linear.of(atom)
        match node.name:
            case "length":
                return self._length(first)
            case "add" | "subtract" | "negate":
                return first + last if node.name == "add" else first - last if node.name == "subtract" else -first
            case "multiply" if not first.terms or not last.terms:
                return last * first.constant if last.terms else first * last.constant
            case "minimum" | "maximum" | "absolute":
                last, sign = -first if node.name == "absolute" else last, 1 if node.name == "minimum" else -1
                self._define(atom, (((first - value) * sign, (last - value) * sign),))
                return self._define(atom, (((value - first) * sign,), ((value - last) * sign,)))
            case "floor_divide" if not last.terms and last.constant > 0:
                return self._define(atom, ((first - value * last.constant, (value + 1) * last.constant - first - 1),))
            case "floor_divide":
                return self._define(
                    atom,
                    (
                        (-first - 1,),
                        (-last,),
                        (value, first - value, last - 2, first - value - 1),
                        (value, first - value, -last + 1),
                        (value, -value, -first),
                    ),
                )
            case "isqrt":
                return self._define(
                    atom, ((-first - 1,), (first, -first + 1, *equality(value, first)), (value - 1, first - value - 1))
                )
            case "modulo":
                return self._define(
                    atom, ((-last,), (value, last - value - 1, -first - 1), (value, last - value - 1, first - value))
                )
        return value

    def _opaque(self, node: Expression) -> Linear:
        """Returns an atom, which is the same wherever an operation has the same operands and they cannot change."""
        operands = expressions_of(node)
        forms = tuple(map(self._form, operands))
        if isinstance(node, tree.Literal):
            atom: Hashable = (node.value,)
            if node.type == STR:
                self._define(("length", atom), (equality(Linear.of(("length", atom)), Linear({}, len(node.value))),))
            return Linear.of(atom)
        if isinstance(node, tree.Call):
            return Linear.of((node.function, *forms) if node.function.is_cached else object())
        if isinstance(node, tree.Local) or is_primitive(
            node, "pop", "has_input", "list_of", "set_of", "new_dict", "new_cell"
        ):
            return Linear.of(object())
        atom = (
            node
            if isinstance(node, tree.Constant)
            else (getattr(node, "name", getattr(node, "index", None)), node.type, *forms)
        )
        if (
            is_primitive(node, "item")
            and (whole := next(iter(forms[0].terms))) in self._rectangular
            and _is_a_sequence(node.type)
        ):
            length = Linear.of(("length", atom))
            self._define(("length", atom), (equality(length, Linear.of(("length", ("row", whole)))),))
        return Linear.of(atom)

    def _length(self, whole: Linear) -> Linear:
        atom = ("length", next(iter(whole.terms)))
        return self._define(atom, ((Linear.of(atom),),))


def _is_a_sequence(kind: object) -> bool:
    return kind == STR or isinstance(kind, TupleOf)


def _unknown(variables: Iterable[Variable]) -> dict[Variable, Linear]:
    return {variable: Linear.of(object()) for variable in variables}


def _within(number: Linear, found: Range | None) -> tuple[Linear, ...]:
    rows = [(number - found.low, found.low), (-number + found.high, found.high)] if found else []
    return tuple(row for row, end in rows if abs(end) < 2**127)


def _both(first: Alternatives, second: Alternatives) -> Alternatives:
    if len(first) * len(second) > MOST_ALTERNATIVES:
        return min(first, second, key=len)
    return tuple((*one, *other) for one, other in product(first, second))


def _either(first: Alternatives, second: Alternatives) -> Alternatives:
    return (*first, *second) if len(first) + len(second) <= MOST_ALTERNATIVES else _ALWAYS
