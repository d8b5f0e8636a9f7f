"""An expression of the typed program in words."""

import re

from perfectplay.compiler.backends.readable.text import Level, Text, infix, number
from perfectplay.compiler.builders import known_int, listed_items
from perfectplay.compiler.primitives import is_primitive
from perfectplay.compiler.tree import Call, Choice, Constant, Convert, Expression, Function, Literal, Local, Primitive
from perfectplay.compiler.types import BOOL, INTEGERS, Record

_INFIX = {
    "add": ("+", Level.SUM),
    "subtract": ("-", Level.SUM),
    "multiply": ("*", Level.PRODUCT),
    "modulo": ("mod", Level.PRODUCT),
    "bit_xor": ("xor", Level.BITS),
    "bit_and": ("bitwise-and", Level.BITS),
}
_RELATIONS = {
    "equal": ("is", "is not"),
    "greater": ("is above", "is at most"),
    "less": ("is below", "is at least"),
}
_COUNTED = re.compile("the length of the (?=(odd |even )?elements|distinct|copies)")
LONGEST_SAID = 60
"""The longest table that is spelt out in prose. A longer one is left to the code."""


def in_words(node: Expression) -> str:
    return _COUNTED.sub("the number of ", _words(node).text)


def _words(node: Expression) -> Text:
    if (items := listed_items(node)) is not None:
        return Text((" and then " if isinstance(node.type, Record) else ", ").join(_words(one).text for one in items))
    match node:
        case Literal():
            return number(node.value) if node.type in INTEGERS else Text(repr(node.value))
        case Local():
            return Text(node.variable.name)
        case Constant():
            values = node.read()
            said = ", ".join(map(str, values[:LONGEST_SAID]))
            return Text(said if len(values) <= LONGEST_SAID else f"{said}... ({len(values):,} in all)")
        case Convert():
            return Text(f"(1 if {_words(node.operand)}, else 0)") if node.operand.type == BOOL else _words(node.operand)
        case Choice():
            return Text(f"({_words(node.yes)} if {_words(node.condition)}, else {_words(node.no)})")
    if node.type == BOOL:
        return _truth(node, holds=True)
    if isinstance(node, Call):
        return Text(_phrase(node.function, node.operands))
    assert isinstance(node, Primitive)
    return _primitive(node)


def _phrase(function: Function, operands: list[Expression]) -> str:
    said = {parameter.name: operand for parameter, operand in zip(function.parameters, operands, strict=True)}

    def fill(found: re.Match[str]) -> str:
        if found[1] not in said:
            return found[0]
        text, after = _words(said[found[1]]), function.phrase[found.end() :]
        if re.match(" (mod|xor|[-+/*]) ", after):
            return _closed(text).within(Level.ATOM)
        is_enclosed = function.phrase[: found.start()].endswith(("(", ", ")) and after.startswith((")", ","))
        return text.text if is_enclosed or after.startswith(" is ") else text.within(Level.ATOM)

    return re.sub(r"\{(\w+)\}", fill, function.phrase)


def _closed(text: Text) -> Text:
    """Brackets a phrase such as "the sum of a", so that what follows is not taken to belong to its last name."""
    return Text(f"({text})") if text.level == Level.ATOM and text.text.startswith("the ") else text


def _primitive(node: Primitive) -> Text:
    first, *others = map(_words, node.operands)
    if node.name in _INFIX:
        sign, level = _INFIX[node.name]
        text = infix(_closed(first), sign, others[0], level)
        return Text(f"({text})") if level == Level.BITS else text
    match node.name:
        case "floor_divide":
            return Text(f"floor({infix(_closed(first), '/', others[0], Level.PRODUCT)})")
        case "absolute":
            return Text(f"|{first}|")
        case "negate":
            return Text(f"minus {first.within(Level.PRODUCT)}", Level.SUM)
        case "minimum" | "maximum":
            return Text(f"{node.name[:3]}({first}, {others[0]})")
        case "length":
            return Text(f"the length of {first}")
        case "item":
            return Text(f"entry {others[0].within(Level.ATOM)}, counting from 0, of the list {first}")
    assert node.name == "view", node.name
    return first


def _truth(node: Expression, holds: bool) -> Text:
    if isinstance(node, Call):
        phrase = node.function.phrase
        said = _phrase(node.function, node.operands)
        ending = phrase[phrase.rindex(" is ") :]
        return Text(said if holds else said.removesuffix(ending) + ending.replace(" is ", " is not "), Level.COMPARISON)
    assert isinstance(node, Primitive)
    if node.name == "not":
        return _truth(node.operands[0], not holds)
    if node.name in ("and", "or"):
        word = node.name if holds else {"and": "or", "or": "and"}[node.name]
        left, right = (_truth(operand, holds) for operand in node.operands)
        return infix(left, word, right, Level.AND if word == "and" else Level.OR)
    first, second = node.operands
    if first.type == BOOL:
        both = " and ".join(_words(operand).within(Level.SUM) for operand in node.operands)
        return Text(f"{'both or neither' if holds else 'one but not both'} of {both}", Level.OR)
    if node.name == "contains":
        return Text(f"{_words(second)} is {'one' if holds else 'none'} of {_words(first)}", Level.COMPARISON)
    if node.name == "equal" and is_primitive(first, "modulo") and known_int(second) == 0:
        whole, divisor = first.operands
        if known_int(divisor) == 2:
            said = "even" if holds else "odd"
        else:
            said = f"{'' if holds else 'not '}a multiple of {_words(divisor).within(Level.ATOM)}"
        return Text(f"{_words(whole).within(Level.PRODUCT)} is {said}", Level.COMPARISON)
    return Text(f"{_words(first)} {_RELATIONS[node.name][0 if holds else 1]} {_words(second)}", Level.COMPARISON)
