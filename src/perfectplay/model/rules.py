"""The Rules record: everything that was read from a rules file."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from types import FunctionType
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.shape import Shape
from perfectplay.model.wording import suggest

Case = dict[str, Any]
"""Inputs and parameters by name: inputs first, in their order."""

REQUIRED: Any = object()


@dataclass(frozen=True)
class Argument:
    """An input or a parameter."""

    name: str
    shape: Shape
    default: Any = REQUIRED
    default_shape: Shape | None = None
    """A default need not have the annotated shape: None does not."""

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    def shape_of(self, value: Any) -> Shape:
        return self.default_shape if self.default_shape and value is self.default else self.shape

    def write(self, value: Any) -> str:
        return self.shape_of(value).write(value)


@dataclass(frozen=True)
class Hook:
    """One function of a rules file."""

    name: str
    function: Callable[..., Any]
    keywords: tuple[str, ...]
    file: str
    line: int

    @classmethod
    def of(cls, name: str, function: Callable[..., Any]) -> "Hook":
        arguments = inspect.signature(function).parameters.values()
        keywords = tuple(argument.name for argument in arguments if argument.kind is argument.KEYWORD_ONLY)
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code is None:
            return cls(name, function, keywords, file=name, line=0)
        return cls(name, function, keywords, code.co_filename, code.co_firstlineno)

    @property
    def place(self) -> str:
        return f"{os.path.basename(self.file)}, line {self.line}" if self.line else self.file

    @property
    def scope(self) -> dict[str, Any]:
        """The names of the module that defines it."""
        return getattr(inspect.unwrap(self.function), "__globals__", {})

    def bind(self, values: Mapping[str, Any]) -> Callable[..., Any]:
        """The function with the keyword-only arguments that it names filled in."""
        function = self.function
        if not self.keywords:
            return function
        keywords = {name: values[name] for name in self.keywords if name in values}
        if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
            return partial(function, **keywords)
        # A copy with new defaults is called as fast as the original; a partial is not.
        copy = FunctionType(
            function.__code__, function.__globals__, self.name, function.__defaults__, function.__closure__
        )
        copy.__kwdefaults__ = keywords
        return copy


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    doc: str
    hooks: Mapping[str, Hook]
    fields: tuple[str, ...]
    inputs: tuple[Argument, ...]
    parameters: tuple[Argument, ...]
    stuck: str = "loss"
    endless: str = "draw"
    scoring: bool = False
    ask: str = "score"
    alphabet: str | None = None
    layout: str | None = None
    origin: str = ""
    """What names this game on a command line, if anything does."""
    expert: Expert | None = field(default=None, repr=False)

    @cached_property
    def arguments(self) -> dict[str, Argument]:
        return {argument.name: argument for argument in self.inputs + self.parameters}

    @cached_property
    def partisan(self) -> bool:
        """Whether the value of a state depends on who is to move."""
        return self.endless != "draw" or any("player" in hook.keywords for hook in self.hooks.values())

    @cached_property
    def numeric(self) -> bool:
        """Whether all that a file of cases has to hold is numbers."""
        needs_text = any(argument.shape.textual and argument.required for argument in self.parameters)
        return all(argument.shape.numeric for argument in self.inputs) and not needs_text

    @property
    def asks_winner(self) -> bool:
        return self.ask == "winner" if self.scoring else self.ask != "moves"

    @property
    def no_grundy(self) -> str | None:
        """Why Grundy values do not apply to this kind of game, if they do not."""
        if self.scoring:
            return "it keeps a score"
        if self.stuck != "loss":
            return f'STUCK is "{self.stuck}"'
        if self.endless != "draw":
            return f'ENDLESS is "{self.endless}"'
        return "its rules depend on the player" if self.partisan else None

    def find(self, name: str) -> Argument | None:
        """An exact name wins; else letter case is ignored."""
        if name in self.arguments:
            return self.arguments[name]
        near = [argument for known, argument in self.arguments.items() if known.lower() == name.lower()]
        return near[0] if len(near) == 1 else None

    def argument(self, name: str) -> Argument:
        if found := self.find(name):
            return found
        known = ", ".join(self.arguments) or "none"
        raise InputError(
            f"{self.name} has no input or parameter {name!r} (it has {known}).{suggest(name, self.arguments)}"
        )

    def given(self, inputs: Sequence[Any], named: Mapping[str, Any]) -> Case:
        """The values given by position and by name, under their exact names and in their shapes."""
        if len(inputs) > len(self.inputs):
            names = ", ".join(argument.name for argument in self.inputs) or "none"
            raise InputError(f"{len(inputs)} inputs were given, but {self.name} takes these: {names}")
        pairs = list(zip(self.inputs, inputs, strict=False))
        pairs += [(self.argument(name), value) for name, value in named.items()]
        case: Case = {}
        for argument, value in pairs:
            if argument.name in case:
                raise InputError(f"{argument.name} was given twice", argument.name)
            case[argument.name] = argument.shape.conform(value, argument.name)
        return case

    def complete(self, given: Mapping[str, Any]) -> Case:
        """A whole case: what was given, and the defaults."""
        case = {name: given.get(name, argument.default) for name, argument in self.arguments.items()}
        for name, value in case.items():
            if value is REQUIRED:
                raise self._missing(self.arguments[name])
        return case

    def size_of(self, case: Case) -> int:
        """The sum of a case's numbers and lengths."""
        return sum([self.arguments[name].shape_of(value).size(value) for name, value in case.items()])

    def without(self, *hooks: str) -> "Rules":
        return replace(self, hooks={name: hook for name, hook in self.hooks.items() if name not in hooks})

    def without_claims(self) -> "Rules":
        """With nothing left that could give the answer away: no formula, no strategy and no text."""
        expert = self.expert and Expert(self.expert.example)
        return replace(self.without("formula"), doc="", expert=expert)

    def _missing(self, argument: Argument) -> InputError:
        name = argument.name
        role = "input" if argument in self.inputs else "parameter"
        message = f"missing {role} {name} ({argument.shape}): give it as {name}=VALUE"
        if name == "player":
            message += ". For the player to move, put it after a * in the rules"
        return InputError(message, name)
