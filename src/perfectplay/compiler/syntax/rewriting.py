"""Copies of the user's functions, compiled from changed syntax trees. The originals stay as they are."""

import __future__

import ast
import copy
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from perfectplay.compiler.syntax.call_graph import functions_in, is_users, outside_values
from perfectplay.compiler.syntax.source import (
    INTERRUPTIONS,
    REWRITTEN,
    Definition,
    definitions_of,
    letting_through,
    reassigned_names,
)
from perfectplay.model.rules import Rules
from perfectplay.model.watchdog import Interrupted

CACHE_WRAPPER: Any = type(functools.cache(len))
Change = Callable[[Definition, FunctionType], Definition]
"""A function that changes a syntax tree. It gets a tree of its own, and the function that this defines."""


class Rewriting:
    """Makes changed copies of functions. A copy has its original's globals, but calls the other copies.

    `names` are what the changed trees may use besides. `passed` are more exceptions that no `except` may catch.
    """

    def __init__(self, change: Change, names: Mapping[str, Any], passed: tuple[type[BaseException], ...] = ()) -> None:
        self._change = change
        self._names = {**names, INTERRUPTIONS: (Interrupted, KeyboardInterrupt, *passed)}
        self._copies: dict[int, tuple[Any, Any]] = {}
        self._members: list[tuple[Any, str, Any, Any]] = []
        self.originals: dict[FunctionType, FunctionType] = {}
        """The original of each function that was copied, by its copy."""

    def rules(self, rules: Rules, names: tuple[str, ...], hits: bytearray | None = None) -> Rules:
        """Returns the rules with changed copies of these hooks."""
        chosen = (hook for name, hook in rules.hooks.items() if name in names)
        copies = {hook.name: replace(hook, function=self.copy_of(hook.function)) for hook in chosen}
        rules.caches.add(made for _, made in self._copies.values() if isinstance(made, CACHE_WRAPPER))
        return rules.with_hooks({**rules.hooks, **copies}, hits)

    def copy_of(self, value: Any) -> Any:
        """Returns the changed copy of a user's function, or the value itself if it is none or has no source."""
        if id(value) not in self._copies:
            self._copies[id(value)] = value, value
            self._copy(value)
        return self._copies[id(value)][1]

    def leave(self, values: Iterable[Any]) -> None:
        """Keeps some functions from being changed."""
        self._copies |= {id(value): (value, value) for value in values}

    def compile_again(self) -> None:
        """Make the copies follow a change that now gives other trees."""
        for function, original in self.originals.items():
            REWRITTEN[function] = tree = self._changed(original)
            function.__code__ = _compiled(tree, original, function.__code__.co_freevars)

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Puts the copies into the user's classes and modules, which cannot be copied, while this lasts."""
        before = [vars(owner)[name] for owner, name, _, _ in self._members]
        try:
            for owner, name, _, function in self._members:
                setattr(owner, name, function)
            yield
        finally:
            for (owner, name, _, _), function in zip(self._members, before, strict=True):
                setattr(owner, name, function)

    def _copy(self, value: Any) -> None:
        if isinstance(value, FunctionType):
            if is_users(value) and len(definitions_of(value)) == 1:
                self._copy_function(value)
        elif isinstance(value, CACHE_WRAPPER) and isinstance(value.__wrapped__, FunctionType):
            cache = functools.lru_cache(**value.cache_parameters())
            if is_users(value) and len(definitions_of(value.__wrapped__)) == 1:
                self._copy_function(value.__wrapped__, (value, cache))
        elif isinstance(value, ModuleType | type) and is_users(value):
            for name, member in list(vars(value).items()):
                if _is_copied(member) and self.copy_of(member) is not member:
                    self._members.append((value, name, member, self.copy_of(member)))
        elif isinstance(value, functools.partial):
            function, given = self.copy_of(value.func), self.copy_of(value.args)
            self._copies[id(value)] = value, functools.partial(function, *given, **self.copy_of(value.keywords))
        elif _is_a_table_of_functions(value):
            items = (
                {key: self.copy_of(one) for key, one in value.items()}
                if type(value) is dict
                else map(self.copy_of, value)
            )
            self._copies[id(value)] = value, type(value)(items)
        elif is_users(type(value)):
            self.copy_of(type(value))

    def _copy_function(self, original: FunctionType, cached: tuple[Any, Callable[..., Any]] | None = None) -> None:
        """Copies a function. `cached` is its cache wrapper, and the decorator that makes one like it."""
        outside, own_code = outside_values(original), original.__code__
        cells = dict(zip(own_code.co_freevars, original.__closure__ or (), strict=True))
        called = {name for name, value in outside.items() if _is_copied(value)} - reassigned_names(original)
        cells |= {name: CellType() for name in called} | {name: CellType(one) for name, one in self._names.items()}
        if _has_private_names(own_code):
            return
        tree = self._changed(original)
        code = _compiled(tree, original, tuple(cells))
        closure = tuple(cells[name] for name in code.co_freevars)
        function = FunctionType(code, original.__globals__, original.__name__, None, closure)
        function.__module__ = original.__module__
        function.__dict__, REWRITTEN[function] = vars(original), tree  # Rules may keep a value on a function.
        self.originals[function] = original
        self._copies[id(original)] = original, function
        if cached:
            self._copies[id(cached[0])] = cached[0], cached[1](function)
        function.__defaults__, function.__kwdefaults__ = map(
            self.copy_of, (original.__defaults__, original.__kwdefaults__)
        )
        for name, value in outside.items():
            made = self.copy_of(value)
            if name in called:
                cells[name].cell_contents = made

    def _changed(self, original: FunctionType) -> Definition:
        [definition] = definitions_of(original)
        return ast.fix_missing_locations(self._change(copy.deepcopy(definition), original))


