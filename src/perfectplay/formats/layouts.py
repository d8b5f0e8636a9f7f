"""Parsing the text of a layout, such as 'T n values[n]'."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from perfectplay.compiler.syntax.expressions import IN_QUANTITIES, read_quantity
from perfectplay.model.domain import Domain, Scale, Span
from perfectplay.model.errors import InputError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity
from perfectplay.model.limits import CASES, VERTICES
from perfectplay.model.rules import Rules
from perfectplay.model.shape import Shape
from perfectplay.shapes import shape_of

_NAME = r"[^\W\d]\w*"
_WORDS = r"""'[^']*'|"[^"]*\""""
_ITEM = re.compile(
    rf"""\s*(?:
        (?P<mark>[/:])
        | until\s*(?P<closing>{_WORDS})
        | (?P<words>{_WORDS})
        | (?:(?P<name>{_NAME})|\((?P<columns>(?:[\w\s,]|{_WORDS})+)\))(?P<lengths>(?:\[[^\[\]]+\])*)
    )""",
    re.VERBOSE,
)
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
        return _parsed(rules, text, {name: shape_of(int) for name, value in given.items() if isinstance(value, int)})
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


def is_numeric(rules: Rules, layout: Layout | None) -> bool:
    """Whether a file holds nothing but whole numbers, and so may be tidied as it is read."""
    return rules.is_all_numbers and not (layout and layout.has_text)


def _names(found: re.Match[str]) -> list[str]:
    return [found["name"]] if found["name"] else re.findall(rf"{_WORDS}|\w+", found["columns"])


def _entries(text: str) -> list[re.Match[str]]:
    entries, at = [], 0
    while text[at:].strip():
        found = _ITEM.match(text, at)
        if not found:
            raise InputError(f"cannot read {text[at:].strip()!r}. A layout looks like 'T n values[n]'")
        entries.append(found)
        at = found.end()
    return entries


def _parsed(rules: Rules, text: str, given: Mapping[str, Shape]) -> Layout:
    """Parses a layout whose lengths may use the `given` names, and each name that it has read."""
    entries = _entries(text)
    closing = _words(entries.pop()["closing"]) if entries and entries[-1]["closing"] else ()
    if any(found["closing"] for found in entries):
        raise InputError("until and its closing text must come last")
    colons = [at for at, found in enumerate(entries) if found["mark"] == ":"]
    if len(colons) > 1:
        raise InputError("it may have only one colon")
    count = _count_among(rules, entries[: colons[0] if colons else 1], entries)
    if count and closing:
        raise InputError("it has both T and a closing text. Keep the one that the judge's files have")
    known, items, head_length, starts_line = dict(given), list[Item](), 0, False
    for found in entries:
        if found is count:
            items.append(Item(CASES, (), shape_of(int), is_argument=False, starts_line=starts_line, counts_cases=True))
        elif found["words"]:
            items.append(_fixed_words(found["words"], starts_line))
        elif not found["mark"]:
            items += _items(rules, found, known, items, starts_line)
        if found["mark"] == ":" or (found is count and not colons):
            head_length = len(items)
        starts_line = bool(found["mark"])
    layout = Layout(text, tuple(items[:head_length]), tuple(items[head_length:]), closing)
    if len(layout.items) == len(layout.shared):
        raise InputError("it names no input after the colon" if layout.shared else "it names no input")
    return layout


def _count_among(rules: Rules, head: list[re.Match[str]], entries: list[re.Match[str]]) -> re.Match[str] | None:
    """Finds the T that counts the cases. In a game with an input called T, that is the first of two."""
    counts = [found for found in entries if found[0].strip() == CASES]
    is_a_count = counts and counts[0] in head and (CASES not in rules.arguments or len(counts) > 1)
    if counts and not is_a_count and CASES not in rules.arguments and any(found["mark"] == ":" for found in entries):
        raise InputError("T counts the cases, so it must stand before the colon")
    return counts[0] if is_a_count else None


