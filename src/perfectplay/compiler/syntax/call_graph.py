"""The user's own functions that a hook can call, and what they touch outside themselves.

It reads bytecode, so it also works where there is no source, as in an interpreter.
"""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from perfectplay.compiler.syntax.source import SOURCE
from perfectplay.model.hook import Hook, signature_of

LIBRARY_FOLDERS = ("site-packages", "dist-packages")
LONGEST_TABLE = 64
CHANGING_METHODS = """
    add append appendleft clear difference_update discard extend extendleft insert intersection_update pop popitem
    popleft remove reverse rotate setdefault sort subtract symmetric_difference_update update
    heapify heappop heappush heappushpop heapreplace insort insort_left insort_right
""".split()  # noqa: SIM905
"""The methods, and the functions of modules, that change a value."""


def is_users(thing: object) -> bool:
    """Whether a function, a class or a module is neither Python's nor another library's.

    The built-in games and the helpers of formulas count, wherever this package is installed.
    """
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None) or ""
    if name.partition(".")[0] in sys.stdlib_module_names or name.startswith("perfectplay.model"):
        return False
    module = vars(sys.modules[name]) if name in sys.modules else {}
    is_installed = not set(LIBRARY_FOLDERS).isdisjoint((module.get("__file__") or "").split(os.sep))
    return name != "perfectplay" and (SOURCE in module or not is_installed or name.startswith("perfectplay."))


def code_of(function: FunctionType) -> list[CodeType]:
    """A function's code, and that of the functions and comprehensions inside it."""
    codes = [function.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return codes


def outside_values(function: FunctionType) -> dict[str, Any]:
    """The globals and the enclosing variables that a function names."""
    scope = function.__globals__
    values = {name: scope[name] for code in code_of(function) for name in code.co_names if name in scope}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is not set yet.
            values[name] = cell.cell_contents
    return values


def defaults_of(function: FunctionType) -> dict[str, Any]:
    parameters = signature_of(function).parameters.values()
    return {one.name: one.default for one in parameters if one.default is not one.empty}


def functions_in(value: Any, depth: int = 3) -> list[Any]:
    """Returns the functions in a table, such as a list of the kinds of move. A long table counts as data."""
    if type(value) not in (tuple, list, dict, set, frozenset):
        return [value] if callable(value) else []
    items = (value.values() if isinstance(value, dict) else value) if depth and len(value) <= LONGEST_TABLE else ()
    return [function for item in items for function in functions_in(item, depth - 1)]


def reachable(hooks: Iterable[Hook]) -> list[FunctionType]:
    """The hooks, and each function of the user's that they name, directly or not."""
    functions: list[FunctionType] = []
    things: list[Any] = [hook.function for hook in hooks]
    seen: set[int] = set()
    for thing in things:
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, FunctionType) and is_users(thing):
            functions.append(thing)
            things += [*outside_values(thing).values(), thing.__defaults__, thing.__kwdefaults__]
        elif isinstance(thing, partial):
            things += [thing.func, thing.args, thing.keywords]
        elif isinstance(thing, property):
            things.append(thing.fget)
        elif type(thing) in (tuple, list, dict, set, frozenset):
            things += functions_in(thing)
        elif isinstance(thing, MethodType):
            things += [thing.__func__, thing.__self__]
        elif isinstance(thing, ModuleType | type):
            things += vars(thing).values() if is_users(thing) else ()
        elif callable(thing) or is_users(type(thing)):  # A decorator's wrapper, or an object with methods.
            things += [type(thing), *getattr(thing, "__dict__", {}).values(), getattr(thing, "__wrapped__", None)]
    return functions
