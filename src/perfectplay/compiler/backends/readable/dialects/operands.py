"""What the writers of numbers, strings and containers ask of the writer of whole expressions."""

from collections.abc import Callable
from typing import Protocol

from perfectplay.compiler.backends.readable.text import Text
from perfectplay.compiler.tree import Expression


class Operands(Protocol):
    def of(self, node: Expression) -> Text: ...

    def raw(self, node: Expression) -> Text: ...

    def contents(self, node: Expression) -> Text: ...

    def small(self, node: Expression) -> Text | None: ...

    def support(self, definition: Callable[..., object], *operands: Expression) -> Text: ...
