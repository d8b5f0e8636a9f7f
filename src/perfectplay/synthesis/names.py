"""What a formula's variables are called in each language. An input may be named like a keyword or a helper."""

import builtins
import re
from collections.abc import Sequence
from itertools import chain, count

from perfectplay.model.rules import Argument
from perfectplay.synthesis.expr import Language
from perfectplay.synthesis.helpers import definitions, namespace

HEAP = "heap_value"
_CPP_WORDS = """
    alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t co_await co_return
    co_yield compl concept const const_cast consteval constexpr constinit decltype default delete do double
    dynamic_cast enum explicit export extern false float friend goto inline int long mutable namespace new noexcept
    not_eq nullptr operator or_eq private protected public register reinterpret_cast requires short signed sizeof static
    static_assert static_cast std struct switch template this thread_local throw true typedef typeid typename typeof
    union unsigned using virtual void volatile wchar_t xor xor_eq
"""
_LOWER_CASE_MACROS = "errno i386 linux major math_errhandling minor offsetof stderr stdin stdout unix"
_SAFE_IN_CPP = re.compile(r"[a-z][A-Za-z0-9_]*|[A-HJ-Z][0-9]?")
"""Other names with capitals may be macros, as EOF and I are."""


def names_in(language: Language, arguments: Sequence[Argument]) -> dict[str, str]:
    """Each argument's spelling, and under "" a spare name."""
    own = [argument.name for argument in arguments]
    names: dict[str, str] = {}
    for place, name in enumerate(own, 1):
        spelling = name
        if language == "cpp" and not re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9])*", name):
            spelling = f"input{place}"
        if language != "words" and (spelling != name or _is_taken(name, language)):
            spelling = _unused(spelling if spelling != name else f"{name}_", {*own, *names.values()})
        names[name] = spelling
    taken = {*own, *names.values()}
    return names | {"": next((name for name in ("x", "v") if name not in taken), None) or _unused("item", taken)}


def _is_taken(name: str, language: Language) -> bool:
    if name in ("formula", "_formula", HEAP):
        return True
    if language == "python":
        return name in namespace() or name in vars(builtins)
    is_reserved = name in _CPP_WORDS.split() or name in _LOWER_CASE_MACROS.split()
    return is_reserved or name in definitions("cpp") or not _SAFE_IN_CPP.fullmatch(name)


def _unused(name: str, taken: set[str]) -> str:
    numbered = (f"{name}{number}" for number in count(2))
    return next(spelling for spelling in chain([name], numbered) if spelling not in taken)
