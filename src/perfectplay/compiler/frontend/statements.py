"""Translating Python's statements, and the body of a function."""

import ast
import functools
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from perfectplay.compiler import tree
from perfectplay.compiler.builders import Unreached, failure, literal, local, negation, present, record, truth
from perfectplay.compiler.frontend.expressions import Expressions
from perfectplay.compiler.frontend.instance import Instance
from perfectplay.compiler.frontend.iteration import body_of, loop, put_into
from perfectplay.compiler.frontend.labels import label_effects, label_variables
from perfectplay.compiler.frontend.operators import in_place
from perfectplay.compiler.frontend.ranges_or_lists import ranges_or_lists
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.sources import FunctionSource, imported
from perfectplay.compiler.frontend.subscripts import Bounds, delete_item, item, set_item, set_slice
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.queries import may_complete
from perfectplay.compiler.tree import Expression, Statement, Variable, walk
from perfectplay.compiler.types import NEVER, STR, ListOf, Untranslatable
from perfectplay.model.move import Move

_NOUNS: dict[type[ast.AST], str] = {ast.With: "with", ast.Match: "match", ast.ClassDef: "a class"}
_CACHES = (functools.cache, functools.lru_cache)


class Statements:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.expressions = Expressions(instance)
        self._loop_flags: list[Variable | None] = []  # For each open loop with an `else`: whether it ran to its end.
        self._labels = set[str]()
        if not instance.context.keeps_names:
            self._labels = label_variables(instance.target.node, lambda node: self.expressions.target_of(node) is Move)
        self._ranges_or_lists = ranges_or_lists(instance.target.node)

    def function_body(self, site: Site) -> list[Statement]:
        """Translates a function's body, after the cells and parameters that `site` holds already."""
        node = self.instance.target.node
        if isinstance(node, ast.GeneratorExp):
            first = local(self.instance.function.parameters[-1])
            return site.before + self._guarded(
                node,
                lambda outer: self.expressions.clauses(
                    outer, node, first, lambda body: self._yield(body, self.expressions.value(node.elt))
                ),
            )
        if isinstance(node, ast.Lambda):
            return site.before + self._guarded(node, lambda body: self._return(body, node.body))
        body = site.before + self._block(node.body)
        return body + self._guarded(node, lambda end: self._return(end, None)) if may_complete(body) else body

    def _block(self, nodes: Sequence[ast.stmt]) -> list[Statement]:
        body: list[Statement] = []
        for node in nodes:
            if not may_complete(body):
                break
            body += self._guarded(node, partial(self._translate, node=node))
        return body

    def _guarded(self, node: ast.AST, fill: Callable[[Site], object]) -> list[Statement]:
        """Translates a statement, and only notes an error, which may be due to a type that is still growing."""
        try:
            body = body_of(Site(self.instance, node), fill)
        except Untranslatable as error:
            error.place = error.place or self.instance.place(node)
            self.instance.context.refuse(error)
            return [tree.Do(literal(None))]
        if not self.instance.source.is_library:
            for statement in body:
                statement.place = statement.place or self.instance.place(node)
        return body

    def _translate(self, site: Site, node: ast.stmt) -> None:
        expressions = self.expressions
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)) if (
                name in self._labels
            ):
                label_effects(expressions, site, node.value)
            case ast.Assign(targets=[ast.Name(id=name)]) if name in self._ranges_or_lists:
                expressions.assign(site, node.targets[0], expressions.as_tuple(node.value))
            case ast.Assign():
                value = expressions.value(node.value)
                value = site.keep(value) if len(node.targets) > 1 else value
                for target in node.targets:
                    expressions.assign(site, target, value)
            case ast.AnnAssign():
                if node.value:
                    expressions.assign(site, node.target, expressions.value(node.value))
            case ast.AugAssign():
                self._augmented(site, node)
            case ast.Delete():
                for target in node.targets:
                    self._delete(site, target)
            case ast.Expr(value=ast.Yield(value=yielded)):
                self._yield(site, expressions.value(yielded) if yielded else literal(None))
            case ast.Expr(value=ast.YieldFrom(value=source)):
                loop(site, expressions.source(source, is_used_up=True), self._yield)
            case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.Global() | ast.Nonlocal():
                pass
            case ast.Expr():
                _run(site, expressions.value(node.value))
            case ast.Return():
                self._return(site, node.value)
            case ast.Raise():
                raise Unreached
            case ast.Assert():
                site.before.append(tree.If(negation(expressions.condition(node.test)), [tree.Do(failure())]))
            case ast.FunctionDef():
                self._require_plain(node)
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    imported(self.instance.source.definition, alias)
            case _:
                self._control(site, node)

    def _control(self, site: Site, node: ast.stmt) -> None:
        match node:
            case ast.If():
                test = self.expressions.condition(node.test)
                if isinstance(test, tree.Literal):
                    site.before += self._block(node.body if test.value else node.orelse)
                elif is_primitive(test, "fail"):
                    raise Unreached
                else:
                    site.before.append(tree.If(test, self._block(node.body), self._block(node.orelse)))
            case ast.For() | ast.While():
                self._loop(site, node)
            case ast.Break():
                if flag := self._loop_flags[-1]:
                    site.assign(flag, literal(False))
                site.before.append(tree.Break())
            case ast.Continue():
                site.before.append(tree.Continue())
            case ast.Try(finalbody=[]):  # An exception hands the search to Python, which then runs the handler.
                self.instance.function.handles_exceptions = True
                site.before += self._block([*node.body, *node.orelse])
            case _:
                raise Untranslatable(f"{_NOUNS.get(type(node), 'this statement')} cannot be compiled")

    def _loop(self, site: Site, node: ast.For | ast.While) -> None:
        flag = site.variable("ran_out", literal(True)) if node.orelse else None
        self._loop_flags.append(flag)
        try:
            if isinstance(node, ast.While):
                site.before.append(tree.While(self.expressions.condition(node.test), self._block(node.body)))
            else:
                loop(site, self.expressions.source(node.iter), partial(self._loop_body, node))
        finally:
            self._loop_flags.pop()
        if flag:
            site.before.append(tree.If(local(flag), self._block(node.orelse)))

    def _loop_body(self, node: ast.For, body: Site, item: Expression) -> None:
        self.expressions.assign(body, node.target, item)
        body.before += self._block(node.body)

    def _augmented(self, site: Site, node: ast.AugAssign) -> None:
        target, sign = node.target, type(node.op)
        if isinstance(target, ast.Name):
            old, change = site.in_order([self.instance.read(target), self.expressions.value(node.value)])
            self.instance.write(site, target, in_place(site, sign, old, change))
            return
        if not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
            raise Untranslatable("this assignment cannot be compiled")
        whole, index = map(site.keep, self.expressions.operands(site, [target.value, target.slice]))
        old = site.keep(item(site.part(target), whole, index))
        set_item(
            site, whole, index, site.keep(in_place(site, sign, old, site.keep(self.expressions.value(node.value))))
        )

    def _delete(self, site: Site, target: ast.expr) -> None:
        if not isinstance(target, ast.Subscript):
            raise Untranslatable("del of a name cannot be compiled")
        whole, index = self.expressions.subscript(site, target)
        if isinstance(index, Bounds):
            set_slice(site, whole, index, record([]))
        else:
            delete_item(site, whole, index)

    def _yield(self, site: Site, value: Expression) -> None:
        if value.type == NEVER:
            raise Unreached
        inner = site.nested()
        value = inner.finish(self.instance.to_yield(inner, value)) if self.instance.to_yield else value
        site.before.append(tree.Yield(put_into(self.instance.yields, value)))

    def _return_answer(self, site: Site, node: ast.expr) -> None:
        """Returns a list as a tuple, which may stand beside a number or a text, as in `moves or -1`."""

        def returning(value: Expression, inner: Site) -> Statement:
            value = inner.call(tuple, value) if isinstance(value.type, ListOf) else value
            return tree.Return(put_into(self.instance.function.result, value))

        if isinstance(node, ast.IfExp):
            test = self.expressions.condition(node.test)
            yes, no = (self._guarded(one, partial(self._return_answer, node=one)) for one in (node.body, node.orelse))
            site.before.append(tree.If(test, yes, no))
            return
        *earlier, last = node.values if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) else [node]
        for one in earlier:
            value = site.part(one).keep(self.expressions.value(one))
            inner = site.part(one).nested()
            statement = returning(present(value), inner)
            site.before.append(tree.If(truth(value), [*inner.before, statement]))
        site.before.append(returning(self.expressions.value(last), site))

    def _return(self, site: Site, node: ast.expr | None) -> None:
        instance = self.instance
        if node and instance.source.function in instance.context.answers:
            self._return_answer(site, node)
            return
        if not instance.function.is_generator:
            value = self.expressions.value(node) if node else literal(None)
            site.before.append(tree.Return(put_into(instance.function.result, value)))
            return
        if not instance.target.is_generator:  # A hook that returns its states.
            source = self.expressions.source(node, is_used_up=True) if node else literal(None)
            if source.type == STR:
                raise Unreached
            loop(site, source, self._yield)
        elif node:
            _run(site, self.expressions.value(node))
        site.before.append(tree.Return(None))

    def _require_plain(self, node: ast.FunctionDef) -> None:
        for decorator in node.decorator_list:
            function = decorator.func if isinstance(decorator, ast.Call) else decorator
            if not is_cache(self.instance.source, function):
                raise Untranslatable("a decorator on an inner function cannot be compiled, other than functools.cache")


def is_cache(source: FunctionSource, node: ast.expr) -> bool:
    match node:
        case ast.Name():
            return source.outside(node.id) in _CACHES
        case ast.Attribute(value=ast.Name(id=module)):
            return getattr(source.outside(module), node.attr, None) in _CACHES
    return False


def _run(site: Site, value: Expression) -> None:
    """Compute a value that nothing uses."""
    if isinstance(value, tree.Block) and sum(isinstance(node, tree.Result) for node in walk(value)) == 1:
        *statements, last = value.body
        site.before += statements
        value = cast(tree.Result, last).value
    if not isinstance(value, tree.Literal | tree.Local):
        site.before.append(tree.Do(value))
