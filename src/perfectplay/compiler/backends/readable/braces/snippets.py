"""Helpers that are written in the target language, of which a program gets those that it uses."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from perfectplay.compiler.tree import Function

_DEFINED = re.compile(r"^(?:#define|struct|(?:sealed )?class) (\w+)|(\w+(?:<<|>>)?)(?:<\w+>)?\(|(\w+) = ", re.MULTILINE)


class Snippets:
    """The definitions in a file. Each follows an empty line, and comes after those that it uses."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def names(self) -> list[str]:
        return list(self._definitions)

    def needed_by(self, blocks: Sequence[str], wanted: Iterable[str] = ()) -> dict[str, str]:
        """Returns by name the definitions that are wanted or that some code uses, with all that they use in turn."""
        code, needed = code_in("\n".join(blocks)), dict[str, str]()
        for name, definition in reversed(self._definitions.items()):
            if name in wanted or (name.isidentifier() and re.search(rf"(?<![\w.:]){name}\b", code)):
                needed = {name: definition, **needed}
                code += code_in(definition)
        return needed

    @cached_property
    def _definitions(self) -> dict[str, str]:
        blocks = self._path.read_text(encoding="ascii").strip().split("\n\n")[1:]
        named = [(_DEFINED.search(re.sub(r"template <.*", "", code_in(block))), block) for block in blocks]
        return {next(filter(None, found.groups())): block for found, block in named if found}


def comment_on(function: Function) -> list[str]:
    """Returns a function's summary as a comment, unless it has signs that could end one or join two lines."""
    line = function.summary.replace("{", "").replace("}", "")
    return [f"// {line}"] if re.fullmatch(r"[ -\[\]-~]*[ -.0-\[\]-~]", line) else []


def code_in(text: str) -> str:
    """Returns a source without its strings and comments."""
    return re.sub(r'"(\\.|[^"\\\n])*"|//.*', "", text)
