"""Translating Python's expressions."""

import ast
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from types import ModuleType
from typing import Any, cast

from perfectplay.compiler.builders import (
    Unreached,
    as_int,
    choice,
    convert,
    failure,
    known_int,
    literal,
    local,
    negation,
    present,
    record,
    truth,
)
from perfectplay.compiler.frontend.bindings import Comprehension
from perfectplay.compiler.frontend.instance import Instance
from perfectplay.compiler.frontend.iteration import (
    Each,
    Stream,
    body_of,
    concatenated,
    loop,
    new_dict,
    new_list,
    new_set,
    put,
    unpacked,
)
from perfectplay.compiler.frontend.labels import label_effects, take_label
from perfectplay.compiler.frontend.library import tables
from perfectplay.compiler.frontend.methods import Method, attribute
from perfectplay.compiler.frontend.operators import binary, compared, joined_strings, unary
from perfectplay.compiler.frontend.over_items import STREAMING
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.frontend.subscripts import Bounds, between, item, set_item, set_slice, sliced
from perfectplay.compiler.frontend.text import formatted
from perfectplay.compiler.primitives import has_effects, primitive
from perfectplay.compiler.tree import Do, Expression, If, Literal
from perfectplay.compiler.types import BOOL, INT, NEVER, Record, Untranslatable, without_none
from perfectplay.model.move import Move

_NOUNS: dict[type[ast.AST], str] = {
    ast.Yield: "a yield inside an expression",
    ast.YieldFrom: "a yield inside an expression",
    ast.Await: "await",
    ast.Starred: "this *",
    ast.Slice: "this slice",
}


@dataclass(eq=False)
class Spread(Expression):
    """The argument `*items`, for a tuple of any length. It is never part of a program."""

    items: Expression


