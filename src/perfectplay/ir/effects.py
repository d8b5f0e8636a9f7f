"""What the hooks may do besides returning a value: swallow an exception, or leave something in a global."""

import dis
from collections.abc import Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any

from perfectplay.ir.reach import code_of, is_users, outside_values, reachable
from perfectplay.model.hook import Hook
from perfectplay.model.leftovers import Leftovers

_HANDLER = dis.opmap["PUSH_EXC_INFO"]
_OPAQUE_NAMES = {"globals", "vars", "exec", "eval", "environ"}
"""With these, code can write where no name shows it."""
_CONSTANT_TYPES = (int, float, str, bytes, range, type(None))


def handles_exceptions(hooks: Iterable[Hook]) -> bool:
    """Whether the hooks have a `try` or a `with`, which could swallow the interruption of a search."""
    return any(_HANDLER in code.co_code[::2] for function in reachable(hooks) for code in code_of(function))


def leftovers_of(hooks: Mapping[str, Hook]) -> Leftovers | None:
    """A watch on whatever `start` and `valid` could change outside themselves; None if there is nothing."""
    starters = [hooks[name] for name in ("start", "valid") if name in hooks]
    writers = list(filter(_can_leave_something, reachable(starters)))
    if not writers:
        return None

    def snapshot() -> object:
        import pickle

        if any(_OPAQUE_NAMES.intersection(code.co_names) for writer in writers for code in code_of(writer)):
            return object()
        try:
            return pickle.dumps([_data(outside_values(writer)) for writer in writers])
        except Exception:  # What cannot be copied counts as changed each time.
            return object()

    values = [hook.function for hook in hooks.values()]
    values += [value for function in reachable(hooks.values()) for value in outside_values(function).values()]
    return Leftovers(snapshot, caches=[value.cache_clear for value in values if hasattr(value, "cache_clear")])


def _can_leave_something(function: FunctionType) -> bool:
    free = function.__code__.co_freevars
    for code in code_of(function):
        if _OPAQUE_NAMES.intersection(code.co_names):
            return True
        for step in dis.get_instructions(code):
            if step.opname in ("STORE_GLOBAL", "STORE_ATTR") or (step.opname == "STORE_DEREF" and step.argval in free):
                return True
    return any(map(_is_mutable, outside_values(function).values()))


def _is_mutable(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return any(map(_is_mutable, value))
    if isinstance(value, ModuleType | type):
        return is_users(value)
    return not isinstance(value, _CONSTANT_TYPES) and not callable(value)


def _data(values: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    """Values that can be pickled. The user's modules, classes and functions stand as their attributes."""
    data = {}
    for name, value in values.items():
        if name.startswith("__"):
            continue
        if not (callable(value) or isinstance(value, ModuleType)):
            data[name] = value
        elif is_users(value):
            data[name] = id(value), _data(getattr(value, "__dict__", {}), depth - 1) if depth else None
    return data
