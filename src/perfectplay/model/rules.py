"""The Rules record: everything that was read from a rules file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.hook import Hook
from perfectplay.model.leftovers import Caches, Leftovers, Memos
from perfectplay.model.set_order import SetOrder
from perfectplay.model.shape import Shape
from perfectplay.model.wording import suggest

if TYPE_CHECKING:
    from perfectplay.model.limits import Limits

Case = dict[str, Any]
"""Inputs and parameters by name: inputs first, in their order."""

REQUIRED: Any = object()
SHORTCUTS = ("bound", "canonical", "parts")
"""The hooks that search relies on, and that may be false."""
OWN_POINTS = ("first", "second", "both")
"""The questions about what each player scores."""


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
    alphabet: str | Mapping[str, str] | None = None
    layout: str | None = None
    format: int = 1
    limits: "Limits | None" = field(default=None, repr=False)
    """None in format 1."""
    say: Sequence[str] | None = None
    prefix: str = ""
    names_winner: bool = False
    """Whether `outcome` may return "P1" or "P2"."""
    origin: str = ""
    """What names this game on a command line, if anything does."""
    expert: Expert | None = field(default=None, repr=False)
    handles_exceptions: bool = False
    """Whether the hooks could swallow the interruption of a search."""
    leftovers: Leftovers | None = field(default=None, repr=False)
    """None if `start` and `valid` can leave nothing behind."""
    memos: Memos | None = field(default=None, repr=False)
    """None if play keeps no table of its own."""
    caches: Caches = field(default_factory=Caches, repr=False)
    set_order: SetOrder | None = field(default=None, repr=False)
    """None if the rules have no set of strings."""
    hits: bytearray | None = field(default=None, repr=False)
    """Where the probes of instrumented rules record their outcomes."""

    @cached_property
    def arguments(self) -> dict[str, Argument]:
        return {argument.name: argument for argument in self.inputs + self.parameters}

    @cached_property
    def partisan(self) -> bool:
        """Whether the value of a state depends on who is to move."""
        playing = (hook for hook in self.hooks.values() if hook.name != "show")
        return self.endless != "draw" or self.names_winner or any("player" in hook.keywords for hook in playing)

    @cached_property
    def numeric(self) -> bool:
        """Whether all that a file of cases has to hold is numbers."""
        needs_text = any(argument.shape.textual and argument.required for argument in self.parameters)
        return all(argument.shape.numeric for argument in self.inputs) and not needs_text

    @property
    def asks_winner(self) -> bool:
        return self.question == "winner"

    @property
    def question(self) -> str:
        """What the answers are: "winner", "score", another value of ASK, or "answer" for the file's own."""
        if "answer" in self.hooks:
            return "answer"
        return "winner" if self.ask == "score" and not self.scoring else self.ask

    @property
    def asks_value(self) -> bool:
        """Whether the answer follows from the value of the start alone."""
        return self.question in ("winner", "score")

    @property
    def has_free_answers(self) -> bool:
        """Whether an answer may be other than one winner or one whole number."""
        return self.question in ("answer", "both", "length")

    @property
    def restricts_inputs(self) -> bool:
        return self.limits is not None or "valid" in self.hooks

    def alphabet_of(self, name: str) -> str | None:
        return self.alphabet.get(name) if isinstance(self.alphabet, Mapping) else self.alphabet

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
            if value is REQUIRED:  # It may be a length, which the lists show.
                measured = self.limits.layout.measure(given) if self.limits and None not in given.values() else {}
                if name not in measured:
                    raise self._missing(self.arguments[name])
                case[name] = measured[name]
        return case

    def size_of(self, case: Case) -> int:
        """The sum of a case's numbers and lengths."""
        return sum([self.arguments[name].shape_of(value).size(value) for name, value in case.items()])

    def without(self, *hooks: str) -> "Rules":
        return replace(self, hooks={name: hook for name, hook in self.hooks.items() if name not in hooks})

    def with_hooks(self, hooks: Mapping[str, Hook], hits: bytearray | None = None) -> "Rules":
        return replace(self, hooks=hooks, hits=hits or self.hits)

    def forget(self) -> None:
        """Drop all that the rules have remembered while they were played."""
        self.caches.clear()
        if self.memos:
            self.memos.restore()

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
