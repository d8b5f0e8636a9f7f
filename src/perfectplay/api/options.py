"""Limits and switches: the one reserved keyword, `options=`. Nothing outside this folder needs the whole of it."""

import dataclasses
import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError
from perfectplay.model.wording import suggest
from perfectplay.solving.approach import Approach

Command = str | Sequence[str]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """Each field is the flag of the same name. A function ignores those it has no use for."""

    seconds: float | None = None
    max_positions: int | None = None
    max_memory: int | None = None
    compile: bool = False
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
    force: bool = False
    progress: Callable[[str], None] | None = None
    """Told what is going on during long work, perhaps from another thread."""
    note: Callable[[str], None] | None = None
    """Told of anything skipped or doubtful. By default these are Python warnings."""

    def __post_init__(self) -> None:
        for name in ("seconds", "max_positions", "max_memory", "limit", "size", "max_cases", "timeout"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise InputError(f"{name.replace('_', '-')} must be a number above 0, not {value!r}")

    def tell(self, message: str) -> None:
        if self.note:
            self.note(message)
        else:
            warnings.warn(message, stacklevel=2)


OptionsLike = Options | Mapping[str, Any] | None


def as_options(options: OptionsLike) -> Options:
    if isinstance(options, Options):
        return options
    known = [field.name for field in dataclasses.fields(Options)]
    for name in options or {}:
        if name not in known:
            raise InputError(f"there is no option {name!r}.{suggest(name, known)}")
    return Options(**(options or {}))


def budget_of(options: Options) -> Budget:
    # Compiled tables are far smaller, so memory alone holds them.
    max_positions = options.max_positions or (sys.maxsize if options.compile else None)
    return Budget(options.seconds, max_positions, options.max_memory, progress=options.progress, note=options.note)


def approach_of(options: Options) -> Approach:
    return Approach(search=options.search, compiled=options.compile)