def _words(quoted: str) -> tuple[str, ...]:
    if not quoted[1:-1].split():
        raise InputError(f"{quoted} holds no text")
    return tuple(quoted[1:-1].split())


def _fixed_words(quoted: str, starts_line: bool) -> Item:
    return Item(quoted, (), shape_of(str), is_argument=False, starts_line=starts_line, words=_words(quoted))


def _items(
    rules: Rules, found: re.Match[str], known: dict[str, Shape], earlier: list[Item], starts_line: bool
) -> list[Item]:
    """Returns the item of one name, or those of columns, and adds them to the `known` names."""
    spelled, names = found[0].strip(), _names(found)
    lengths = tuple(_length(text, spelled, known) for text in re.findall(r"\[(.*?)\]", found["lengths"]))
    items = [
        _fixed_words(name, starts_line)._replace(lengths=lengths, columns=tuple(names))
        if re.fullmatch(_WORDS, name)
        else _item(rules, name, found, lengths, starts_line)
        for name in names
    ]
    named = [item for item in items if not item.words]
    if not named:
        raise InputError(f"{spelled} names no input")
    for item in named:
        if sum(other.name == item.name and not other.counts_cases for other in (*earlier, *items)) > 1:
            raise InputError(f"{item.name} stands in it twice")
        known[item.name] = item.shape
    return items


def _item(rules: Rules, name: str, found: re.Match[str], lengths: tuple[Quantity, ...], starts_line: bool) -> Item:
    spelled = found[0].strip()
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


def _length(text: str, spelled: str, known: Mapping[str, Shape]) -> Quantity:
    if text.strip() == OWN_LENGTH.text:
        return OWN_LENGTH
    try:
        length = read_quantity(text)
    except SyntaxError:
        raise InputError(f"cannot read the length in {spelled}: use {IN_QUANTITIES}") from None
    if unread := sorted(length.names - known.keys()):
        raise InputError(f"{unread[0]} must be read before {spelled}")
    require_a_number(length, known)
    return length


def require_a_number(quantity: Quantity, shapes: Mapping[str, Shape]) -> None:
    """Raises InputError unless an expression gives a number where its names have these shapes."""
    if not quantity.sequences and not any(shapes[name].depth for name in quantity.names):
        return
    scale, domain = Scale(size=3, length=3, top=3), Domain(numbers=Span(1))
    try:
        quantity.value({name: shapes[name].random(Random(0), scale, domain) for name in quantity.names})
    except (TypeError, ValueError):
        kinds = ", ".join(f"{name} is {shapes[name]}" for name in sorted(quantity.names))
        raise InputError(f"{quantity.text} is no number: {kinds}") from None


def _with_implied_lengths(layout: Layout, limited: Container[str]) -> Layout:
    """Finds the lengths of strings: in 'h w / grid[h]', w is the width. Without one, a grid is square."""
    used = {name for item in layout.items for length in item.lengths for name in length.names}
    spare: list[Item] = []
    items = []
    for item in (*layout.head, *layout.body):
        if item.words or item.counts_cases:
            pass
        elif item.is_single and item.name not in used:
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
    return replace(layout, head=tuple(items[: len(layout.head)]), body=tuple(items[len(layout.head) :]))


def default_layout(rules: Rules) -> str:
    """Spells the layout of a file that has none: T, and then each argument, with a list after its lengths."""
    items = ["T"]
    for name, argument in rules.arguments.items():
        if name in items[1:] or argument.is_varied:  # The first has been placed as a length.
            continue
        lengths = argument.shape.default_lengths(name)
        numbers = re.findall(_NAME, " ".join([VERTICES, *lengths] if argument.shape.needs_vertices else lengths))
        items += [number for number in numbers if number not in items]
        items.append(name + "".join(f"[{length}]" for length in lengths))
    return " ".join(items)
