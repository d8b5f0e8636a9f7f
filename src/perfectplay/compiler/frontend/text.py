"""Translating f-strings, `str` and the other ways to make a string of a value."""

import re

from perfectplay.compiler.builders import Unreached, as_int, as_str, choice, convert, is_none, literal, present
from perfectplay.compiler.frontend.iteration import as_tuple, item_type
from perfectplay.compiler.frontend.library import strings
from perfectplay.compiler.frontend.site import Site
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.tree import Expression
from perfectplay.compiler.types import ANY, BOOL, INT, NEVER, NONE, STR, Maybe, TupleOf, Untranslatable, without_none

_INTEGER_FORMAT = re.compile(r"(?:(0?)([1-9][0-9]*))?([bdox]?)")
_BASES = {"b": 2, "o": 8, "x": 16}


def text_of(site: Site, value: Expression) -> Expression:
    if value.type == NEVER:
        raise Unreached
    if value.type == STR:
        return value
    if value.type == INT:
        return primitive("decimal", STR, value)
    if value.type == BOOL:
        return choice(value, literal("True"), literal("False"))
    if isinstance(value.type, Maybe) or value.type == NONE:
        value = site.hold(value)
        if value.type == NONE:
            return literal("None")
        return choice(is_none(value), literal("None"), text_of(site, present(value)))
    if value.type == ANY:  # An integer in there may have been a truth value, so only a string is sure of its text.
        return as_str(value)
    raise Untranslatable(f"the text of {value.type} cannot be compiled")


def formatted(site: Site, value: Expression, specification: str) -> Expression:
    if not specification:
        return text_of(site, value)
    found = _INTEGER_FORMAT.fullmatch(specification)
    if not found:
        raise Untranslatable(f"the format {specification!r} cannot be compiled")
    zero, width, letter = found.groups()
    number = as_int(value)
    digits = in_base(site, number, letter, "") if letter in _BASES else primitive("decimal", STR, number)
    return site.call(strings.zfill if zero else strings.rjust, digits, literal(int(width))) if width else digits


def in_base(site: Site, number: Expression, letter: str, prefix: str) -> Expression:
    return site.call(strings.in_base, as_int(number), literal(_BASES[letter]), literal(prefix))


def join_text(site: Site, separator: Expression, parts: Expression, /) -> Expression:
    pieces = as_tuple(site, parts)
    if without_none(item_type(pieces.type)) not in (STR, ANY, NEVER):
        raise Untranslatable(f"join needs strings, not {item_type(pieces.type)}")
    return primitive("join", STR, as_str(separator), convert(pieces, TupleOf(STR)))
