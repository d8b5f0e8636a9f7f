"""One function of the source, as one place calls it. Each place has its own, so a helper may serve several types."""

import ast
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Protocol

from perfectplay.compiler.builders import function_value, local
from perfectplay.compiler.frontend.bindings import Binding
from perfectplay.compiler.frontend.iteration import put_into
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.frontend.sources import Inner, imported
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.syntax.source import Definition
from perfectplay.compiler.tree import Assign, Expression, Function, Variable
from perfectplay.compiler.types import CellOf, Slot, Untranslatable
from perfectplay.model.faults import place

MOST_INSTANCES = 2000
"""The most instances in a program. Helpers that call each other multiply them, which takes seconds."""


ToYield = Callable[[Site, Expression], Expression]
"""A function that turns each state of a hook, yielded or returned, into what search takes."""


class TranslationContext(Protocol):
    """What all instances of a translation share."""

    keeps_names: bool
    answers: set[Callable[..., Any]]
    """Whether the names of moves are made, which only an `answer` can read."""
    to_yield: dict[Callable[..., Any], ToYield]
    """The functions that call a hook for its states. That hook becomes a generator, even if it returns a list."""

    def literal(self, value: Any) -> Expression: ...

    def outside_value(self, key: Hashable, name: str, read: Callable[[], Any]) -> Expression: ...

    def apply(
        self,
        instance: "Instance",
        site: Site,
        callee: Expression,
        operands: list[Expression],
        named: dict[str, Expression],
    ) -> Expression: ...

    def refuse(self, error: Untranslatable) -> None: ...


class Instance:
    def __init__(self, context: TranslationContext, target: Inner, caller: "Instance | None", called_at: str) -> None:
        self.context = context
        self.target = target
        self.source = target.source
        self.bindings = target.source.bindings
        self.caller = caller
        self.called_at = called_at
        self.function = Function(target.__name__, is_generator=target.is_generator, is_library=self.source.is_library)
        if target.node is self.source.definition:
            self.function.definition = self.source.function
        self.yields = Slot()
        self.to_yield = context.to_yield.get(caller.source.function) if caller and not self.source.is_library else None
        self.function.is_generator |= self.to_yield is not None
        self.callees: dict[Hashable, Instance] = {}
        self.is_open = False
        """Whether the function's body is being translated."""
        self.first_values: dict[ast.arg, Variable] = {}
        """The parameters that only hand their value to a cell."""
        self._slots: defaultdict[Hashable, Slot] = defaultdict(Slot)
        self._variables: dict[Binding, Variable] = {}

    @property
    def keeps_names(self) -> bool:
        return self.context.keeps_names

    def slot(self, key: Hashable) -> Slot:
        return self._slots[key]

    def apply(
        self, site: Site, callee: Expression, operands: list[Expression], named: dict[str, Expression]
    ) -> Expression:
        return self.context.apply(self, site, callee, operands, named)

    def place(self, node: ast.AST) -> str:
        return self.called_at if self.source.is_library else place(self.source.file, getattr(node, "lineno", None))

    def variable(self, binding: Binding) -> Variable:
        if binding not in self._variables:
            self._variables[binding] = Variable(binding.name, Slot(CellOf(Slot())) if binding.is_cell else Slot())
        return self._variables[binding]

    def make_cells(self, site: Site, node: ast.AST) -> None:
        for binding in self.bindings.own(node):
            if binding.is_cell:
                variable = self.variable(binding)
                site.before.append(Assign(variable, primitive("new_cell", variable.type)))

    def read(self, node: ast.Name) -> Expression:
        binding = self.bindings.read(node)
        if binding is None:
            name = node.id
            return self.context.outside_value(
                (self.source.owner_of(name), name), name, partial(self.source.outside, name)
            )
        if binding.is_static:
            return self._static(binding)
        variable = self.variable(binding)
        if isinstance(variable.type, CellOf):
            return primitive("load", variable.type.item, local(variable))
        return local(variable)

    def write(self, site: Site, node: ast.AST, value: Expression, is_effect: bool = False) -> None:
        binding = self.bindings.written(node)
        if binding is None:
            raise Untranslatable("setting a global cannot be compiled. Keep it in the state, or pass it on")
        if binding.is_static:
            raise Untranslatable(f"{binding.name} is both a function and a variable. Rename one")
        variable = self.variable(binding)
        if isinstance(variable.type, CellOf):
            site.do("store", local(variable), put_into(variable.type.slot, value))
        else:
            site.before.append(Assign(variable, put_into(variable.slot, value), is_effect))

    def closure(self, node: Definition | ast.GeneratorExp) -> Expression:
        captures = [local(self.variable(binding)) for binding in self.bindings.captured(node)]
        return function_value(Inner(self.source, node), captures)

    def _static(self, binding: Binding) -> Expression:
        maker = binding.makers[0]
        if len(binding.makers) > 1 or binding.may_be_unset:
            raise Untranslatable(f"{binding.name} is defined in more than one way. Define it once")
        if isinstance(maker, ast.FunctionDef):
            return self.closure(maker)
        assert isinstance(maker, ast.alias)
        return self.context.outside_value(maker, binding.name, partial(imported, self.source.definition, maker))
