"""The table of what a call of each of Python's functions becomes. `built_ins` and `over_items` fill it."""

from collections.abc import Callable
from typing import Any

from perfectplay.compiler.tree import Expression

Handler = Callable[..., Expression]
HANDLERS: dict[Any, Handler] = {}
"""The handler of each Python function. It takes the site, and the call's arguments as expressions."""


def handles(*functions: Any) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(functions, handler))
        return handler

    return register


def by_library(function: Callable[..., Any]) -> Handler:
    return lambda site, /, *operands, **named: site.call(function, *operands, **named)
