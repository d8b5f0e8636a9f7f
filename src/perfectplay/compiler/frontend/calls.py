"""Calls: of Python's own functions, of methods, and of functions that are translated in their turn."""

import ast
import functools
import inspect
from collections.abc import Sequence
from functools import partial
from types import FunctionType, MethodDescriptorType, MethodType
from typing import Any

from perfectplay.compiler.builders import EITHER, Unreached, choice, literal, local, present, record
from perfectplay.compiler.frontend import probes  # noqa: F401  # It fills HANDLERS.
from perfectplay.compiler.frontend.bindings import parameters_of
from perfectplay.compiler.frontend.built_ins import ON_ONE_TUPLE
from perfectplay.compiler.frontend.expressions import Spread
from perfectplay.compiler.frontend.handlers import HANDLERS
from perfectplay.compiler.frontend.instance import MOST_INSTANCES, Instance, TranslationContext
from perfectplay.compiler.frontend.iteration import Stream, concatenated, new_set, put_into, unpacked
from perfectplay.compiler.frontend.library import tables
from perfectplay.compiler.frontend.methods import Method, method_of
from perfectplay.compiler.frontend.site import Site, fields_of
from perfectplay.compiler.frontend.sources import FunctionSource, Inner, is_library
from perfectplay.compiler.frontend.statements import Statements
from perfectplay.compiler.syntax.call_graph import is_users
from perfectplay.compiler.syntax.rewriting import CACHE_WRAPPER
from perfectplay.compiler.syntax.source import Definition
from perfectplay.compiler.tree import Call, Expression, Function, Variable
from perfectplay.compiler.types import (
    NEVER,
    CellOf,
    FunctionOf,
    IteratorOf,
    MoveOf,
    Mutable,
    SetOf,
    Slot,
    Untranslatable,
    holds,
)


class Calls:
    """Translates calls, and keeps the instance of each function that is called."""

    def __init__(self, context: TranslationContext) -> None:
        self.context = context
        self.instances: list[Instance] = []
        self._sources: dict[FunctionType, FunctionSource] = {}

    def apply(
        self, caller: Instance, site: Site, callee: Expression, operands: list[Expression], named: dict[str, Expression]
    ) -> Expression:
        if not isinstance(callee.type, FunctionOf):
            raise Untranslatable(f"{callee.type} cannot be called")
        if any(value.type == NEVER and not isinstance(value, Stream) for value in (*operands, *named.values())):
            raise Unreached
        target, captures = callee.type.target, fields_of(site, callee)
        if target is EITHER and not any(isinstance(operand, Spread) for operand in operands):
            return _call_either(site, captures, operands, named)
        if isinstance(target, MethodDescriptorType) and operands:  # Such as `str.upper`.
            target, captures, operands = Method(target.__name__), [present(operands[0])], operands[1:]
        if isinstance(target, MethodType) and target.__func__ in HANDLERS:  # A probe, whose recorder is not needed.
            target = target.__func__
        if isinstance(target, Method) or target in HANDLERS:
            return self._built_in(site, target, captures, operands, named)
        inner, is_cached = self.definition(target)
        instance = self.instance(caller, site, inner)
        instance.function.is_cached = is_cached
        return self.call(instance, site, captures, operands, named)

    def definition(self, target: Any) -> tuple[Inner, bool]:
        """The function's source, and whether it is under a cache."""
        if isinstance(target, Inner):
            return target, bool(getattr(target.node, "decorator_list", None))
        function = target.__wrapped__ if isinstance(target, CACHE_WRAPPER) else target
        if not isinstance(function, FunctionType) or not (is_users(function) or is_library(function)):
            raise Untranslatable(f"{getattr(target, '__name__', type(target).__name__)} cannot be compiled")
        if function not in self._sources:
            self._sources[function] = FunctionSource(function)
        source = self._sources[function]
        return Inner(source, source.definition), function is not target

    def instance(self, caller: Instance, site: Site, inner: Inner) -> Instance:
        earlier: Instance | None = caller
        while earlier and not inner.source.is_library:
            if earlier.target == inner and not earlier.to_yield:
                return earlier
            earlier = earlier.caller
        if (site.key, inner) not in caller.callees:
            caller.callees[site.key, inner] = self.new_instance(inner, caller, caller.place(site.node))
        return caller.callees[site.key, inner]

    def new_instance(self, inner: Inner, caller: Instance | None, called_at: str) -> Instance:
        if len(self.instances) == MOST_INSTANCES:
            raise Untranslatable("too many calls lead to one another")
        self.instances.append(Instance(self.context, inner, caller, called_at))
        return self.instances[-1]

    def call(
        self,
        instance: Instance,
        site: Site,
        captures: list[Expression],
        operands: list[Expression],
        named: dict[str, Expression],
    ) -> Expression:
        function, node, bindings = instance.function, instance.target.node, instance.bindings
        entry = Site(instance, node)
        parameters = [instance.variable(binding) for binding in bindings.captured(node)]
        if isinstance(node, ast.GeneratorExp):
            parameters.append(Variable("source", instance.slot("source")))
        else:
            instance.make_cells(entry, node)
            operands = _arguments(instance, node, site, operands, named)
            parameters += [
                _parameter(instance, entry, one, value)
                for one, value in zip(parameters_of(node), operands, strict=True)
            ]
        given = [put_into(one.slot, value) for one, value in zip(parameters, [*captures, *operands], strict=True)]
        if function.is_generator:
            function.result.widen(IteratorOf(instance.yields))
        if not instance.is_open:
            instance.is_open = True
            try:
                function.parameters = parameters
                function.body = Statements(instance).function_body(entry)
            finally:
                instance.is_open = False
        if function.is_cached:
            _require_cacheable(function)
        return Call(function.result.type, function, given)

    def _built_in(
        self,
        site: Site,
        target: Any,
        captures: list[Expression],
        operands: list[Expression],
        named: dict[str, Expression],
    ) -> Expression:
        name = getattr(target, "__name__", "this")
        if any(isinstance(operand, Spread) for operand in operands):
            whole = _in_one_tuple(site, operands)
            if target == Method("union"):
                union = site.call(tables.union_all, site.call(frozenset, *captures), whole)
                return new_set(site, union) if isinstance(captures[0].type, SetOf) else union
            if target not in ON_ONE_TUPLE:
                raise Untranslatable(f"{name}(*...) cannot be compiled")
            return site.call(ON_ONE_TUPLE[target], whole, **named)
        handler = method_of(captures[0].type, name) if isinstance(target, Method) else HANDLERS[target]
        try:
            _signature(handler).bind(site, *captures, *operands, **named)
        except TypeError:
            raise Untranslatable(f"{name} cannot be compiled with these arguments") from None
        return handler(site, *captures, *operands, **named)


