"""The languages in which programs are written and checked."""

import os
from pathlib import PurePath
from typing import NamedTuple


class Language(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    """The endings of its files, the usual one first."""
    comment: str = "//"


LANGUAGES = {
    "cpp": Language("C++", (".cpp", ".cc", ".cxx", ".c++")),
    "python": Language("Python", (".py", ".py3"), comment="#"),
    "c": Language("C", (".c",)),
    "java": Language("Java", (".java",)),
    "csharp": Language("C#", (".cs",)),
    "javascript": Language("JavaScript", (".js", ".cjs")),
}
ALL_SUFFIXES = ", ".join(language.suffixes[0] for language in LANGUAGES.values())


def language_of(path: str | os.PathLike[str]) -> str | None:
    suffix = PurePath(path).suffix.lower()
    return next((name for name, language in LANGUAGES.items() if suffix in language.suffixes), None)
