"""From the text of a layout to a Layout."""

import re
from collections.abc import Mapping
from typing import Any

from perfectplay.ir.expressions import read_quantity
from perfectplay.model.errors import InputError
from perfectplay.model.layout import Item, Layout
from perfectplay.model.rules import Rules
from perfectplay.shapes import shape_of

_ITEM = re.compile(r"\s*(?:/|(?P<name>[^\W\d]\w*)(?P<lengths>(?:\[[^\[\]]+\])*))")


def layout_of(rules: Rules, text: str | None = None, given: Mapping[str, Any] | None = None) -> Layout:
    """The layout that `text` spells, else the game's own. A length may use a `given` parameter."""
    text = text or rules.layout or _default(rules)
    try:
        return _parsed(rules, text, {name for name, value in (given or {}).items() if isinstance(value, int)})
    except InputError as error:
        raise InputError(f"layout {text!r}: {error}") from None


def complete_layout(rules: Rules, text: str | None, given: Mapping[str, Any]) -> Layout:
    """The layout to write cases in. It must hold whatever varies between them."""
    layout = layout_of(rules, text, given)
    for name, argument in rules.arguments.items():
        if argument.required and name not in layout.names and name not in given:
            raise InputError(f"the layout {layout.text!r} leaves out {name}: add it, or fix it with {name}=VALUE")
    return layout


def _parsed(rules: Rules, text: str, numbers: set[str]) -> Layout:
    """`numbers` are the names that a length may use. Each single number that is read joins them."""
    items: list[Item] = []
    at, starts_line, counted = 0, False, False
    while text[at:].strip():
        found = _ITEM.match(text, at)
        if not found:
            raise InputError(f"cannot read {text[at:].strip()!r}. A layout looks like 'T n values[n]'")
        is_first, at = at == 0, found.end()
        if not found["name"]:
            starts_line = True
        elif is_first and found[0].strip() == "T" and ("T" not in rules.arguments or "T" in text[at:].split()):
            counted = True
        else:
            item = _item(rules, found, numbers, starts_line)
            if any(earlier.name == item.name for earlier in items):
                raise InputError(f"{item.name} stands in it twice")
            if item.shape.is_number and not item.lengths:
                numbers.add(item.name)
            items.append(item)
            starts_line = False
    if not items:
        raise InputError("it names no input")
    return Layout(text, counted, tuple(items))


def _item(rules: Rules, found: re.Match[str], numbers: set[str], starts_line: bool) -> Item:
    name, spelled = found["name"], found[0].strip()
    try:
        lengths = tuple(map(read_quantity, re.findall(r"\[(.*?)\]", found["lengths"])))
    except SyntaxError:
        raise InputError(f"the length in {spelled} may use only names, numbers, +, - and *") from None
    if unread := [used for length in lengths for used in sorted(length.names - numbers)]:
        raise InputError(f"{unread[0]} must be read, as a number, before {spelled}")
    argument = rules.arguments.get(name)
    if lengths and not argument:
        raise InputError(f"{name} is no input or parameter of {rules.name} ({', '.join(rules.arguments)})")
    shape = argument.shape if argument else shape_of(int)
    needed = len(shape.dimensions)
    if not needed <= len(lengths) <= needed + shape.spare_dimensions:
        raise InputError(f"{name} is {shape}, so write it as {name}{'[length]' * needed}")
    return Item(name, lengths, shape, is_argument=argument is not None, starts_line=starts_line)


def _default(rules: Rules) -> str:
    """T, then each input and parameter, a list after its lengths."""
    words = ["T"]
    for name, argument in rules.arguments.items():
        spelled = name
        for depth, fixed in enumerate(argument.shape.dimensions):
            if fixed:
                spelled += f"[{fixed}]"
            else:
                words.append(f"{name}_{('length', 'width')[depth] if depth < 2 else f'width{depth}'}")
                spelled += f"[{words[-1]}]"
        words.append(spelled)
    return " ".join(words)
