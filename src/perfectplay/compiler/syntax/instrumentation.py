"""Probes in the user's functions: calls that report which way each comparison goes, and change nothing else.

    if take <= n:                   if __condition__(0, take <= n):
        yield min(n - take, 9)          yield __extreme__(1, min, n - take, 9)

The same trees are run by Python and translated to the typed program, so both engines record alike.
"""

import ast
import copy
import re
from collections.abc import Callable
from enum import Enum, auto
from types import FunctionType
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.source import Definition
from perfectplay.model.faults import place
from perfectplay.model.recorder import MOST_PROBES, Recorder

CONDITION, EXTREME, VALUE, OPERAND, STEP, COUNTED = (
    f"__{name}__" for name in ("condition", "extreme", "value", "operand", "step", "counted")
)
_TRUTH_FUNCTIONS = {"any", "all", "bool"}
_FILTERS = {"filter", "filterfalse", "takewhile", "dropwhile"}
_COMBINATORIAL = {"permutations", "combinations", "combinations_with_replacement", "product"}
_WITHOUT_EFFECTS = {"len", "abs", "int", "ord"}
_STEP_FUNCTIONS = {"min", "max", "divmod", "get"}
_QUOTIENTS = ast.FloorDiv, ast.RShift, ast.BitAnd
_SHOWN_LENGTH = 60
_LIBRARY = "perfectplay.games._"
"""The modules that the built-in games share. Like Python's own, they read text and have tests of their own."""


class ProbeKind(Enum):
    CONDITION = auto()
    """A comparison, or anything else that is tested for truth."""
    EXTREME = auto()
    ENTRY = auto()
    """The body of a loop, of an `except` or of a `case`."""
    STEP_FUNCTION = auto()
    """A quotient, a `get` or the `min` of a list, each of which can do the work of a comparison."""
    VALUE = auto()
    """An operation that is no test. It is no gap merely for never having varied."""


class Probe(NamedTuple):
    number: int
    kind: ProbeKind
    place: str
    text: str

    @property
    def outcomes(self) -> tuple[int, ...]:
        """The outcomes of this probe that tests should see."""
        first = 2 * self.number
        return (first, first + 1) if self.kind in (ProbeKind.CONDITION, ProbeKind.EXTREME) else (first + 1,)


