"""Type inference: the source is translated again and again, until a pass widens no type."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from types import ModuleType
from typing import Any, TypeVar

from perfectplay.compiler.builders import function_value, literal, local
from perfectplay.compiler.frontend.calls import Calls
from perfectplay.compiler.frontend.instance import Instance, ToYield
from perfectplay.compiler.frontend.iteration import put_into
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.tree import Call, Constant, Expression, Function, Literal, Program, Return, Variable, walk
from perfectplay.compiler.types import INT, Slot, Type, Untranslatable
from perfectplay.compiler.value_types import type_of
from perfectplay.model.faults import place

MOST_PASSES = 60
Made = TypeVar("Made")


class Translator:
    """One translation. `folds` makes literals of outside numbers and strings, and `is_wide` allows any size."""

    def __init__(self, folds: bool = True, is_wide: bool = False, keeps_names: bool = False) -> None:
        self.calls = Calls(self)
        self.keeps_names = keeps_names
        self.answers: set[Callable[..., Any]] = set()
        """The functions whose result is only ever printed."""
        self.to_yield: dict[Callable[..., Any], ToYield] = {}
        self._folds, self._is_wide = folds, is_wide
        self._outside: dict[Hashable, Expression] = {}
        self._folded: list[tuple[Callable[[], Any], Any]] = []
        self._errors: list[Untranslatable] = []

    def apply(
        self,
        instance: Instance,
        site: Site,
        callee: Expression,
        operands: list[Expression],
        named: dict[str, Expression],
    ) -> Expression:
        return self.calls.apply(instance, site, callee, operands, named)

    def refuse(self, error: Untranslatable) -> None:
        self._errors.append(error)

    def literal(self, value: Any) -> Expression:
        return Literal(INT, value) if self._is_wide and type(value) is int else literal(value)

    def outside_value(self, key: Hashable, name: str, read: Callable[[], Any]) -> Expression:
        if key not in self._outside:
            value = read()
            is_code = callable(value) or isinstance(value, ModuleType)
            if is_code and not isinstance(value, Hashable):
                raise Untranslatable(f"{name} cannot be compiled")
            if is_code or value is None or (self._folds and type(value) in (bool, int, float, str)):
                self._outside[key] = function_value(value) if is_code else self.literal(value)
                self._folded.append((read, value))
            else:
                try:
                    self._outside[key] = Constant(type_of(value), name, read)
                except Untranslatable as error:
                    raise Untranslatable(f"{name}: {error}") from None
        return self._outside[key]

    def entry(self, function: Callable[..., Any]) -> Instance:
        inner, _ = self.calls.definition(function)
        return self.calls.new_instance(inner, None, place(inner.source.file, inner.node.lineno))

    def settle(self, one_pass: Callable[[], Made]) -> Made:
        for _ in range(MOST_PASSES):
            changes = Slot.growth.count
            self._errors.clear()
            made = one_pass()
            if changes == Slot.growth.count:
                if self._errors:
                    raise self._errors[0]
                return made
        raise self._errors[0] if self._errors else Untranslatable("the types of these rules do not settle")

    def program(self, entries: Sequence[Function]) -> Program:
        """Collects all that the entries call. Instances of one function with the same types become one."""
        signatures = {instance.function: _signature(instance) for instance in self.calls.instances}
        chosen: dict[Hashable, Function] = {}
        functions = list(entries)
        constants: dict[Constant, None] = {}
        for function in functions:
            for node in walk(*function.body):
                if isinstance(node, Constant):
                    constants[node] = None
                if isinstance(node, Call):
                    node.function = chosen.setdefault(signatures[node.function], node.function)
                    if node.function not in functions:
                        functions.append(node.function)
        _mark_recursion(entries, [], set())
        for named in (functions, list(constants)):
            _number_alike(named)
        return Program(functions, list(constants), self._folded)


def translate_function(
    function: Callable[..., Any], *types: Type, keywords: Sequence[str] = (), translator: Translator | None = None
) -> Program:
    """Translates a function for arguments of these types, of which the last are passed by `keywords`."""
    translator = translator or Translator()
    instance = translator.entry(function)
    parameters = [Variable(f"argument_{number}", Slot(one)) for number, one in enumerate(types, 1)]
    entry = Function("entry", parameters)

    def one_pass() -> None:
        site = Site(instance, instance.target.node)
        values: list[Expression] = [local(one) for one in parameters]
        by_place = len(values) - len(keywords)
        named = dict(zip(keywords, values[by_place:], strict=True))
        value = site.finish(translator.calls.call(instance, site, [], values[:by_place], named))
        entry.body = [Return(put_into(entry.result, value))]

    translator.settle(one_pass)
    return translator.program([entry])


def _signature(instance: Instance) -> Hashable:
    function = instance.function
    types = (*(parameter.type for parameter in function.parameters), function.result.type)
    return instance.target, instance.to_yield, function.is_cached, tuple(map(_outline, types))


def _outline(whole: Type) -> tuple[Any, ...]:
    """Returns a key that is equal for types that differ only in which slots they are made of."""
    marks = (getattr(whole, name, None) for name in ("name", "names", "target", "missing", "part", "is_certain"))
    return type(whole), tuple(marks), tuple(map(_outline, whole.inner))


def _mark_recursion(functions: Iterable[Function], callers: list[Function], done: set[Function]) -> None:
    for function in functions:
        if function in callers:
            function.is_recursive = True
        elif function not in done:
            done.add(function)
            called = [node.function for node in walk(*function.body) if isinstance(node, Call)]
            _mark_recursion(called, [*callers, function], done)


def _number_alike(things: Sequence[Function | Constant]) -> None:
    taken: set[str] = set()
    for thing in things:
        names = itertools.chain([thing.name], (f"{thing.name}_{number}" for number in itertools.count(2)))
        thing.name = next(name for name in names if name not in taken)
        taken.add(thing.name)
