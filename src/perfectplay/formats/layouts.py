"""Parsing the text of a layout, such as 'T n values[n]'."""

import re
from collections.abc import Container, Mapping
from typing import Any

from perfectplay.compiler.syntax.expressions import read_quantity
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Rules
from perfectplay.shapes import shape_of

_NAME = r"[^\W\d]\w*"
_ITEM = re.compile(rf"\s*(?:/|(?:(?P<name>{_NAME})|\((?P<columns>[\w\s,]+)\))(?P<lengths>(?:\[[^\[\]]+\])*))")
_HEIGHTS_AND_WIDTHS = {("h", "w"), ("n", "m"), ("r", "c"), ("rows", "cols"), ("rows", "columns"), ("height", "width")}


def layout_of(rules: Rules, text: str | None = None, given: Mapping[str, Any] | None = None) -> Layout:
    """Returns the layout that `text` spells, or else the game's own. A length may use a `given` parameter."""
    if not rules.limits.apply:
        return _layout(rules, text, given or {})
    return _with_implied_lengths(_layout(rules, text, given or {}), ()) if text else rules.limits.layout


def own_layout(rules: Rules, defaults: Mapping[str, Any], limited: Container[str]) -> Layout:
    """Parses a file's LAYOUT, or makes the default one. `limited` holds the keys of its LIMITS."""
    return _with_implied_lengths(_layout(rules, None, defaults), limited)


def _layout(rules: Rules, text: str | None, given: Mapping[str, Any]) -> Layout:
    text = text or rules.layout or default_layout(rules)
    try:
        return _parsed(rules, text, {name for name, value in given.items() if isinstance(value, int)})
    except InputError as error:
        raise InputError(f"layout {text!r}: {error}") from None


def complete_layout(rules: Rules, text: str | None, given: Mapping[str, Any]) -> Layout:
    """Returns the layout to write cases in. Raises InputError unless it holds all that varies between them."""
    layout = layout_of(rules, text, given)
    for name, argument in rules.arguments.items():
        if argument.required and name not in layout.names and name not in given:
            raise InputError(f"the layout {layout.text!r} leaves out {name}: add it, or fix it with {name}=VALUE")
    return layout


def depths_in(text: str) -> dict[str, int]:
    """Counts the lengths of each name in a layout. This needs no shapes, and so can help to find them."""
    found = (match for match in _ITEM.finditer(text) if match["name"] or match["columns"])
    return {name: match["lengths"].count("[") for match in found for name in _names(match)}


def _names(found: re.Match[str]) -> list[str]:
    return [found["name"]] if found["name"] else found["columns"].replace(",", " ").split()


def _parsed(rules: Rules, text: str, numbers: set[str]) -> Layout:
    """Parses a layout whose lengths may use `numbers`. Each single number that it reads joins them."""
    items: list[Item] = []
    at, starts_line, counted = 0, False, False
    while text[at:].strip():
        found = _ITEM.match(text, at)
        if not found:
            raise InputError(f"cannot read {text[at:].strip()!r}. A layout looks like 'T n values[n]'")
        is_first, at = at == 0, found.end()
        if not (found["name"] or found["columns"]):
            starts_line = True
        elif is_first and found[0].strip() == "T" and ("T" not in rules.arguments or "T" in text[at:].split()):
            counted = True
        else:
            for name in _names(found):
                item = _item(rules, name, found, numbers, starts_line)
                if any(earlier.name == item.name for earlier in items):
                    raise InputError(f"{item.name} stands in it twice")
                if item.is_single:
                    numbers.add(item.name)
                items.append(item)
            starts_line = False
    if not items:
        raise InputError("it names no input")
    return Layout(text, counted, tuple(items))


def _item(rules: Rules, name: str, found: re.Match[str], numbers: set[str], starts_line: bool) -> Item:
    spelled = found[0].strip()
    lengths = tuple(_length(text, spelled, numbers) for text in re.findall(r"\[(.*?)\]", found["lengths"]))
    argument = rules.arguments.get(name)
    if (lengths or found["columns"]) and not argument:
        raise InputError(f"{name} is no input or parameter of {rules.name} ({', '.join(rules.arguments)})")
    shape = argument.shape if argument else shape_of(int)
    needed = len(shape.dimensions)
    if found["columns"] and (len(lengths) != 1 or needed > 1):
        raise InputError(f"{spelled} must be lists of single values, with one length after the bracket: (x y)[n]")
    if not needed <= len(lengths) <= needed + shape.spare_dimensions:
        wanted = "".join(f"[{fixed or 'length'}]" for fixed in shape.dimensions)
        raise InputError(f"{name} is {shape}, so write it as {name}{wanted}")
    if OWN_LENGTH in lengths and (len(lengths) != 2 or lengths[0] is OWN_LENGTH or needed == 1):
        raise InputError(f"in {spelled}, * can only be the length of the rows in a list of lists: rows[n][*]")
    for length, fixed in zip(lengths, shape.dimensions, strict=False):
        if fixed and length.text.isdecimal() and int(length.text) != fixed:
            raise InputError(f"{name} is {shape}, so the {length.text} in {spelled} must be {fixed}")
    columns = tuple(_names(found)) if found["columns"] else ()
    return Item(name, lengths, shape, is_argument=argument is not None, starts_line=starts_line, columns=columns)


def _length(text: str, spelled: str, numbers: set[str]) -> Quantity:
    if text.strip() == OWN_LENGTH.text:
        return OWN_LENGTH
    try:
        length = read_quantity(text)
    except SyntaxError:
        raise InputError(f"the length in {spelled} may use only names, numbers, +, - and *") from None
    if unread := sorted(length.names - numbers):
        raise InputError(f"{unread[0]} must be read, as a number, before {spelled}")
    return length


def _with_implied_lengths(layout: Layout, limited: Container[str]) -> Layout:
    """Finds the lengths of strings: in 'h w / grid[h]', w is the width. Without one, a grid is square."""
    used = {name for item in layout.items for length in item.lengths for name in length.names}
    spare: list[Item] = []
    items = []
    for item in layout.items:
        if item.is_single and item.name not in used:
            spare.append(item)
        elif len(item.lengths) < item.shape.depth:
            height = item.lengths[0].text.lower() if item.shape.has_equal_rows else None
            widths = [one for one in spare if not one.is_argument or (height, one.name.lower()) in _HEIGHTS_AND_WIDTHS]
            if not height and f"len({item.name})" in limited:  # Its lengths have limits of their own.
                widths = []
            if widths:
                spare.remove(widths[0])
                item = item._replace(implied=read_quantity(widths[0].name))
            elif height and item.lengths[0].names:
                item = item._replace(implied=read_quantity(item.lengths[0].text))
        items.append(item)
    return layout._replace(items=tuple(items))


def default_layout(rules: Rules) -> str:
    """Spells the layout of a file that has none: T, and then each argument, with a list after its lengths."""
    items = ["T"]
    for name, argument in rules.arguments.items():
        if name in items[1:]:  # It has been placed as a length.
            continue
        lengths = argument.shape.default_lengths(name)
        numbers = re.findall(_NAME, " ".join([VERTICES, *lengths] if argument.shape.needs_vertices else lengths))
        items += [number for number in numbers if number not in items]
        items.append(name + "".join(f"[{length}]" for length in lengths))
    return " ".join(items)