_signature = functools.cache(inspect.signature)


def _call_either(
    site: Site, captures: list[Expression], operands: list[Expression], named: dict[str, Expression]
) -> Expression:
    is_first, first, second = captures
    operands, named = list(map(site.hold, operands)), {name: site.hold(value) for name, value in named.items()}
    branches = [(site.part(number).nested(), function) for number, function in enumerate((first, second))]
    return choice(
        is_first, *(branch.finish(branch.call(function, *operands, **named)) for branch, function in branches)
    )


def _in_one_tuple(site: Site, operands: Sequence[Expression]) -> Expression:
    return concatenated(site, [one.items if isinstance(one, Spread) else record([one]) for one in operands])


def _parameter(instance: Instance, entry: Site, node: ast.arg, value: Expression) -> Variable:
    binding = instance.bindings.written(node)
    assert binding
    if not binding.is_cell:
        return instance.variable(binding)
    variable = instance.first_values.setdefault(node, Variable(node.arg, Slot()))
    variable.slot.widen(value.type)
    instance.write(entry, node, local(variable))
    return variable


def _arguments(
    instance: Instance, node: Definition, site: Site, operands: list[Expression], named: dict[str, Expression]
) -> list[Expression]:
    """A value for each parameter, in the order of `parameters_of`."""
    arguments, name = node.args, instance.function.name
    positional = [one.arg for one in (*arguments.posonlyargs, *arguments.args)]
    if arguments.kwarg:
        raise Untranslatable(f"{name} takes **{arguments.kwarg.arg}, which cannot be compiled")
    spread = [at for at, operand in enumerate(operands) if isinstance(operand, Spread)]
    if spread and not (arguments.vararg and spread[0] >= len(positional)):
        operands = unpacked(site, _in_one_tuple(site, operands), len([one for one in positional if one not in named]))
    values = dict(zip(positional, operands, strict=False))
    is_extra = len(operands) > len(positional) and not arguments.vararg
    if (
        is_extra
        or named.keys() & values.keys()
        or named.keys() - {one.arg for one in (*arguments.args, *arguments.kwonlyargs)}
    ):
        raise Untranslatable(f"{name} cannot be compiled with these arguments")
    values |= named
    if arguments.vararg:
        values[arguments.vararg.arg] = _in_one_tuple(site, operands[len(positional) :])
    return [values.get(one.arg) or _default(instance, node, one.arg) for one in parameters_of(node)]


def _default(instance: Instance, node: Definition, name: str) -> Expression:
    arguments, source = node.args, instance.source
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = dict(zip(reversed(positional), reversed(arguments.defaults), strict=False))
    written = {
        one.arg: default
        for one, default in (*defaults.items(), *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
    }
    default = written.get(name)
    if default is None:
        raise Untranslatable(f"{instance.function.name} is called without {name}")
    if node is source.definition:
        return instance.context.outside_value((source, name), name, partial(source.default, name))
    try:
        value = ast.literal_eval(default)
    except ValueError:
        value = []
    if not isinstance(value, int | float | str | None):
        raise Untranslatable(f"the default of {name} cannot be compiled. Make it a number, or pass it in each call")
    return literal(value)


def _require_cacheable(function: Function) -> None:
    types = [parameter.type for parameter in function.parameters]
    if any(holds(one, (Mutable, MoveOf)) for one in types) or holds(function.result.type, (IteratorOf, CellOf)):
        raise Untranslatable(
            f"the cache on {function.name} cannot be compiled. Define it at the top level, and return no generator"
        )
