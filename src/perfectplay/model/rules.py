"""The Rules record: everything that was read from a rules file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from perfectplay.model.domain import Domain
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Expert
from perfectplay.model.global_state import Caches, GlobalState, Memos
from perfectplay.model.hook import Hook
from perfectplay.model.limits import Limits
from perfectplay.model.set_order import SetOrder
from perfectplay.model.shape import Shape
from perfectplay.model.wording import suggest

Case = dict[str, Any]
"""Inputs and parameters by name: inputs first, in their order."""

REQUIRED: Any = object()
SHORTCUTS = ("bound", "canonical", "parts")
"""The hooks that search relies on, and that may be false."""
INPUT_HOOKS = ("start", "valid", "formula", "answer")
"""The hooks that take a case's inputs, where the others take a state."""
OWN_POINTS = ("first", "second", "both")
"""The questions about what each player scores."""


@dataclass(frozen=True)
class Argument:
    name: str
    shape: Shape
    default: Any = REQUIRED
    default_shape: Shape | None = None
    """The shape of the default, which need not be the annotated one: None is no list."""
    is_generated: bool = True
    """Whether the shape says enough about this argument for values to be made from it."""

    is_varied: bool = False
    """Whether only `answer` gives this argument a value, in its calls of `solve`. A case then holds None for it."""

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
    limits: Limits = field(default_factory=Limits, repr=False)
    say: Sequence[str] | None = None
    prefix: str = ""
    names_winner: bool = False
    """Whether `outcome` may return "P1" or "P2"."""
    origin: str = ""
    """The name or path that stands for this game on a command line, if there is one."""
    expert: Expert | None = field(default=None, repr=False)
    handles_exceptions: bool = False
    """Whether the hooks could swallow the interruption of a search."""
    global_state: GlobalState | None = field(default=None, repr=False)
    """What `start` and `valid` leave in globals, or None if they can leave nothing."""
    memos: Memos | None = field(default=None, repr=False)
    """The tables that play fills for itself, or None if it has none."""
    caches: Caches = field(default_factory=Caches, repr=False)
    set_order: SetOrder | None = field(default=None, repr=False)
    """The guard against the order of sets, or None if the rules have no set of strings."""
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
    def is_all_numbers(self) -> bool:
        """Whether a file of cases needs to hold nothing but whole numbers."""
        needs_text = any(argument.shape.token == "text" and argument.required for argument in self.parameters)
        return all(argument.shape.token == "integer" for argument in self.inputs) and not needs_text

    @cached_property
    def alphabets(self) -> dict[str, str]:
        """The letters that ALPHABET gives to each argument that holds text."""
        declared = {name: Domain(letters=self.alphabet_of(name) or "") for name in self.arguments}
        letters = {name: self.arguments[name].shape.letters(domain) for name, domain in declared.items()}
        return {name: own for name, own in letters.items() if own}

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
        return self.limits.apply or "valid" in self.hooks

    def inputs_of(self, hook: Hook) -> list[str]:
        """Returns the inputs that `valid`, `formula` or `answer` takes. It may leave out those that `answer` varies."""
        places = len(hook.parameters) - len(hook.keywords) - (hook.name == "answer")
        return [one.name for one in self.inputs if not one.is_varied or places >= len(self.inputs)]

    @cached_property
    def playing_parameters(self) -> list[str]:
        """The parameters on which play depends, once it has started."""
        named = {name for hook in self.hooks.values() if hook.name not in INPUT_HOOKS for name in hook.keywords}
        return [one.name for one in self.parameters if one.name in named or self.global_state]

    def alphabet_of(self, name: str) -> str | None:
        return self.alphabet.get(name) if isinstance(self.alphabet, Mapping) else self.alphabet

    @property
    def no_grundy(self) -> str | None:
        """Why Grundy values do not apply to this game, or None if they do."""
        if self.scoring:
            return "it keeps a score"
        if self.stuck != "loss":
            return f'STUCK is "{self.stuck}"'
        if self.endless != "draw":
            return f'ENDLESS is "{self.endless}"'
        return "its rules depend on the player" if self.partisan else None

    def find(self, name: str) -> Argument | None:
        """Looks an argument up by its name. An exact name wins, and otherwise letter case is ignored."""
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
        """Returns the values that were given by position and by name, under their exact names and in their shapes."""
        if len(inputs) > len(self.inputs):
            names = ", ".join(argument.name for argument in self.inputs) or "none"
            raise InputError(f"{len(inputs)} inputs were given, but {self.name} takes these: {names}")
        pairs = list(zip(self.inputs, inputs, strict=False))
        pairs += [(self.argument(name), value) for name, value in named.items()]
        case: Case = {}
        for argument, value in pairs:
            if argument.name in case:
                raise InputError(f"{argument.name} was given twice", argument.name)
            if value is not None or not argument.is_varied:
                case[argument.name] = argument.shape.conform(value, argument.name)
        return case

    def complete(self, given: Mapping[str, Any]) -> Case:
        """Fills in the defaults, and the lengths that the lists show, to make a whole case."""
        case = {name: given.get(name, argument.default) for name, argument in self.arguments.items()}
        for name, value in case.items():
            if value is REQUIRED:  # It may be a length, which the lists show.
                measured = self.limits.layout.measure(given) if None not in given.values() else {}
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
        """Returns the rules with nothing that could give the answer away: no formula, no strategy and no text."""
        expert = self.expert and Expert(self.expert.example)
        return replace(self.without("formula"), doc="", expert=expert)

    def _missing(self, argument: Argument) -> InputError:
        name = argument.name
        role = "input" if argument in self.inputs else "parameter"
        message = f"missing {role} {name} ({argument.shape}): give it as {name}=VALUE"
        if name == "player":
            message += ". For the player to move, put it after a * in the rules"
        return InputError(message, name)
