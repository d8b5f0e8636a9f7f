"""Reading the LIMITS, ALPHABET and LAYOUT of a rules file into its Limits."""

import re
from collections.abc import Mapping
from typing import Any

from perfectplay.compiler.syntax.expressions import IN_QUANTITIES, read_quantity
from perfectplay.formats.layouts import own_layout, require_a_number
from perfectplay.model.domain import HUGE, Domain
from perfectplay.model.errors import InputError
from perfectplay.model.layout import Layout, Quantity
from perfectplay.model.limits import CASES, Limit, Limits
from perfectplay.model.rules import Rules
from perfectplay.model.shape import Shape
from perfectplay.model.wording import brief, suggest
from perfectplay.shapes import shape_of


def read_limits(rules: Rules, written: object) -> Limits:
    """Reads the dict `written` as LIMITS. An InputError carries the name of the setting at fault."""
    if not isinstance(written, Mapping):
        raise InputError(f'LIMITS must be a dict, such as {{"n": (1, 100)}}, not {brief(written)}', "LIMITS")
    defaults = {name: argument.default for name, argument in rules.arguments.items()}
    try:
        layout = own_layout(rules, defaults, written)
    except InputError as error:
        raise InputError(str(error), "LAYOUT") from None
    shapes = {item.name: item.shape for item in layout.items}
    shapes |= {name: argument.shape for name, argument in rules.arguments.items()}
    each: list[Limit] = []
    for key, ends in written.items():
        try:
            each.append(_limit(key, ends, shapes, layout))
        except InputError as error:
            raise InputError(f"LIMITS[{brief(key)}]: {error}", "LIMITS") from None
    limited = {limit.subject.text for limit in each}
    each = [limit._replace(is_for_rows=_is_for_rows(limit, layout, limited)) for limit in each]
    own_shapes = {name: argument.shape for name, argument in rules.arguments.items()}
    return Limits(layout, tuple(each), own_shapes, _alphabets(rules))


def _limit(key: object, ends: Any, shapes: Mapping[str, Shape], layout: Layout) -> Limit:
    if not isinstance(key, str):
        raise InputError("a name must be a string")
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise InputError(f"a limit is (low, high), not {brief(ends)}")
    if key == CASES and CASES not in shapes and not layout.has_many_cases:
        raise InputError(f"the layout {layout.text!r} does not start with T")
    summed = re.fullmatch(r"\s*sum\((.*)\)\s*", key)
    subject = _quantity(summed[1] if summed else key, {CASES: shape_of(int), **shapes}, may_be_a_list=True)
    low, high = (_quantity(_as_text(end), shapes) for end in ends)
    if not subject.names:
        raise InputError("it names no input")
    if (summed or key == CASES) and (low.names or high.names):
        raise InputError("it holds for a whole file, so its limits must be numbers")
    if not (low.names or high.names) and low.value({}) > high.value({}):
        raise InputError(f"{low.value({})} is above {high.value({})}: write the lower limit first")
    if subject.text in low.names | high.names:
        raise InputError("its limits name itself")
    is_length = any(subject.text == length.text for item in layout.items for length in item.lengths)
    if (is_length or subject.text.startswith("len(")) and not low.names and low.value({}) < 0:
        raise InputError("a length cannot be negative")
    return Limit(key, subject, low, high, is_summed=summed is not None)


def _as_text(end: object) -> str:
    if isinstance(end, float) and end.is_integer() and abs(end) <= HUGE:
        end = int(end)
    if isinstance(end, bool) or not isinstance(end, int | str):
        raise InputError(f"{brief(end)} is neither a whole number nor an expression in a string")
    return str(end)


def _quantity(text: str, shapes: Mapping[str, Shape], may_be_a_list: bool = False) -> Quantity:
    try:
        quantity = read_quantity(text)
    except SyntaxError:
        raise InputError(f"cannot read {brief(text)}: use {IN_QUANTITIES}") from None
    if name := min(quantity.names - shapes.keys(), default=None):
        known = ", ".join(name for name in shapes if name != CASES)
        raise InputError(f"{name} is no input, parameter or name in the layout ({known}).{suggest(name, shapes)}")
    if quantity.text in shapes and (key := shapes[quantity.text].limit_key(quantity.text)) != quantity.text:
        raise InputError(f"{quantity.text} is {shapes[quantity.text]}: limit its length, as {key}")
    if not (may_be_a_list and quantity.text in shapes):
        require_a_number(quantity, shapes)
    return quantity


def _is_for_rows(limit: Limit, layout: Layout, limited: set[str]) -> bool:
    for item in layout.items:
        if limit.subject.text == f"len({item.name})" and len(item.shape.dimensions) + item.shape.spare_dimensions == 2:
            count = item.lengths[0]
            return item.shape.dimensions[1:] in ((), (None,)) and count.names <= limited
    return False


def _alphabets(rules: Rules) -> dict[str, str]:
    with_letters = [name for name, argument in rules.arguments.items() if argument.shape.letters(Domain())]
    named = rules.alphabet.keys() if isinstance(rules.alphabet, Mapping) else set[str]()
    if stray := min(named - set(with_letters), default=None):
        raise InputError(
            f"ALPHABET names {stray!r}, which is no input of letters.{suggest(stray, with_letters)}", "ALPHABET"
        )
    return rules.alphabets
