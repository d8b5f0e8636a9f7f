"""Seeded random functions, and arguments for them."""

import ast
import re
import textwrap
from itertools import count

from generated.forms import COMPOUND_STATEMENTS, EXPRESSIONS, LEAVES, SIMPLE_STATEMENTS

from perfectplay.compiler.types import BOOL, INT, STR, DictOf, FrozenSetOf, ListOf, Maybe, Record, SetOf, Slot, TupleOf

PAIR = Record((INT, INT))
EDGES = (2**31, 2**32 + 1, 2**53 + 1, 2**62, 2**63 - 1, -(2**63), -(2**31), 63, 64, 1000)
LAZY_KINDS = {"items": "tuple", "counter": "dict", "texts": "tuple"}
"""What makes a value of each of these one that can be compared."""
_HOLE = re.compile(r"\$(\w+)")


def variable_types():
    """New ones each time, as translation may widen what a list holds."""
    return {
        **dict.fromkeys("abxy", INT),
        **dict.fromkeys("sc", STR),
        **dict.fromkeys("tu", TupleOf(INT)),
        **{name: ListOf(Slot(INT)) for name in "vw"},
        "q": BOOL,
        "o": Maybe(INT),
        "p": PAIR,
        "r": TupleOf(PAIR),
        "f": FrozenSetOf(INT),
        "g": FrozenSetOf(PAIR),
        "m": SetOf(Slot(INT)),
        "d": DictOf(Slot(INT), Slot(INT)),
    }


def random_value(kind, rng, is_extreme):
    def some(item):
        return [random_value(item, rng, is_extreme) for _ in range(rng.choice([0, 1, 2, 3, 4, 4, 6, 7]))]

    match kind:
        case Maybe():
            return rng.choice([None, random_value(kind.value, rng, is_extreme)])
        case Record():
            return tuple(random_value(field, rng, is_extreme) for field in kind.fields)
        case DictOf():
            return dict(some(PAIR))
        case TupleOf() | FrozenSetOf() | ListOf() | SetOf():
            return {TupleOf: tuple, FrozenSetOf: frozenset, ListOf: list, SetOf: set}[type(kind)](some(kind.item))
    if kind == STR:
        letters = "aB ß٣\x1c😀_+-1" if is_extreme else rng.choice(["ab", "01", "aB 1-"])
        return "".join(rng.choices(letters, k=rng.choice([0, 1, 1, 2, 3, 5, 8])))
    if kind == BOOL:
        return rng.random() < 0.5
    return rng.choice(EDGES) if is_extreme and rng.random() < 0.3 else rng.randint(-3, 8)


class Writer:
    def __init__(self, rng):
        self.rng = rng
        self._numbers = count()

    def of_every_expression(self, depth):
        """The bodies of functions: one for each form, with its holes filled to this depth."""
        for kind, forms in EXPRESSIONS.items():
            for form in forms:
                yield f"result = {LAZY_KINDS.get(kind, '')}({self.filled(form, depth)})"

    def of_every_statement(self, depth):
        for form in [*SIMPLE_STATEMENTS, *COMPOUND_STATEMENTS]:
            yield f"steps = result = 0\n{self.filled(form, depth)}\n{self._block(depth)}"

    def filled(self, form, depth):
        form = form.replace("$n", str(next(self._numbers)))

        def filling(hole):
            if hole[1] not in ("block", "counted"):
                return self._expression(hole[1], depth)
            text = self._block(depth - 1) if hole[1] == "block" else "if (steps := steps + 1) > 6: break"
            return text.replace("\n", "\n" + form[: hole.start()].rpartition("\n")[2])

        return _HOLE.sub(filling, form)

    def _expression(self, kind, depth):
        is_leaf = depth <= 0 or self.rng.random() < 0.4
        return f"({self.filled(self.rng.choice((LEAVES if is_leaf else EXPRESSIONS)[kind]), depth - 1)})"

    def _block(self, depth):
        forms = SIMPLE_STATEMENTS + COMPOUND_STATEMENTS * (2 * (depth > 0))
        return "\n".join(self.filled(form, depth) for form in self.rng.choices(forms, k=self.rng.randint(1, 2)))


def names_in(code):
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}


def function_text(name, body):
    """It takes the variables that it names, and returns them too, so that any change to them shows."""
    used = names_in(body) | {"a"}
    names = ", ".join(name for name in variable_types() if name in used)
    copies = [f"{name} = {name}.copy()" for name in "vwmd" if name in used]  # What is passed in may not be changed.
    lines = "\n".join([*copies, body, f"return result, {names}"])
    return f"def {name}({names}):\n{textwrap.indent(lines, '    ')}\n"
