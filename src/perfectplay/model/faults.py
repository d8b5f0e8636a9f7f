"""Wording a fault in a rules file: its file, line and state, and none of our frames."""

import os
import traceback
from collections.abc import Sequence
from typing import Any

from perfectplay.model.errors import RulesError, SetOrderError
from perfectplay.model.hook import Hook
from perfectplay.model.wording import brief


def place(file: str, line: int | None) -> str:
    return os.path.basename(file) + (f", line {line}" if line else "")


def line_in(file: str, error: BaseException) -> int | None:
    """The innermost line of the file that the error passed through."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None


def fault(hook: Hook, arguments: Sequence[Any], what: str, line: int | None = None) -> RulesError:
    call = f"{hook.name}({', '.join(map(brief, arguments))})"
    return RulesError(f"{place(hook.file, line or hook.line)}: {call} {what}")


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def raised(hook: Hook, arguments: Sequence[Any], error: BaseException) -> BaseException:
    """Returns the error to raise in place of an exception from a hook."""
    if isinstance(error, MemoryError | SetOrderError):
        return error
    hint = ""
    if isinstance(error, TypeError | AttributeError) and _lacks_annotations(hook):
        hint = ". If an input was read as the wrong kind, annotate it: int, str or tuple[int, ...]."
    return fault(hook, arguments, f"raised {described(error)}{hint}", line_in(hook.file, error))


def _lacks_annotations(hook: Hook) -> bool:
    return all(parameter.annotation is parameter.empty for parameter in hook.parameters.values())
