"""What a result is rendered to: lines, some of them labelled."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from perfectplay.model.plain import plain

LABEL_WIDTH = 11
INDENT = " " * LABEL_WIDTH


class LabelledLine(NamedTuple):
    label: str
    text: str
    folds: bool = True
    """Whether the text is prose, which may be wrapped. A command or an input must stay on its line."""


Lines = Iterator[str | LabelledLine]


def as_text(line: str | LabelledLine, width: int | None = None) -> str:
    """Writes a line. If a `width` is given, prose is wrapped to it."""
    if isinstance(line, str):
        return line
    text = line.text
    if width and line.folds and LABEL_WIDTH + len(text) > width:
        import textwrap

        text = "\n".join(textwrap.wrap(text, width - LABEL_WIDTH))
    return f"{line.label + ': ':<{LABEL_WIDTH}}" + text.replace("\n", f"\n{INDENT}")


def as_json(result: Any) -> str:
    return json.dumps(plain(result))
