"""The conditions that a `valid` hook is made of, and how far through them a case gets."""

import ast
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from itertools import compress, count
from typing import Any, NamedTuple

from perfectplay.compiler.syntax.source import definition_of, function_from
from perfectplay.compiler.syntax.standalone import WithoutAnnotations
from perfectplay.model.faults import place
from perfectplay.model.rules import Case, Rules

LONGEST_TEXT = 120

_REACHED, _COUNTED = "__reached__", "__counted__"


class Refusal(NamedTuple):
    """Where `valid` stopped. A greater refusal has got further."""

    condition: int
    items: int
    """How many items the condition's loop had taken, or 0 if it has no loop."""


class Conditions:
    """Runs a copy of `valid` that reports each condition as it is reached, and counts the turns of its loops."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._hook = rules, rules.hooks["valid"]
        self._nodes: list[ast.expr | ast.stmt] = []
        self._reached, self._turns = 0, count(1)
        self._last: tuple[Case | None, Refusal | None] = None, None
        self._function: Callable[..., Any] = self._hook.function
        definition = definition_of(self._hook.definition)
        is_plain = self._hook.function is self._hook.definition and not self._hook.function.__closure__
        if isinstance(definition, ast.FunctionDef) and is_plain and not rules.global_state:
            copy = WithoutAnnotations().visit(deepcopy(definition))
            copy.body = self._marked_statements(copy.body)
            scope = {**self._hook.scope, _REACHED: self._reach, _COUNTED: self._counted}
            source = ast.unparse(ast.fix_missing_locations(copy))
            self._function = function_from(source, definition.name, "the conditions of valid", scope)

    def refusal(self, case: Case) -> Refusal | None:
        """Returns where `valid` stops on a case, or None if it takes it. An exception counts as a refusal."""
        if case is not self._last[0]:
            self._last = case, self._run(case)
        return self._last[1]

    def _run(self, case: Case) -> Refusal | None:
        self._reach(0)
        keywords = {name: case.get(name, 1) for name in self._hook.keywords}
        try:
            if self._function(*[case[name] for name in self._rules.inputs_of(self._hook)], **keywords):
                return None
        except Exception:
            pass
        return Refusal(self._reached, next(self._turns) - 1)

    def names_in(self, refusal: Refusal) -> set[str]:
        nodes = ast.walk(self._nodes[refusal.condition]) if self._nodes else ()
        return {node.id for node in nodes if isinstance(node, ast.Name)}

    def words(self, refusal: Refusal) -> str:
        """Names a condition for the user, with its line."""
        if not self._nodes:
            return f"valid ({self._hook.place})"
        node = self._nodes[refusal.condition]
        text = ast.unparse(node).partition("\n")[0].removesuffix(":")
        text = text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}..."
        return f"`{text}` in valid ({place(self._hook.file, node.lineno)})"

    def _reach(self, condition: int) -> bool:
        self._reached, self._turns = condition, count(1)
        return True

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        return compress(items, self._turns)  # Every count is true, so nothing is dropped.

    def _mark(self, node: ast.expr | ast.stmt) -> ast.expr:
        self._nodes.append(deepcopy(node))
        return ast.Call(ast.Name(_REACHED), [ast.Constant(len(self._nodes) - 1)], [])

    def _marked_statements(self, body: list[ast.stmt]) -> list[ast.stmt]:
        marked: list[ast.stmt] = []
        for node in body:
            if isinstance(node, ast.Return) and node.value and not isinstance(node.value, ast.Constant):
                node.value = self._marked(node.value)
            elif isinstance(node, ast.If):
                node.test = self._marked(node.test)
                node.body, node.orelse = self._marked_statements(node.body), self._marked_statements(node.orelse)
            elif isinstance(node, ast.For | ast.While | ast.Try):
                marked.append(ast.Expr(self._mark(node)))
                _count_turns(node)
            marked.append(node)
        return marked

    def _marked(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            return ast.BoolOp(ast.And(), list(map(self._marked, node.values)))
        mark = self._mark(node)
        _count_turns(node)
        return ast.BoolOp(ast.And(), [mark, node])


def _count_turns(node: ast.AST) -> None:
    """Makes the outermost loop in a condition count its turns."""
    loops = (part for part in ast.walk(node) if isinstance(part, ast.For | ast.comprehension))
    if loop := next(loops, None):
        loop.iter = ast.Call(ast.Name(_COUNTED), [loop.iter], [])


def words_for(rules: Rules, name: str) -> tuple[str, ...]:
    """Returns the texts that `valid` compares a string with, if it does nothing else with that string."""
    hook = rules.hooks["valid"]
    inputs = rules.inputs_of(hook)
    own_name = list(hook.parameters)[inputs.index(name)] if name in inputs else name
    definition = definition_of(hook.definition)
    nodes = list(ast.walk(definition)) if definition else []
    words: list[Any] = []
    uses = sum(isinstance(node, ast.Name) and node.id == own_name for node in nodes)
    for node in nodes:
        match node:
            case ast.Compare(ast.Name(found), [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as sign], [other]) if (
                found == own_name
            ):
                uses -= 1
                value = hook.scope.get(other.id) if isinstance(other, ast.Name) else _literal(other)
                is_one = isinstance(sign, ast.Eq | ast.NotEq)
                words += [value] if is_one else sorted(value, key=str) if isinstance(value, Iterable) else [None]
    are_all_texts = not uses and all(isinstance(word, str) and word for word in words)
    return tuple(dict.fromkeys(words)) if are_all_texts else ()


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None
