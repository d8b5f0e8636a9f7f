"""Limits and switches: the one reserved keyword, `options=`. Nothing outside this folder needs the whole of it."""

import dataclasses
import keyword
import math
import os
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from perfectplay.model.budget import Budget
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.wording import brief, suggest
from perfectplay.solving.approach import Approach

Command = str | Sequence[str]
LONGEST_SECONDS = 10**8
"""The longest time limit, which is three years. A longer one is as good as none."""
PACKAGE_FORMATS = ("kattis", "legacy", "polygon")
_TIMES = ("seconds", "timeout", "time_limit")
_COUNTS = ("max_positions", "max_memory", "limit", "size", "max_cases")
_SWITCHES = ("compile", "search", "grundy", "line", "moves", "count", "contest", "force", "smt")


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """Each field is the flag of the same name. A function ignores those it has no use for."""

    seconds: float | None = None
    max_positions: int | None = None
    max_memory: int | None = None
    compile: bool | None = None
    """Whether search is native: True insists on that, and False forbids it."""
    search: bool = False
    grundy: bool = False
    line: bool = False
    moves: bool = False
    limit: int | None = None
    count: bool = False
    size: int | None = None
    contest: bool = False
    layout: str | None = None
    say: Sequence[str] | str | None = None
    prefix: str = ""
    seed: int | None = None
    max_cases: int | None = None
    run: Command | None = None
    timeout: float | None = None
    samples: str | os.PathLike[str] | None = None
    against: Sequence[Command] = ()
    solution: Command | None = None
    force: bool = False
    progress: Callable[[str], None] | None = None
    """A function that is told what is going on during long work, perhaps from another thread."""
    note: Callable[[str], None] | None = None
    """A function that is told of anything skipped or doubtful. By default, such notes are Python warnings."""
    language: str = "cpp"
    time_limit: float | None = None
    smt: bool = False
    """Whether a Proof is to hold its queries."""
    hint: Sequence[str] = ()
    """Expressions over the inputs that a formula may use. One may be given as a string."""
    family: Sequence[str] = ()
    """Inputs of a table that are worked out from its ranges, each as NAME=EXPR. One may be given as a string."""
    source: str | os.PathLike[str] | None = None
    function: str | None = None
    """The name of the method that `export` writes, or that `check` calls in `source`."""
    format: str = "legacy"
    """The format of a problem package."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            settled = field.default if value is None else _settled(field.name, value)
            object.__setattr__(self, field.name, settled)

    def tell(self, message: str) -> None:
        if self.note:
            self.note(message)
        else:
            warnings.warn(message, stacklevel=2)


OptionsLike = Options | Mapping[str, Any] | None


def as_options(options: OptionsLike) -> Options:
    if isinstance(options, Options):
        return options
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict or an Options, not {brief(options)}")
    known = [field.name for field in dataclasses.fields(Options)]
    for name in options or {}:
        if name not in known:
            raise InputError(f"there is no option {name!r}.{suggest(str(name), known)}")
    return Options(**(options or {}))


def budget_of(options: Options) -> Budget:
    return Budget(
        options.seconds, options.max_positions, options.max_memory, progress=options.progress, note=options.note
    )


def approach_of(options: Options) -> Approach:
    return Approach(search=options.search, compiled=options.compile)


def _settled(name: str, value: Any) -> Any:
    """Checks an option's value, and returns it in the form that the rest of the code relies on."""

    def require(holds: object, wanted: str) -> None:
        if not holds:
            raise InputError(f"{name.replace('_', '-')} must be {wanted}, not {brief(value)}")

    if hasattr(value, "tolist"):
        value = value.tolist()
    if name in (*_TIMES, *_COUNTS):
        require(isinstance(value, int | float) and value > 0, "a number above 0")
        return min(value, LONGEST_SECONDS) if name in _TIMES else math.ceil(min(value, HUGE))
    if name in _SWITCHES:
        require(isinstance(value, int), "true or false")
    elif name in ("layout", "prefix"):
        require(isinstance(value, str), "a string")
    elif name == "language":
        require(value in list(LANGUAGES), f"one of {', '.join(LANGUAGES)}")
    elif name == "format":
        require(value in PACKAGE_FORMATS, f"one of {', '.join(PACKAGE_FORMATS)}")
    elif name == "function":
        is_a_name = isinstance(value, str) and value.isascii() and value.isidentifier()
        require(is_a_name and not keyword.iskeyword(value) and value != "main", "a name such as canWin")
    elif name == "seed":
        require(isinstance(value, int | float | str | bytes), "a whole number")
    elif name in ("samples", "source"):
        require(isinstance(value, str | os.PathLike), "a path")
    elif name in ("progress", "note"):
        require(callable(value), "a function")
    elif name in ("hint", "family"):
        require(_are_all(value, str), "a string, or a list of strings")
        return (value,) if isinstance(value, str) else tuple(value)
    elif name == "say":
        require(_are_all(value, str), "words")
    elif name in ("run", "solution"):
        require(_are_all(value, str | os.PathLike), "a command, as a string or as a list of words")
    elif name == "against":
        is_list = isinstance(value, Collection) and all(_are_all(command, str | os.PathLike) for command in value)
        require(is_list, "a list of commands")
    return value


def _are_all(values: object, kind: Any) -> bool:
    return isinstance(values, Sequence) and all(isinstance(value, kind) for value in values)
