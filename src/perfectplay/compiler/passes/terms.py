"""Collecting the terms of a sum, and of the two sides of a comparison.

It applies wherever the result is shorter.

    low + (high - low) - 1              high - 1
    high - low > 0                      high > low
"""

from collections.abc import Hashable

from perfectplay.compiler import tree
from perfectplay.compiler.builders import expression, known_int, operation
from perfectplay.compiler.editing import copied
from perfectplay.compiler.linear import Linear
from perfectplay.compiler.primitives import has_effects, is_primitive
from perfectplay.compiler.queries import size_of, structure
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import INT


class Terms:
    """Turns integer expressions into linear forms, and back. An atom is any expression that is no sum."""

    def __init__(self) -> None:
        self.atoms: dict[Hashable, Expression] = {}

    def form(self, node: Expression) -> Linear:
        if (known := known_int(node)) is not None:
            return Linear({}, known)
        if is_primitive(node, "negate") and node.type == INT:
            return -self.form(node.operands[0])
        if is_primitive(node, "add", "subtract", "multiply") and node.type == INT:
            first, second = map(self.form, node.operands)
            if node.name != "multiply":
                return first + second if node.name == "add" else first - second
            if not first.terms or not second.terms:
                return second * first.constant if second.terms else first * second.constant
        key = structure(node)
        self.atoms[key] = node
        return Linear.of(key)

    def expression(self, form: Linear) -> Expression:
        parts = [(factor, self._times(abs(factor), atom)) for atom, factor in form.terms.items()]
        parts += [(form.constant, expression(abs(form.constant)))] if form.constant else []
        first = next((part for part in parts if part[0] > 0), None)
        if first is None and len(parts) <= 1 and not form.terms:
            return expression(form.constant)
        total = first[1] if first else operation("negate", parts[0][1])
        for part in parts:
            if part is not (first or parts[0]):
                total = operation("add" if part[0] > 0 else "subtract", total, part[1])
        return total

    def _times(self, factor: int, atom: Hashable) -> Expression:
        return copied(self.atoms[atom]) if factor == 1 else operation("multiply", factor, copied(self.atoms[atom]))


def collected(node: Expression) -> Expression:
    """Returns an integer expression in its shortest form as a sum."""
    if has_effects(node):
        return node
    terms = Terms()
    shorter = terms.expression(terms.form(node))
    is_untidy = is_primitive(node, "add", "subtract") and (known_int(node.operands[1]) or 0) < 0
    return shorter if size_of(shorter) < size_of(node) + is_untidy and node.bounds is None else node


def balanced(node: tree.Primitive) -> Expression:
    """Returns a comparison of integers with each term on the side where it is positive, if that is shorter."""
    if has_effects(node):
        return node
    terms = Terms()
    gap = terms.form(node.operands[0]) - terms.form(node.operands[1])
    left = Linear({atom: factor for atom, factor in gap.terms.items() if factor > 0})
    left += 0 if left.terms else gap.constant
    name, right = node.name, left - gap
    nearer = {("less", 1): "less_or_equal", ("less_or_equal", -1): "less"}
    nearer |= {("greater", -1): "greater_or_equal", ("greater_or_equal", 1): "greater"}
    if left.terms and right.terms and (name, right.constant) in nearer:
        name, right = nearer[name, right.constant], right - right.constant
    shorter = operation(name, terms.expression(left), terms.expression(right))
    return shorter if size_of(shorter) < size_of(node) or not gap.terms else node
