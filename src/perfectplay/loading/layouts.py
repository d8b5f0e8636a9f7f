"""From the text of a layout to a Layout."""

import re
from collections.abc import Container, Mapping
from typing import Any

from perfectplay.ir.expressions import read_quantity
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity
from perfectplay.model.limits import VERTICES
from perfectplay.model.rules import Rules
from perfectplay.shapes import shape_of

_NAME = r"[^\W\d]\w*"
_ITEM = re.compile(rf"\s*(?:/|(?:(?P<name>{_NAME})|\((?P<columns>[\w\s,]+)\))(?P<lengths>(?:\[[^\[\]]+\])*))")
_HEIGHTS_AND_WIDTHS = {("h", "w"), ("n", "m"), ("r", "c"), ("rows", "cols"), ("rows", "columns"), ("height", "width")}


def layout_of(
    rules: Rules, text: str | None = None, given: Mapping[str, Any] | None = None, limited: Container[str] = ()
) -> Layout:
    """The layout that `text` spells, else the game's own. A length may use a `given` parameter.

    `limited` are the keys of LIMITS.
    """
    if rules.limits and not text:
        return rules.limits.layout
    text = text or rules.layout or _default(rules)
    try:
        layout = _parsed(rules, text, {name for name, value in (given or {}).items() if isinstance(value, int)})
    except InputError as error:
        raise InputError(f"layout {text!r}: {error}") from None
    return _with_implied_lengths(layout, limited) if rules.format > 1 else layout


def complete_layout(rules: Rules, text: str | None, given: Mapping[str, Any]) -> Layout:
    """The layout to write cases in. It must hold whatever varies between them."""
    layout = layout_of(rules, text, given)
    for name, argument in rules.arguments.items():
        if argument.required and name not in layout.names and name not in given:
            raise InputError(f"the layout {layout.text!r} leaves out {name}: add it, or fix it with {name}=VALUE")
    return layout


def depths_in(text: str) -> dict[str, int]:
    """How many lengths each name has. This needs no shapes, and so can help to find them."""
    found = (match for match in _ITEM.finditer(text) if match["name"] or match["columns"])
    return {name: match["lengths"].count("[") for match in found for name in _names(match)}


def _names(found: re.Match[str]) -> list[str]:
    return [found["name"]] if found["name"] else found["columns"].replace(",", " ").split()


def _parsed(rules: Rules, text: str, numbers: set[str]) -> Layout:
    """`numbers` are the names that a length may use. Each single number that is read joins them."""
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
                if item.shape.is_number and not item.lengths:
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
    """In 'h w / grid[h]', w is the width. A grid with no number to spare is made square."""
    used = {name for item in layout.items for length in item.lengths for name in length.names}
    spare: list[Item] = []
    items = []
    for item in layout.items:
        if item.shape.is_number and not item.lengths and item.name not in used:
            spare.append(item)
        elif item.shape.textual and len(item.lengths) == len(item.shape.dimensions):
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


def _default(rules: Rules) -> str:
    """T, then each input and parameter, a list after its lengths."""
    words = ["T"]
    for name, argument in rules.arguments.items():
        shape, spelled = argument.shape, name
        if name in words[1:]:  # It has been placed as a length.
            continue
        if shape.needs_vertices and VERTICES not in words:
            words.append(VERTICES)
        for depth, fixed in enumerate((*shape.dimensions, None) if shape.has_equal_rows else shape.dimensions):
            if fixed:
                spelled += f"[{fixed}]"
            elif depth == 0 and shape.usual_length:
                words += sorted(read_quantity(shape.usual_length).names - set(words))
                spelled += f"[{shape.usual_length}]"
            elif depth == 1 and rules.format > 1 and len(shape.dimensions) == 2:
                spelled += f"[{OWN_LENGTH.text}]"
            else:
                words.append(f"{name}_{('length', 'width')[depth] if depth < 2 else f'width{depth}'}")
                spelled += f"[{words[-1]}]"
        words.append(spelled)
    return " ".join(words)
