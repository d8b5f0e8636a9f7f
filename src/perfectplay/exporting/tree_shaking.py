"""Tree shaking: one file from many headers, with only the declarations that a program uses."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

_WORD = re.compile(r"[A-Za-z_]\w*")
_NAMESPACE = ("namespace pp {", "}  // namespace pp")


class Declaration(NamedTuple):
    text: str
    names: frozenset[str]
    """The names that are declared. A declaration without any is always kept."""
    is_type: bool
    takes: frozenset[str]
    """The identifiers in the parameters, or in what the declaration is specialised for."""

    @property
    def is_alias(self) -> bool:
        return self.is_type and re.search("^using ", self.text, re.MULTILINE) is not None


def shaken(headers: Sequence[str], folders: Sequence[Path], program: str) -> str:
    """The headers' text, as far as the program needs it, and without their comments."""
    lines = list(_lines_of(headers, folders, set()))
    declarations = [_declaration(text) for text in _split(lines)]
    types = {name for one in declarations if one.is_type for name in one.names}
    aliases = {min(one.names): set(_WORD.findall(one.text)) & types - one.names for one in declarations if one.is_alias}
    used = set(_WORD.findall(program))
    kept = [False] * len(declarations)

    def is_needed(one: Declaration) -> bool:
        # What takes a type that nothing mentions can never be called, though another thing has its name.
        can_be_called = all(name in used or aliases.get(name, {name}) <= used for name in one.takes & types)
        return not one.names or (bool(one.names & used) and can_be_called)

    while new := [at for at, one in enumerate(declarations) if not kept[at] and is_needed(one)]:
        for at in new:
            kept[at] = True
            used.update(_WORD.findall(declarations[at].text))
    text = "\n".join(one.text for one, is_kept in zip(declarations, kept, strict=True) if is_kept)
    return text.replace(f"{_NAMESPACE[1]}\n{_NAMESPACE[0]}\n", "")


def _lines_of(headers: Sequence[str], folders: Sequence[Path], seen: set[str]) -> Iterator[str]:
    for header in headers:
        if header in seen:
            continue
        seen.add(header)
        path = next(folder / header for folder in folders if (folder / header).exists())
        for line in path.read_text().splitlines():
            if included := re.fullmatch(r'#include "(.*)"', line):
                yield from _lines_of([included[1]], folders, seen)
            elif line in _NAMESPACE:
                yield line
            elif (code := line.partition("//")[0].rstrip()) not in ("", "#pragma once"):
                yield re.sub("^ +", lambda indent: "\t" * (len(indent[0]) // 4), code)


def _split(lines: Sequence[str]) -> Iterator[str]:
    """Splits lines into declarations. Each begins at the margin, and ends with a line there that closes it."""
    gathered: list[str] = []
    for line in lines:
        gathered.append(line)
        text = "\n".join(gathered)
        is_closed = text.count("{") == text.count("}") and line.endswith((";", "}"))
        if is_closed or line in _NAMESPACE or (len(gathered) == 1 and line.startswith("#")):
            yield text
            gathered = []


def _declaration(text: str) -> Declaration:
    head = re.sub(r"template <.*?>\n|__attribute__\(\(.*?\)\)|\[\[.*?\]\]", "", text)
    names: list[str] = []
    takes = ""
    if text.startswith(("#", "static_assert")) or text in _NAMESPACE or "operator" in head.partition("{")[0]:
        return Declaration(text, frozenset(), False, frozenset())
    if found := re.match(r"enum (?:class )?(\w+) \{(.*)\}", head):
        names = [found[1], *_WORD.findall(found[2])]
    elif found := re.match(r"(?:struct|using) (\w+)(<.*>)?", head):
        names, takes = [found[1]], found[2] or ""
    elif variables := re.match(r"(?:static thread_local|constexpr) [\w*]+ (\w+)(<.*?>)?( =|;)", head):
        names, takes = [variables[1], *re.findall(r", (\w+) =", head)], variables[2] or ""
    elif function := re.search(r"(\w+)\((.*?)\)( const)?( \{|;| ->)", head, re.DOTALL):
        names, takes = [function[1]], function[2]
    return Declaration(text, frozenset(names), found is not None, frozenset(_WORD.findall(takes)))
