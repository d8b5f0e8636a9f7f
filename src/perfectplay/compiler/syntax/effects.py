"""What the hooks may do besides returning a value: swallow an exception, or leave something in a global."""

import ast
import dis
import sys
from collections.abc import Collection, Iterable, Mapping
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

from perfectplay.compiler.syntax.call_graph import (
    CHANGING_METHODS,
    code_of,
    defaults_of,
    is_users,
    outside_values,
    reachable,
)
from perfectplay.compiler.syntax.source import definition_of
from perfectplay.model.global_state import GlobalState, Memos
from perfectplay.model.hook import Hook

_HANDLER = dis.opmap["PUSH_EXC_INFO"]
_OPAQUE_NAMES = {"globals", "vars", "exec", "eval", "environ", "import_module", "__import__", "modules"}
_MOST_NAMES = 100
_CONSTANT_TYPES = (int, float, str, bytes, range, type(None))


def handles_exceptions(hooks: Iterable[Hook]) -> bool:
    """Whether the hooks have a `try` or a `with`, which could swallow the interruption of a search."""
    return any(_HANDLER in code.co_code[::2] for function in reachable(hooks) for code in code_of(function))


def names_a_winner(outcome: Hook) -> bool:
    """Whether "P1", "P2" or their first letter stands in the function or in anything that it uses."""
    return _mentions(outcome, ("P1", "P2", "P", "P%d", "P{}"))


def may_return_a_draw(outcome: Hook) -> bool:
    return _mentions(outcome, ("draw",))


def attributes_read_by(hook: Hook) -> frozenset[str]:
    """Returns the names of the attributes that a hook, or anything that it uses, reads."""
    steps = (
        step for function in reachable([hook]) for code in code_of(function) for step in dis.get_instructions(code)
    )
    return frozenset(step.argval for step in steps if step.opname == "LOAD_ATTR")


def _mentions(hook: Hook, texts: Collection[str]) -> bool:
    things: list[Any] = []
    for function in reachable([hook]):
        things += [constant for code in code_of(function) for constant in code.co_consts]
        things += outside_values(function).values()
    for thing in things:
        if isinstance(thing, str) and thing in texts:
            return True
        if isinstance(thing, tuple | list | frozenset | dict) and len(thing) <= _MOST_NAMES:
            things += [item for item in (thing.values() if isinstance(thing, dict) else thing) if isinstance(item, str)]
    return False


def global_state_of(hooks: Mapping[str, Hook]) -> GlobalState | None:
    """Returns a watch on whatever `start` and `valid` could change outside themselves, if there is anything."""
    starters = [hooks[name] for name in ("start", "valid") if name in hooks]
    writers = list(filter(_can_leave_something, reachable(starters)))
    if not writers:
        return None

    is_opaque = any(map(_is_opaque, writers))

    def snapshot() -> object:
        import pickle

        if is_opaque:
            return object()
        try:
            return pickle.dumps([_data(_kept_by(writer)) for writer in writers])
        except Exception:  # What cannot be copied counts as changed each time.
            return object()

    return GlobalState(snapshot)


def caches_of(hooks: Collection[Hook]) -> list[Any]:
    values = [hook.function for hook in hooks]
    values += [value for function in reachable(hooks) for value in outside_values(function).values()]
    return [value for value in values if hasattr(value, "cache_clear")]


def memos_of(hooks: Iterable[Hook]) -> Memos | None:
    """Returns the globals and the defaults that these hooks may change, if there are any."""
    tables: dict[int, Any] = {}
    variables = []
    for function in reachable(hooks):
        kept = outside_values(function) | defaults_of(function) | vars(function)
        containers = {name: value for name, value in kept.items() if isinstance(value, dict | list | set)}
        written = _written_names(function) if containers else set()
        tables |= {id(value): value for name, value in containers.items() if name in written or not value}
        steps = (step for code in code_of(function) for step in dis.get_instructions(code))
        stored = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        variables += [(function.__globals__, name) for name in stored & function.__globals__.keys()]
    return Memos(list(tables.values()), variables) if tables or variables else None


def _written_names(function: FunctionType) -> set[str]:
    """Returns the names whose items a function sets, or on which it calls a method that changes them."""
    names = set()
    for node in ast.walk(definition_of(function) or ast.Pass()):
        is_stored = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
        if is_stored or (isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            names.add(getattr(node, "id", ""))
    return names


def _is_opaque(function: FunctionType) -> bool:
    """Whether a function can write where no name shows it, as in a module that it imports when it runs."""
    steps = [step for code in code_of(function) for step in dis.get_instructions(code)]
    imports = {step.argval.partition(".")[0] for step in steps if step.opname == "IMPORT_NAME"}
    names = {name for code in code_of(function) for name in code.co_names}
    return bool(names & _OPAQUE_NAMES or imports - sys.stdlib_module_names)


def _kept_by(function: FunctionType) -> dict[str, Any]:
    """What outlasts a call: globals, enclosing variables and defaults."""
    return outside_values(function) | {
        "its defaults": (function.__defaults__, *(function.__kwdefaults__ or {}).values())
    }


def _can_leave_something(function: FunctionType) -> bool:
    free = function.__code__.co_freevars
    for code in code_of(function):
        for step in dis.get_instructions(code):
            if step.opname in ("STORE_GLOBAL", "STORE_ATTR") or (step.opname == "STORE_DEREF" and step.argval in free):
                return True
    return _is_opaque(function) or any(map(_is_mutable, _kept_by(function).values()))


def _is_mutable(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return any(map(_is_mutable, value))
    if isinstance(value, ModuleType | type):
        return is_users(value)
    if isinstance(value, BuiltinMethodType | MethodType):  # Such as `keep = held.append`.
        return _is_mutable(value.__self__)
    return not isinstance(value, _CONSTANT_TYPES) and not callable(value)


def _data(values: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    """Makes values fit to be pickled. The user's modules, classes and functions stand as their attributes."""
    data = {}
    for name, value in values.items():
        if name.startswith("__"):
            continue
        if (callable(value) or isinstance(value, ModuleType)) and is_users(value):
            inside = {**getattr(value, "__dict__", {}), **(_kept_by(value) if isinstance(value, FunctionType) else {})}
            data[name] = id(value), getattr(value, "__qualname__", ""), _data(inside, depth - 1) if depth else None
        elif not isinstance(value, ModuleType):
            data[name] = value
    return data