def _is_copied(value: Any) -> bool:
    return isinstance(value, (FunctionType, CACHE_WRAPPER, functools.partial)) or _is_a_table_of_functions(value)


def _is_a_table_of_functions(value: Any) -> bool:
    return not callable(value) and any(
        _is_copied(one) and is_users(getattr(one, "func", one)) for one in functions_in(value)
    )


def _compiled(tree: Definition, original: FunctionType, free: tuple[str, ...]) -> CodeType:
    """Compiles a tree with all the free names, used or not, so that other code can later take its place."""
    tree = letting_through(copy.deepcopy(tree))
    declared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    mentioned = ast.Tuple([ast.Name(name, ast.Load()) for name in free if name not in declared], ast.Load())
    if isinstance(tree, ast.Lambda):
        tree.body = ast.IfExp(ast.Constant(False), mentioned, tree.body)
    else:
        vars(tree).update(decorator_list=[], type_params=[])
        tree.body.append(ast.If(ast.Constant(False), [ast.Expr(mentioned)], []))
    module = ast.parse(f"def outer({', '.join(free)}): pass")
    assert isinstance(module.body[0], ast.FunctionDef)
    if isinstance(tree, ast.Lambda):
        module.body[0].body = [ast.Expr(tree)]
    else:  # A method called `min` may call the built-in one.
        module.body[0].body = [tree] if tree.name in free else [ast.Global([tree.name]), tree]
    file, flags = original.__code__.co_filename, __future__.annotations.compiler_flag
    code: CodeType = compile(ast.fix_missing_locations(module), file, "exec", flags, dont_inherit=True)
    for _ in ("outer", "the function"):
        code = [one for one in code.co_consts if isinstance(one, CodeType)][-1]
    return code


def _has_private_names(code: CodeType) -> bool:
    """Whether code uses `__name` in a class, which Python would not rename in a copy made outside it."""
    owner = code.co_qualname.rpartition(".")[0].rpartition(".")[2].lstrip("_")
    return any(name.startswith(f"_{owner}__") for name in code.co_names)
