"""A term as a person would write it: in Python, with a few words where Python would hide the idea."""

from perfectplay.compiler.backends.readable.text import PYTHON_OPERATORS, Level, Text, infix, number
from perfectplay.proving.smt.rewriting import parts_of
from perfectplay.proving.smt.terms import ONE, ZERO, Term, bit_and, equal, highest_bit

LONGEST_TEXT = 200
_INFIX = PYTHON_OPERATORS | {"divide": PYTHON_OPERATORS["floor_divide"]}


def as_text(root: Term) -> str | None:
    """Writes a term as Python, or returns None if that is too long to explain anything."""
    texts: dict[Term, Text] = {}
    opposites: dict[Term, Text] = {}
    for part in parts_of(root, enters=lambda part: _under_highest_bit(part) is None):
        if (whole := _under_highest_bit(part)) is not None:
            texts[part] = Text(f"highest_bit({as_text(whole) or '...'})")
            continue
        texts[part] = _text(part, texts, opposites, holds=True)
        if part.is_truth:
            opposites[part] = _text(part, texts, opposites, holds=False)
        if len(texts[part].text) > LONGEST_TEXT:
            return None
    return texts[root].text


def _under_highest_bit(part: Term) -> Term | None:
    """Returns the number whose highest bit a term is, if it is that."""
    if part.op != "choice" or part.operands[0].op != "less" or part.operands[0].operands[1] is not ONE:
        return None
    whole = part.operands[0].operands[0]
    return whole if part is highest_bit(whole) else None


def _powers_of_two(truths: tuple[Term, ...]) -> dict[Term, Term]:
    """Finds each test that a number has at most one bit, beside a test that it is positive. It maps to the number."""
    masks = [one.operands[0] for one in truths if one.op == "equal" and one.operands[0].op == "bit_and"]
    tests = {equal(bit_and(mask.operands[0], mask.operands[0] - 1), 0): mask.operands[0] for mask in masks}
    return {test: whole for test, whole in tests.items() if test in truths and (whole > 0) in truths}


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
            words = {one: (texts if holds else opposites)[one].within(Level.COMPARISON) for one in part.operands}
            for test, whole in _powers_of_two(part.operands if part.op == "and" else ()).items():
                words[test] = f"{texts[whole]} is {'' if holds else 'not '}a power of two"
                del words[whole > 0]
            said = words.values()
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
