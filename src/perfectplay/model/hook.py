"""One function of a rules file, whatever decorators it is under."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any


@dataclass(frozen=True)
class Hook:
    name: str
    function: Callable[..., Any]
    definition: Callable[..., Any]
    """The function as it was written, without its decorators."""
    parameters: Mapping[str, inspect.Parameter]
    keywords: tuple[str, ...]
    file: str
    line: int

    @classmethod
    def of(cls, name: str, function: Callable[..., Any]) -> "Hook":
        # Search keeps a table of its own; and a cache would hand out a generator that it has already spent.
        while name in ("moves", "parts", "cases") and hasattr(function, "cache_info"):
            function = getattr(function, "__wrapped__")  # noqa: B009
        definition = _undecorated(function)
        parameters = signature_of(definition).parameters
        keywords = tuple(one.name for one in parameters.values() if one.kind is one.KEYWORD_ONLY)
        code = getattr(definition, "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else (name, 0)
        return cls(name, function, definition, parameters, keywords, file, line)

    @property
    def place(self) -> str:
        return f"{os.path.basename(self.file)}, line {self.line}" if self.line else self.file

    @property
    def scope(self) -> dict[str, Any]:
        """The names of the module that defines the hook."""
        return getattr(self.definition, "__globals__", {})

    def bind(self, values: Mapping[str, Any]) -> Callable[..., Any]:
        """Returns the function with the keyword-only arguments that it names filled in."""
        function = self.function
        if not self.keywords:
            return function
        keywords = {name: values[name] for name in self.keywords if name in values}
        if function is not self.definition or not isinstance(function, FunctionType):
            return partial(function, **keywords)
        # A copy with new defaults is called as fast as the original; a partial is not.
        copy = FunctionType(
            function.__code__, function.__globals__, self.name, function.__defaults__, function.__closure__
        )
        copy.__kwdefaults__ = keywords
        return copy


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # Annotations are evaluated only now, and may name what was never imported.
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def _undecorated(function: Callable[..., Any]) -> Callable[..., Any]:
    """Looks through decorators. One without functools.wraps takes *arguments, and holds a single function."""
    outer: Callable[..., Any] = inspect.unwrap(function)
    if not any(one.kind is one.VAR_POSITIONAL for one in signature_of(outer).parameters.values()):
        return outer
    held = [cell.cell_contents for cell in getattr(outer, "__closure__", None) or ()]
    held += getattr(outer, "__dict__", {}).values()
    inner = [value for value in held if callable(value) and inspect.isfunction(inspect.unwrap(value))]
    inner = [value for value in inner if value is not outer]
    return _undecorated(inner[0]) if len(inner) == 1 else outer
