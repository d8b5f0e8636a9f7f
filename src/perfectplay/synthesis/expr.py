"""Expressions: trees of operations, each of which can be written in Python, in C++ and in words."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Language = Literal["python", "cpp", "words"]
OR, AND, COMPARISON, SUM, PRODUCT, ATOM = 1, 2, 3, 5, 6, 9

LONGEST_LIST = 10**8
"""Printed C++ is exact for lists and strings up to this length."""


@dataclass(frozen=True, eq=False)
class Op:
    """One entry of the grammar. In its templates {0} and {1} are the arguments, and {x} is a spare name."""

    signature: str
    """Argument types and the result: i integer, b truth, l list, s string, c letter, e edges, r rows, w words."""
    cost: int | None
    """What it adds to a formula's length; None if the second argument must be one of `constants`."""
    python: str
    cpp: str
    words: str
    level: int = ATOM
    """How tightly the written form binds."""
    needs: int | None = None
    """How tightly its arguments must bind to go without brackets, if not just more than itself."""
    column: Callable[..., Any] | None = None
    """The same on NumPy arrays. Without it, `python` is run on each value."""
    constants: Mapping[Any, int] = field(default_factory=dict)
    """Second arguments that are worth a try, each with the cost of the operation."""
    symmetric: bool = False
    divides: bool = False
    """The second argument must be positive."""
    squares: bool = False
    """The result has twice the digits. Only one such step is allowed, so that 128 bits always hold it."""
    bound: Callable[..., int] = lambda *bounds: max(*bounds, LONGEST_LIST)
    """The most that the result's magnitude can be, given the same for the arguments. A list's is its elements'."""
    may_empty: bool = False
    negation: tuple[str, str, str] | None = None
    """The templates of the opposite truth."""


class Expr(NamedTuple):
    """With no `op`, a variable if `name` is set, else the constant `value`."""

    op: Op | None
    args: tuple["Expr", ...] = ()
    name: str = ""
    value: Any = None
    negated: bool = False

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def level(self) -> int:
        return self.op.level if self.op else SUM if isinstance(self.value, int) and self.value < 0 else ATOM


def variable(name: str) -> Expr:
    return Expr(None, name=name)


def constant(value: Any) -> Expr:
    return Expr(None, value=value)


def apply(op: Op, *args: Any) -> Expr:
    return Expr(op, tuple(arg if isinstance(arg, Expr) else constant(arg) for arg in args))


def opposite(expr: Expr) -> Expr:
    return expr._replace(negated=not expr.negated)


def write(expr: Expr, language: Language, names: Mapping[str, str], may_be_empty: Collection[str] = ()) -> str:
    """`names` gives each variable's spelling, and under "" the spare name."""
    op = expr.op
    if op is None:
        return names[expr.name] if expr.name else _literal(expr.value, language)
    template: str = getattr(op, language)
    if expr.negated:
        assert op.negation
        template = op.negation[("python", "cpp", "words").index(language)]
    parts = (part for arg in expr.args for part in arg.walk())
    if not any(part.op.may_empty if part.op else part.name in may_be_empty for part in parts):
        template = template.replace(", default=0", "")

    def fill(found: re.Match[str]) -> str:
        if found[1] == "x":
            return names[""]
        arg = expr.args[int(found[1])]
        text, before, after = (
            write(arg, language, names, may_be_empty),
            template[: found.start()],
            template[found.end() :],
        )
        enclosed = before.endswith(("(", ", ")) and after.startswith((")", ","))
        chained = op.needs is None and arg.level == op.level != COMPARISON and (not before or op.level <= AND)
        # "the sum of a" ends in a name, so what follows in words could be taken to belong to that.
        phrase = language == "words" and text.startswith("the ") and re.match(" (mod|xor|[-+/*]) ", after)
        tight = arg.level >= min(ATOM, op.needs or op.level + 1)
        return text if (enclosed or chained or tight) and not phrase else f"({text})"

    return re.sub(r"\{([0-9]|x)\}", fill, template)


def _literal(value: Any, language: Language) -> str:
    if isinstance(value, tuple):
        items = ", ".join(map(str, value))
        return {"python": repr(value), "cpp": f"List{{{items}}}", "words": items}[language]
    if language == "cpp" and isinstance(value, str):
        return f"'{value}'" if value not in "'\\" else f"'\\{value}'"
    return repr(value)
