"""A term as a person would write it in Python."""

from perfectplay.compiler.backends.readable.text import PYTHON_OPERATORS, Level, Text, infix, number
from perfectplay.proving.smt.rewriting import parts_of
from perfectplay.proving.smt.terms import ZERO, Term

LONGEST_TEXT = 200
_INFIX = PYTHON_OPERATORS | {"divide": PYTHON_OPERATORS["floor_divide"]}


def as_text(root: Term) -> str | None:
    """Writes a term as Python, or returns None if that is too long to explain anything."""
    texts: dict[Term, Text] = {}
    opposites: dict[Term, Text] = {}
    for part in parts_of(root):
        texts[part] = _text(part, texts, opposites, holds=True)
        if part.is_truth:
            opposites[part] = _text(part, texts, opposites, holds=False)
        if len(texts[part].text) > LONGEST_TEXT:
            return None
    return texts[root].text


def _text(part: Term, texts: dict[Term, Text], opposites: dict[Term, Text], holds: bool) -> Text:
    operands = [texts[operand] for operand in part.operands]
    match part.op:
        case "constant":
            return Text(str(part.value == holds)) if part.is_truth else number(part.value)
        case "add" if (part.operands[1].known or 0) < 0:
            return infix(operands[0], "-", number(-part.operands[1].value), Level.SUM)
        case "subtract" if part.operands[0] is ZERO:
            return Text(f"-{operands[1].within(Level.ATOM)}", Level.SIGN)
        case op if op in _INFIX:
            return infix(operands[0], _INFIX[op][0], operands[1], _INFIX[op][1])
        case "equal":
            return infix(operands[0], "==" if holds else "!=", operands[1], Level.COMPARISON)
        case "less" if part.operands[0].known is not None:
            return infix(operands[1], ">" if holds else "<=", operands[0], Level.COMPARISON)
        case "less":
            return infix(operands[0], "<" if holds else ">=", operands[1], Level.COMPARISON)
        case "not":
            return (opposites if holds else texts)[part.operands[0]]
        case "and" | "or":
            is_and = (part.op == "and") == holds
            said = ((texts if holds else opposites)[operand].within(Level.COMPARISON) for operand in part.operands)
            return Text((" and " if is_and else " or ").join(said), Level.AND if is_and else Level.OR)
    text = _other(part, operands)
    return text if holds else Text(f"not {text.within(Level.ATOM)}", Level.AND)


def _other(part: Term, operands: list[Text]) -> Text:
    if part.op == "variable":
        return Text(part.value)
    if part.op in ("root", "gcd"):
        return Text(f"{'gcd' if operands[1:] else 'isqrt'}({', '.join(map(str, operands))})")
    if part.op == "exists":
        return Text(f"({operands[1]} for some {operands[0]})")
    test, yes, no = part.operands
    if test.op == "less" and set(test.operands) == {yes, no}:
        return Text(f"{'min' if test.operands[0] is yes else 'max'}({operands[2]}, {operands[1]})")
    if test.op == "less" and test.operands == (no, ZERO) and yes is -no:
        return Text(f"abs({operands[2]})")
    return Text(f"({operands[1]} if {operands[0]} else {operands[2]})")