class Expressions:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance

    def value(self, node: ast.expr) -> Expression:
        return self.at(node, lambda site: self._translate(site, node))

    def at(self, node: ast.AST, make: Callable[[Site], Expression]) -> Expression:
        site = Site(self.instance, node)
        try:
            return site.finish(make(site))
        except Unreached:
            return failure()
        except Untranslatable as error:
            error.place = error.place or self.instance.place(node)
            raise

    def condition(self, node: ast.expr) -> Expression:
        """Translates an expression of which only the truth counts, so `a or b` needs no type that holds both."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return negation(self.condition(node.operand))
        if isinstance(node, ast.IfExp):
            return self._chosen(node, self.condition)
        if not isinstance(node, ast.BoolOp):
            return self.at(node, lambda site: truth(self.value(node)))
        name, decisive = ("or", True) if isinstance(node.op, ast.Or) else ("and", False)
        tests: list[Expression] = []
        for part in node.values:
            test = self.condition(part)
            if known_int(test) != (not decisive):
                tests.append(test)
            if known_int(test) == decisive:
                break
        return reduce(lambda first, second: primitive(name, BOOL, first, second), tests or [literal(not decisive)])

    def operands(self, site: Site, nodes: Iterable[ast.expr | None]) -> list[Expression]:
        return site.in_order([self.value(node) if node else literal(None) for node in nodes])

    def subscript(self, site: Site, node: ast.Subscript) -> tuple[Expression, Expression | Bounds]:
        if isinstance(node.slice, ast.Slice):
            whole, *bounds = self.operands(site, [node.value, node.slice.lower, node.slice.upper, node.slice.step])
            return whole, Bounds(*bounds)
        whole, index = self.operands(site, [node.value, node.slice])
        return whole, index

    def source(self, node: ast.expr, is_used_up: bool = False) -> Expression:
        """Translates something to loop over. `enumerate`, and a generator that is used up, need no iterator."""
        if isinstance(node, ast.GeneratorExp) and is_used_up:
            return self._stream(node, lambda site: self.value(node.elt))
        match node:
            case ast.IfExp():
                with suppress(Untranslatable):
                    return self.value(node)
                return self._chosen(node, self._iterator)  # Such as a tuple or a range.
            case ast.Call(args=[items] | [items, _], keywords=[] | [ast.keyword(arg="start")]):
                starts = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
                is_plain = len(starts) < 2 and not any(isinstance(part, ast.Starred) for part in node.args)
                if is_plain and isinstance(node.func, ast.Name) and self.target_of(node.func) is enumerate:
                    return Stream(NEVER, partial(self._numbered, items, starts[0] if starts else None))
        return self.value(node)

    def as_tuple(self, node: ast.expr) -> Expression:
        """Translates a sequence as a tuple, whichever kind of sequence each branch of it is."""
        if isinstance(node, ast.IfExp):
            return self._chosen(node, self.as_tuple)
        return self.at(node, lambda site: site.call(tuple, self.value(node)))

    def target_of(self, node: ast.expr) -> Any:
        """The function that a name stands for, if it does."""
        if isinstance(node, ast.Name | ast.Attribute):
            with suppress(Untranslatable):
                return getattr(self.value(node).type, "target", None)
        return None

    def assign(self, site: Site, target: ast.expr, value: Expression) -> None:
        match target:
            case ast.Name():
                self.instance.write(site, target, value)
            case ast.Tuple() | ast.List():
                self._unpack(site.part(target), target.elts, value)
            case ast.Subscript():
                value = site.keep(value)
                whole, index = self.subscript(site, target)
                if isinstance(index, Bounds):
                    set_slice(site, whole, index, value)
                else:
                    set_item(site, whole, index, value)
            case _:
                raise Untranslatable("setting an attribute cannot be compiled")

    def clauses(self, site: Site, node: Comprehension, first: Expression, innermost: Callable[[Site], object]) -> None:
        """Translates the loops and conditions of a comprehension, around what `innermost` adds."""

        def enter(site: Site, clauses: Sequence[ast.comprehension], source: Expression) -> None:
            def each(body: Site, item: Expression) -> None:
                self.assign(body, clauses[0].target, item)
                if not clauses[0].ifs:
                    go_on(body)
                    return
                test = self.condition(ast.copy_location(ast.BoolOp(ast.And(), clauses[0].ifs), clauses[0].ifs[0]))
                body.before.append(If(test, body_of(body, go_on) if known_int(test) != 0 else []))

            def go_on(body: Site) -> None:
                if len(clauses) == 1:
                    innermost(body)
                else:
                    enter(body, clauses[1:], self.source(clauses[1].iter))

            loop(site, source, each)

        self.instance.make_cells(site, node)
        enter(site, node.generators, first)

    def _translate(self, site: Site, node: ast.expr) -> Expression:
        match node:
            case ast.Constant():
                return self.instance.context.literal(node.value)
            case ast.Name():
                return self.instance.read(node)
            case ast.Attribute():
                return self._attribute(node)
            case ast.NamedExpr():
                value = site.keep(self.value(node.value))
                self.instance.write(site, node.target, value, is_effect=True)
                return value
            case ast.BinOp():
                return binary(site, type(node.op), *self.operands(site, [node.left, node.right]))
            case ast.UnaryOp(op=ast.Not()):
                return self.condition(node)
            case ast.UnaryOp():
                return unary(type(node.op), self.value(node.operand))
            case ast.BoolOp():
                return self._short_circuit(site, isinstance(node.op, ast.Or), node.values)
            case ast.Compare():
                return self._comparison(site, self.value(node.left), node.ops, node.comparators)
            case ast.IfExp():
                return self._chosen(node, self.value)
            case ast.Subscript():
                whole, index = self.subscript(site, node)
                return sliced(site, whole, index) if isinstance(index, Bounds) else item(site, whole, index)
            case ast.Call():
                return self._call(site, node)
            case ast.Lambda():
                return self.instance.closure(node)
            case ast.JoinedStr():
                return joined_strings(self.operands(site, node.values))
            case ast.FormattedValue():
                return self._formatted(site, node)
        return self._container(site, node)

    def _container(self, site: Site, node: ast.expr) -> Expression:
        match node:
            case ast.Tuple():
                return self._display(site, node.elts)
            case ast.List():
                return new_list(site, self._display(site, node.elts))
            case ast.Set():
                return new_set(site, self._display(site, node.elts))
            case ast.Dict():
                return self._dict(site, node)
            case ast.ListComp():
                return new_list(site, self._stream(node, lambda body: self.value(node.elt)))
            case ast.SetComp():
                return new_set(site, self._stream(node, lambda body: self.value(node.elt)))
            case ast.DictComp():
                table = new_dict(site)
                pairs = self._stream(node, lambda body: record(self.operands(body, [node.key, node.value])))
                loop(site, pairs, lambda body, pair: put(body, table, *fields_of(body, pair)))
                return table
            case ast.GeneratorExp():
                return site.call(self.instance.closure(node), self.value(node.generators[0].iter))
        raise Untranslatable(f"{_NOUNS.get(type(node), 'this expression')} cannot be compiled")

    def _iterator(self, node: ast.expr) -> Expression:
        return self.at(
            node, lambda site: site.call(iter, self.source(node) if isinstance(node, ast.IfExp) else self.value(node))
        )

    def _attribute(self, node: ast.Attribute) -> Expression:
        owner = self.value(node.value)
        target = getattr(owner.type, "target", None)
        if not isinstance(target, ModuleType | type):
            return attribute(owner, node.attr, self.instance.keeps_names)
        if not hasattr(target, node.attr):
            raise Untranslatable(f"{target.__name__} has no {node.attr}")
        return self.instance.context.outside_value((target, node.attr), node.attr, partial(getattr, target, node.attr))

    def _chosen(self, node: ast.IfExp, branch: Callable[[ast.expr], Expression]) -> Expression:
        test = self.condition(node.test)
        if isinstance(test, Literal):
            return branch(node.body if test.value else node.orelse)
        return choice(test, branch(node.body), branch(node.orelse))

    def _short_circuit(self, site: Site, is_or: bool, nodes: Sequence[ast.expr]) -> Expression:
        first = self.value(nodes[0])
        if len(nodes) == 1 or (isinstance(first, Literal) and bool(first.value) == is_or):
            return first
        rest = self.at(nodes[1], lambda later: self._short_circuit(later, is_or, nodes[1:]))
        if first.type == rest.type == BOOL:
            return primitive("or" if is_or else "and", BOOL, first, rest)
        first = site.keep(first)
        if is_or:
            return choice(truth(first), convert(first, without_none(first.type)), rest)
        return choice(truth(first), rest, first)

    def _comparison(
        self, site: Site, left: Expression, signs: Sequence[ast.cmpop], nodes: Sequence[ast.expr]
    ) -> Expression:
        right = self.value(nodes[0])
        if isinstance(signs[0], ast.In | ast.NotIn) and isinstance(nodes[0], ast.List) and len(signs) == 1:
            right = self.at(nodes[0], lambda inner: self._display(inner, cast(ast.List, nodes[0]).elts))
        left, right = site.in_order([left, right])
        if len(signs) == 1:
            return compared(site, type(signs[0]), left, right)
        left, right = site.hold(left), site.keep(right)
        test = compared(site, type(signs[0]), left, right)
        rest = self.at(signs[1], lambda later: self._comparison(later, right, signs[1:], nodes[1:]))
        return primitive("and", BOOL, test, truth(rest))

    def _display(self, site: Site, nodes: Sequence[ast.expr]) -> Expression:
        parts = [self._spread(node) if isinstance(node, ast.Starred) else record([self.value(node)]) for node in nodes]
        if any(NEVER in (part.type, *getattr(part.type, "fields", ())) for part in parts):
            raise Unreached
        return concatenated(site, site.in_order(parts))

    def _spread(self, node: ast.Starred) -> Expression:
        return self.at(node, lambda site: site.call(tuple, self.source(node.value, is_used_up=True)))

    def _dict(self, site: Site, node: ast.Dict) -> Expression:
        table = new_dict(site)
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                site.hold(site.part(value).call(tables.update, table, self.value(value)))
            else:
                put(site, table, *self.operands(site, [key, value]))
        return table

    def _formatted(self, site: Site, node: ast.FormattedValue) -> Expression:
        pieces = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
        if node.conversion != -1 or not all(isinstance(piece, ast.Constant) for piece in pieces):
            raise Untranslatable("this kind of f-string cannot be compiled")
        return formatted(
            site, self.value(node.value), "".join(str(cast(ast.Constant, piece).value) for piece in pieces)
        )

    def _stream(self, node: Comprehension, element: Callable[[Site], Expression]) -> Stream:
        def run(site: Site, each: Each) -> None:
            def innermost(body: Site) -> None:
                value = element(body)
                if value.type == NEVER:
                    raise Unreached
                each(body, body.keep(value) if has_effects(value) else value)

            self.clauses(site, node, self.source(node.generators[0].iter), innermost)

        return Stream(NEVER, run)

    def _numbered(self, items: ast.expr, start: ast.expr | None, site: Site, each: Each) -> None:
        source, first = site.in_order([self.value(items), self.value(start) if start else literal(0)])
        counter = site.variable("counter", as_int(first))

        def numbered(body: Site, item: Expression) -> None:
            number = body.keep(local(counter))
            body.assign(counter, primitive("add", INT, number, literal(1)))
            each(body, record([number, item]))

        loop(site, source, numbered)

    def _unpack(self, site: Site, targets: Sequence[ast.expr], value: Expression) -> None:
        stars = [at for at, target in enumerate(targets) if isinstance(target, ast.Starred)]
        if stars:
            before, after = stars[0], len(targets) - stars[0] - 1
            whole = site.keep(site.call(tuple, value))
            is_short = compared(site, ast.Lt, site.call(len, whole), literal(before + after))
            site.before.append(If(is_short, [Do(failure())]))
            middle = sliced(site, whole, between(literal(before), literal(-after or None)))
            values = [item(site, whole, literal(at)) for at in (*range(before), *range(-after, 0))]
            values.insert(before, new_list(site, middle))
        else:
            values = unpacked(site, value, len(targets))
        for target, held in zip(targets, list(map(site.keep, values)), strict=True):
            self.assign(site, target.value if isinstance(target, ast.Starred) else target, held)

    def _call(self, site: Site, node: ast.Call) -> Expression:
        callee = present(self.value(node.func))
        target = getattr(callee.type, "target", None)
        positional, named = list(node.args), {keyword.arg: keyword.value for keyword in node.keywords}
        if None in named:
            raise Untranslatable("** in a call cannot be compiled")
        label = take_label(positional, named) if target is Move and not self.instance.keeps_names else None
        values = [self._spread(part) if isinstance(part, ast.Starred) else None for part in positional]
        later = [self.value(part) for part in named.values()]
        for at in reversed(range(len(positional))):
            is_used_up = at == 0 and (target in STREAMING or target == Method("join"))
            if is_used_up and not any(map(has_effects, filter(None, [*values[1:], *later]))):
                values[at] = values[at] or self.source(positional[at], is_used_up=True)
            values[at] = values[at] or self.value(positional[at])
        every = [callee, *filter(None, values), *later]
        if label:
            every.append(self.at(label, lambda inner: label_effects(self, inner, label)))
        if any(isinstance(value, Stream) for value in every):
            every = [value if isinstance(value, Stream) or value is callee else site.keep(value) for value in every]
        else:
            every = site.in_order(every)
        if label:
            site.hold(every.pop())
        operands: list[Expression] = []
        for part, value in zip(positional, every[1:], strict=False):
            if not isinstance(part, ast.Starred):
                operands.append(value)
            elif isinstance(value.type, Record):
                operands += fields_of(site, value)
            else:
                operands.append(Spread(value.type, present(value)))
        return site.call(every[0], *operands, **dict(zip(map(str, named), every[1 + len(positional) :], strict=True)))