class Probes:
    """The probes of one game, numbered as they are met. They keep their numbers in each copy of its functions."""

    def __init__(self, may_catch: bool = True) -> None:
        self.may_catch = may_catch
        """Whether the code may catch an exception. If not, what only leads to one decides no answer."""
        self.all: list[Probe] = []
        self._by_position: dict[tuple[Any, ...], Probe] = {}

    def at(self, file: str, node: ast.AST, kind: ProbeKind) -> Probe | None:
        """Returns the probe for a node, or None once there are too many."""
        ends = (getattr(node, name, None) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset"))
        text = ast.unparse(node).partition("\n")[0].removesuffix(":")
        key = file, kind, text, *ends
        if key not in self._by_position and len(self.all) < MOST_PROBES:
            text = text if len(text) <= _SHOWN_LENGTH else f"{text[: _SHOWN_LENGTH - 3]}..."
            self.all.append(Probe(len(self.all), kind, place(file, getattr(node, "lineno", None)), text))
            self._by_position[key] = self.all[-1]
        return self._by_position.get(key)


def probe_names(recorder: Recorder) -> dict[str, Any]:
    return {CONDITION: recorder.condition, EXTREME: recorder.extreme, VALUE: recorder.value}


class Instrumenter(ast.NodeTransformer):
    """Adds the probes that are wanted. With `traces`, it also reports operands and counts the steps of loops."""

    def __init__(
        self, probes: Probes, recorder: Recorder, is_wanted: Callable[[Probe], bool], traces: bool = False
    ) -> None:
        self._probes, self._recorder, self._is_wanted, self._traces = probes, recorder, is_wanted, traces
        self._file = ""
        self._shadowed: set[str] = set()
        self._variables: set[str] = set()

    def __call__(self, tree: Definition, function: FunctionType) -> Definition:
        if (function.__module__ or "").startswith(_LIBRARY):
            return tree
        self._file = function.__code__.co_filename
        self._variables = {
            node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        self._shadowed = {*function.__globals__, *function.__code__.co_freevars, *self._variables, *arguments}
        changed: Definition = self.visit(tree)
        return changed

    # Statements.

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.body = [*self._step(), *self._body(node.body)]
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        node.body = self.visit(node.body)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        only_raises = isinstance(node.body[0], ast.Raise) and not self._probes.may_catch
        node.test = node.test if only_raises else self._tested(node.test)
        node.body, node.orelse = self._body(node.body), self._body(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        node.test = self._tested(node.test)
        node.body, node.orelse = [*self._step(), *self._body(node.body)], self._body(node.orelse)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        entry = [*map(ast.Expr, self._entry(node)), *self._step()]
        self.generic_visit(node)
        node.body = [*entry, *node.body]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        entry = [] if isinstance(node.body[0], ast.Raise) else self._entry(node)
        node.body = [*map(ast.Expr, entry), *self._body(node.body)]
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        entry = [] if isinstance(node.body[0], ast.Raise) else self._entry(node.pattern)
        node.guard = node.guard and self._tested(node.guard)
        node.body = [*map(ast.Expr, entry), *self._body(node.body)]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.test = self._tested(node.test) if self._probes.may_catch else node.test
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        is_watched = isinstance(node.op, _QUOTIENTS) and isinstance(node.target, ast.Name)
        probe = self._probe(node, ProbeKind.STEP_FUNCTION) if is_watched else None
        result = ast.copy_location(ast.Name(ast.unparse(node.target), ast.Load()), node)
        self.generic_visit(node)
        return [node, ast.copy_location(ast.Expr(self._valued(probe, result)), node)] if probe else [node]

    # Expressions.

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        entry = self._entry(node.iter)
        node.iter = self.visit(node.iter)
        node.ifs = [*entry, *(step.value for step in self._step()), *map(self._tested, node.ifs)]
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        node.test = node.test if _is_a_change_of_view(node) else self._tested(node.test)
        node.body, node.orelse = self.visit(node.body), self.visit(node.orelse)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        node.values = [*map(self._tested, node.values[:-1]), self.visit(node.values[-1])]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        node.operand = self._tested(node.operand) if isinstance(node.op, ast.Not) else self.visit(node.operand)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) > 1 and all(map(_may_be_repeated, node.comparators[:-1])):
            links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
            parts = (ast.Compare(copy.deepcopy(left), [sign], [copy.deepcopy(right)]) for left, sign, right in links)
            tests = [self.visit(ast.copy_location(part, node)) for part in parts]
            return ast.copy_location(ast.BoolOp(ast.And(), tests), node)
        probe = self._probe(node, ProbeKind.CONDITION)
        self.generic_visit(node)
        node.left, node.comparators[0] = self._operands(probe, node.left, node.comparators[0])
        return _probed(CONDITION, probe, node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_quotient = isinstance(node.op, _QUOTIENTS)
        probe = self._probe(node, ProbeKind.STEP_FUNCTION if is_quotient else ProbeKind.VALUE)
        self.generic_visit(node)
        if isinstance(node.op, ast.FloorDiv):
            node.left, node.right = self._operands(probe, node.left, node.right)
        return self._valued(probe, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        probe = self._probe(node, ProbeKind.VALUE) if isinstance(node.ctx, ast.Load) else None
        self.generic_visit(node)
        return self._valued(probe, node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = ast.unparse(node.func).rpartition(".")[2]
        is_built_in = isinstance(node.func, ast.Name) and name not in self._shadowed
        if name == "Move":  # Its name is only shown.
            node.args[:2] = map(self.visit, node.args[:2])
            node.args[3:] = map(self.visit, node.args[3:])
            node.keywords = [word if word.arg == "name" else self.visit(word) for word in node.keywords]
            return node
        if is_built_in and name in ("min", "max") and (values := _listed_values(node)):
            return self._extreme(node, values)
        if is_built_in and name in ("print", "super"):
            return node
        is_a_truth = is_built_in and name in _TRUTH_FUNCTIONS
        kind = (
            ProbeKind.CONDITION
            if is_a_truth
            else ProbeKind.STEP_FUNCTION
            if name in _STEP_FUNCTIONS
            else ProbeKind.VALUE
        )
        probe = self._probe(node, kind)
        is_a_filter = name in _FILTERS and _has_plain_arguments(node, 2) and self._may_wrap(node.args[0])
        test = self._probe(node, ProbeKind.CONDITION) if is_a_filter else None
        self.generic_visit(node)
        if test:
            node.args[0] = _probed_predicate(test, node.args[0])
        if self._traces and name in _COMBINATORIAL:
            return _call(COUNTED, node)
        return _probed(CONDITION, probe, node) if is_a_truth else self._valued(probe, node)

    # Probes.

    def _probe(self, node: ast.AST, kind: ProbeKind) -> Probe | None:
        is_constant = kind is not ProbeKind.ENTRY and not any(isinstance(part, ast.Name) for part in ast.walk(node))
        probe = None if is_constant else self._probes.at(self._file, node, kind)
        return probe if probe and self._is_wanted(probe) else None

    def _tested(self, node: ast.expr) -> ast.expr:
        """Instruments an expression whose truth is asked for."""
        if isinstance(node, ast.BoolOp):
            node.values = list(map(self._tested, node.values))
            return node
        calls_a_truth = isinstance(node, ast.Call) and ast.unparse(node.func) in _TRUTH_FUNCTIONS
        has_its_own = isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not) or calls_a_truth
        probe = None if has_its_own else self._probe(node, ProbeKind.CONDITION)
        return _probed(CONDITION, probe, self.visit(node))

    def _may_wrap(self, predicate: ast.expr) -> bool:
        """Whether a predicate may be wrapped. It is then looked up for each item, so it must not be able to change."""
        owner = predicate.value if isinstance(predicate, ast.Attribute) else predicate
        is_fixed = isinstance(owner, ast.Name) and owner.id not in self._variables
        return is_fixed or isinstance(predicate, ast.Lambda | ast.Constant)

    def _body(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block = ast.Module(statements, [])
        self.generic_visit(block)
        return block.body

    def _entry(self, node: ast.AST) -> list[ast.expr]:
        probe = self._probe(node, ProbeKind.ENTRY)
        return [_probed(CONDITION, probe, ast.copy_location(ast.Constant(True), node))] if probe else []

    def _extreme(self, node: ast.Call, values: list[ast.expr]) -> ast.expr:
        written = (ast.Call(node.func, values[:count], []) for count in range(2, len(values) + 1))
        probes = [self._probe(ast.copy_location(part, node), ProbeKind.EXTREME) for part in written]
        result: ast.expr
        result, *others = map(self.visit, values)
        for probe, other in zip(probes, others, strict=True):
            arguments = [copy.copy(node.func), result, other]
            call = _call(EXTREME, ast.Constant(probe.number), *arguments) if probe else None
            result = ast.copy_location(call or ast.Call(arguments[0], arguments[1:], []), node)
        return ast.copy_location(result, node)

    def _valued(self, probe: Probe | None, node: ast.expr) -> ast.expr:
        first = self._recorder.first_values.get(probe.number) if probe else None
        return _probed(VALUE, probe, node, ast.Constant(first if isinstance(first, int) else None))

    def _operands(self, probe: Probe | None, left: ast.expr, right: ast.expr) -> tuple[ast.expr, ast.expr]:
        wanted = probe if self._traces else None
        return _probed(OPERAND, wanted, left, ast.Constant(0)), _probed(OPERAND, wanted, right, ast.Constant(1))

    def _step(self) -> list[ast.Expr]:
        return [ast.Expr(_call(STEP))] if self._traces else []


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _probed(name: str, probe: Probe | None, node: ast.expr, *more: ast.expr) -> ast.expr:
    return ast.copy_location(_call(name, ast.Constant(probe.number), node, *more), node) if probe else node


def _probed_predicate(probe: Probe, predicate: ast.expr) -> ast.expr:
    if isinstance(predicate, ast.Lambda):
        predicate.body = _probed(CONDITION, probe, predicate.body)
        return predicate
    function = ast.parse("lambda __item__: __item__", mode="eval").body
    assert isinstance(function, ast.Lambda)
    for node in ast.walk(function):
        ast.copy_location(node, predicate)
    is_none = isinstance(predicate, ast.Constant)
    function.body = _probed(CONDITION, probe, function.body if is_none else ast.Call(predicate, [function.body], []))
    return function


def _is_a_change_of_view(node: ast.IfExp) -> bool:
    """Whether a choice only gives one result as each player sees it, such as "win" or "loss"."""
    if not re.fullmatch(r"player [=!]= [12]", ast.unparse(node.test)):
        return False
    for one, other in ((node.body, node.orelse), (node.orelse, node.body)):
        if (ast.unparse(one), ast.unparse(other)) == ("'win'", "'loss'"):
            return True
        if isinstance(other, ast.UnaryOp) and isinstance(other.op, ast.USub):
            return ast.dump(one) == ast.dump(other.operand)
    return False


def _has_plain_arguments(node: ast.Call, least: int) -> bool:
    return len(node.args) >= least and not node.keywords and not any(isinstance(one, ast.Starred) for one in node.args)


def _listed_values(node: ast.Call) -> list[ast.expr]:
    """What a `min` or a `max` chooses among, if the call spells out two or more and has no key."""
    if len(node.args) == 1 and isinstance(node.args[0], ast.Tuple | ast.List):
        node = ast.Call(node.func, node.args[0].elts, node.keywords)
    return node.args if _has_plain_arguments(node, 2) else []


def _may_be_repeated(node: ast.expr) -> bool:
    """Whether evaluating a node twice is the same as evaluating it once."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    binds = any(isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom) for part in ast.walk(node))
    return not binds and all(ast.unparse(call.func) in _WITHOUT_EFFECTS for call in calls)
