"""The statements and the expressions of the typed program, on terms."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from perfectplay.compiler import tree
from perfectplay.compiler.primitives import has_effects
from perfectplay.compiler.tree import Expression, Function, Statement, walk
from perfectplay.compiler.types import BOOL, INT, IteratorOf, Mutable, Type, holds
from perfectplay.proving.smt.solver import SmtSolver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, any_of, choice, variable
from perfectplay.proving.symbolic.conversion import converted, lifted
from perfectplay.proving.symbolic.loops import Loop
from perfectplay.proving.symbolic.paths import Paths, SymbolicFault
from perfectplay.proving.symbolic.primitives import applied
from perfectplay.proving.symbolic.values import (
    Box,
    LoopCarried,
    Poison,
    Reference,
    Unsupported,
    Value,
    boxes_in,
    defined,
    plain,
)

DEEPEST_CALL = 24
Typed = tuple[Value, Type]


class SymbolicResult(NamedTuple):
    value: Value
    """The result, or None if every path meets a fault. A generator gives its Items."""
    faults: list[SymbolicFault]


def run(
    function: Function,
    arguments: Sequence[Typed],
    solver: SmtSolver,
    hint: Term = TRUE,
    constants: Mapping[tree.Constant, Typed] = {},
    is_loose: bool = False,
) -> SymbolicResult:
    """Runs a function on terms. With `is_loose`, a value that cannot be followed is a new variable, and no fault."""
    paths = Paths(solver, hint)
    interpreter = _Interpreter(paths, constants, is_loose)

    def whole() -> Value:
        pairs = zip(arguments, function.parameters, strict=True)
        value = interpreter.call(function, [converted(paths, *given, wanted.type) for given, wanted in pairs])
        return paths.read(value)

    ways = paths.followed(TRUE, whole)
    return SymbolicResult(ways[0].value if ways else None, paths.faults)


class _Interpreter:
    """Runs the typed program on terms. A generator is run to its end at once, so what it holds must not change."""

    def __init__(self, paths: Paths, constants: Mapping[tree.Constant, Typed], is_loose: bool) -> None:
        self._paths, self._is_loose = paths, is_loose
        self._given = constants
        self._globals: dict[tree.Constant, Value] = {}
        self._functions: list[Function] = []
        self._yielded: list[Reference] = []
        self._lent: list[Box] = []

    def call(self, function: Function, arguments: list[Value]) -> Value:
        paths = self._paths
        if len(self._functions) > DEEPEST_CALL or (function in self._functions and not paths.may(TRUE)):
            raise Unsupported(f"calls that go deeper than {DEEPEST_CALL}")
        if function.is_cached and holds(function.result.type, Mutable):
            raise Unsupported("a cache of lists")
        if not function.is_generator:
            return self._body(function, arguments)
        held = list(dict.fromkeys(boxes_in(tuple(arguments))))
        for box in held:
            if not box.is_iterator:
                box.loans += 1
                self._lent.append(box)
            elif paths.regions and box.born < paths.regions[-1].born:
                raise LoopCarried
        self._yielded.append(paths.new(plain([]), is_iterator=True))
        try:
            self._body(function, arguments)
        finally:
            iterator = self._yielded.pop()
            for box in held:
                box.content = Poison() if box.is_iterator else box.content
        return iterator

    def _body(self, function: Function, arguments: list[Value]) -> Value:
        paths = self._paths
        callers, since = paths.variables, len(paths.jumps)
        paths.variables = dict(zip(function.parameters, arguments, strict=True))
        self._functions.append(function)
        try:
            at_the_end = paths.followed(TRUE, partial(self._statements, function.body))
            returned = [way._replace(variables={}) for way in (*paths.landed(since, tree.Return), *at_the_end)]
            return paths.join(returned, since)
        finally:
            self._functions.pop()
            paths.variables = callers

    def _statements(self, body: Sequence[Statement]) -> None:
        self._paths.solver.require_time()
        for node in body:
            self._paths.place = node.place or self._paths.place
            self._statement(node)

    def _statement(self, node: Statement) -> None:
        paths = self._paths
        match node:
            case tree.Assign():
                value = self._value(node.value)
                paths.variables[node.variable] = value
            case tree.Do():
                self._value(node.value)
            case tree.If():
                branches = (partial(self._statements, body) for body in (node.yes, node.no))
                paths.either(self._value(node.condition), *branches)
            case tree.While():
                Loop(paths, self._functions[-1], node, self._statements).while_true(lambda: self._value(node.condition))
            case tree.For():
                self._for(node)
            case tree.Yield():
                value = self._value(node.value)
                for box in boxes_in(value):
                    box.loans += 1
                paths.append(self._yielded[-1], value)
            case tree.Return() | tree.Result():
                paths.jump(type(node), self._value(node.value) if node.value else None)
            case _:
                assert isinstance(node, tree.Break | tree.Continue)
                paths.jump(type(node))

    def _for(self, node: tree.For) -> None:
        """Runs a loop. A generator that is made for this loop alone then gives back the lists that it has borrowed."""
        before = len(self._lent)
        source = self._value(node.source)
        is_kept = any(isinstance(part, tree.Assign) and part.is_effect for part in walk(node.source))
        is_own = isinstance(node.source, tree.Call) and isinstance(node.source.type, IteratorOf) and not is_kept
        lent, self._lent[before:] = self._lent[before:], []
        try:
            Loop(self._paths, self._functions[-1], node, self._statements).over(source)
        finally:
            for box in lent if is_own else ():
                box.loans -= 1

    def _value(self, node: Expression) -> Value:
        paths = self._paths
        if not (self._is_loose and node.type in (BOOL, INT)) or paths.regions or has_effects(node):
            return self._exact(node)
        before, jumps = len(paths.faults), len(paths.jumps)
        ways = paths.followed(TRUE, partial(self._exact, node))
        unfollowed = [fault.condition for fault in paths.faults[before:] if not fault.is_an_exception]
        paths.faults[before:] = [fault for fault in paths.faults[before:] if fault.is_an_exception]
        unknown = variable("unknown", is_truth=node.type == BOOL)
        return choice(any_of(*unfollowed), unknown, paths.join(ways, jumps)) if ways else unknown

    def _exact(self, node: Expression) -> Value:
        return defined(self._computed(node))

    def _computed(self, node: Expression) -> Value:
        paths = self._paths
        match node:
            case tree.Literal():
                return lifted(node.value, node.type)
            case tree.Local():
                value = paths.variables.get(node.variable)
                return value if isinstance(value, Poison) else converted(paths, value, node.variable.type, node.type)
            case tree.Constant() if node in self._given:
                return converted(paths, *self._given[node], node.type)
            case tree.Constant():
                if node not in self._globals:
                    self._globals[node] = lifted(node.read(), node.type)
                return self._globals[node]
            case tree.Field():
                return self._value(node.record).values[node.index]
            case tree.Convert():
                return converted(paths, self._value(node.operand), node.operand.type, node.type)
            case tree.Choice():
                yes, no = (partial(self._value, branch) for branch in (node.yes, node.no))
                return paths.either(self._value(node.condition), yes, no)
            case tree.Call():
                return self.call(node.function, [self._value(operand) for operand in node.operands])
            case tree.Primitive(name="and" | "or", operands=[first, second]):
                test, rest = self._value(first), partial(self._value, second)
                if node.name == "and":
                    return paths.either(test, rest, lambda: FALSE)
                return paths.either(test, lambda: TRUE, rest)
            case tree.Primitive():
                return applied(paths, node, [self._value(operand) for operand in node.operands])
        assert isinstance(node, tree.Block)
        since = len(paths.jumps)
        paths.followed(TRUE, partial(self._statements, node.body))
        return paths.join(paths.landed(since, tree.Result), since)
