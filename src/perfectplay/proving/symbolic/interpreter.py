"""The statements and the expressions of the typed program, on terms."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from perfectplay.ir.primitives import has_effects
from perfectplay.ir.tree import (
    Assign,
    Block,
    Break,
    Call,
    Choice,
    Constant,
    Continue,
    Convert,
    Do,
    Expression,
    Field,
    For,
    Function,
    If,
    Literal,
    Local,
    Primitive,
    Result,
    Return,
    Statement,
    While,
    Yield,
    walk,
)
from perfectplay.ir.types import BOOL, INT, IteratorOf, Mutable, Type, holds
from perfectplay.proving.smt.solver import Solver
from perfectplay.proving.smt.terms import FALSE, TRUE, Term, any_of, choice, variable
from perfectplay.proving.symbolic.conversion import converted, lifted
from perfectplay.proving.symbolic.loops import Loop
from perfectplay.proving.symbolic.paths import Fault, Paths
from perfectplay.proving.symbolic.primitives import applied
from perfectplay.proving.symbolic.values import Box, Carried, Lost, Reference, Unsupported, Value, boxes_in, plain

DEEPEST_CALL = 24
Typed = tuple[Value, Type]


class Run(NamedTuple):
    value: Value
    """None if every path meets a fault. A generator gives its Items."""
    faults: list[Fault]


def run(
    function: Function,
    arguments: Sequence[Typed],
    solver: Solver,
    hint: Term = TRUE,
    constants: Mapping[Constant, Typed] = {},
    is_loose: bool = False,
) -> Run:
    """With `is_loose`, a number or a truth that cannot be followed is a new variable, and no fault."""
    paths = Paths(solver, hint)
    interpreter = _Interpreter(paths, constants, is_loose)

    def whole() -> Value:
        pairs = zip(arguments, function.parameters, strict=True)
        value = interpreter.call(function, [converted(paths, *given, wanted.type) for given, wanted in pairs])
        return paths.read(value)

    ways = paths.followed(TRUE, whole)
    return Run(ways[0].value if ways else None, paths.faults)


class _Interpreter:
    """A generator is run to its end at once. That is the same as long as nothing changes what it holds."""

    def __init__(self, paths: Paths, constants: Mapping[Constant, Typed], is_loose: bool) -> None:
        self._paths, self._is_loose = paths, is_loose
        self._given = constants
        self._globals: dict[Constant, Value] = {}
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
                raise Carried
        self._yielded.append(paths.new(plain([]), is_iterator=True))
        try:
            self._body(function, arguments)
        finally:
            iterator = self._yielded.pop()
            for box in held:
                box.content = Lost() if box.is_iterator else box.content
        return iterator

    def _body(self, function: Function, arguments: list[Value]) -> Value:
        paths = self._paths
        callers, since = paths.variables, len(paths.jumps)
        paths.variables = dict(zip(function.parameters, arguments, strict=True))
        self._functions.append(function)
        try:
            at_the_end = paths.followed(TRUE, partial(self._statements, function.body))
            returned = [way._replace(variables={}) for way in (*paths.landed(since, Return), *at_the_end)]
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
            case Assign():
                value = self._value(node.value)
                paths.variables[node.variable] = value
            case Do():
                self._value(node.value)
            case If():
                branches = (partial(self._statements, body) for body in (node.yes, node.no))
                paths.either(self._value(node.condition), *branches)
            case While():
                Loop(paths, self._functions[-1], node, self._statements).while_true(lambda: self._value(node.condition))
            case For():
                self._for(node)
            case Yield():
                value = self._value(node.value)
                for box in boxes_in(value):
                    box.loans += 1
                paths.append(self._yielded[-1], value)
            case Return() | Result():
                paths.jump(type(node), self._value(node.value) if node.value else None)
            case _:
                assert isinstance(node, Break | Continue)
                paths.jump(type(node))

    def _for(self, node: For) -> None:
        """A generator that is made for this loop alone gives back what it holds."""
        before = len(self._lent)
        source = self._value(node.source)
        is_kept = any(isinstance(part, Assign) and part.is_effect for part in walk(node.source))
        is_own = isinstance(node.source, Call) and isinstance(node.source.type, IteratorOf) and not is_kept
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
        value = self._computed(node)
        if isinstance(value, Lost):
            raise Carried
        if value is None:
            raise Unsupported("a value that is not set")
        return value

    def _computed(self, node: Expression) -> Value:
        paths = self._paths
        match node:
            case Literal():
                return lifted(node.value, node.type)
            case Local():
                value = paths.variables.get(node.variable)
                return value if isinstance(value, Lost) else converted(paths, value, node.variable.type, node.type)
            case Constant() if node in self._given:
                return converted(paths, *self._given[node], node.type)
            case Constant():
                if node not in self._globals:
                    self._globals[node] = lifted(node.read(), node.type)
                return self._globals[node]
            case Field():
                return self._value(node.record).values[node.index]
            case Convert():
                return converted(paths, self._value(node.operand), node.operand.type, node.type)
            case Choice():
                yes, no = (partial(self._value, branch) for branch in (node.yes, node.no))
                return paths.either(self._value(node.condition), yes, no)
            case Call():
                return self.call(node.function, [self._value(operand) for operand in node.operands])
            case Primitive(name="and" | "or", operands=[first, second]):
                test, rest = self._value(first), partial(self._value, second)
                if node.name == "and":
                    return paths.either(test, rest, lambda: FALSE)
                return paths.either(test, lambda: TRUE, rest)
            case Primitive():
                return applied(paths, node, [self._value(operand) for operand in node.operands])
        assert isinstance(node, Block)
        since = len(paths.jumps)
        paths.followed(TRUE, partial(self._statements, node.body))
        return paths.join(paths.landed(since, Result), since)
