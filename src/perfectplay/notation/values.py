"""One input as typed: bare values, lists and name=value."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import Any

from perfectplay.model.errors import InputError
from perfectplay.model.kinds import ANY, Kind, conform
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief
from perfectplay.shapes.numerals import INTEGER, integer, tidy

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NAMED = re.compile(r"([^\W\d]\w*)=(.*)", re.DOTALL)
_PIECE = re.compile(r"""[()\[\]{}]|"[^"]*"|'[^']*'|[^\s,()\[\]{}]+""")
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_DEEPEST = 50


def read_words(rules: Rules, words: Sequence[str], fixed: Mapping[str, Any] | None = None) -> Case:
    """The inputs and parameters among a command's words. Those in `fixed` take no bare value."""
    if rules.numeric and not any(_names_text(rules, word) for word in words):
        words = _numeric_words(" ".join(words))
    named: dict[str, list[str]] = {}
    bare: list[tuple[str | None, str]] = []  # Each with the name that it follows.
    last = None
    for word in _joined(rules, words):
        found = _NAMED.fullmatch(word)
        if found and (rules.find(found[1]) or all(a.kind.leaf != "str" for a in rules.inputs)):
            last = rules.argument(found[1]).name
            if last in named:
                raise InputError(f"{last} was given twice", last)
            named[last] = [found[2]]
        else:
            bare.append((last, word))
    free = [a for a in rules.inputs if a.name not in named and a.name not in (fixed or {})]
    if not free:
        for name, word in bare:
            if name is None or not rules.arguments[name].kind.item:
                raise _too_many(rules, word)
            named[name].append(word)
        bare = []
    case = _fill(rules, free, [word for _, word in bare])
    return case | {name: read_value(rules.arguments[name], texts) for name, texts in named.items()}


def read_line(rules: Rules, line: str, fixed: Mapping[str, Any] | None = None) -> Case:
    """The inputs and parameters on one line of a file."""
    whole = len(rules.arguments) == 1 and rules.inputs and rules.inputs[0].kind.name == "str"
    return read_words(rules, [line.strip()] if whole else line.split() if not rules.numeric else [line], fixed)


def read_value(argument: Argument, words: Sequence[str]) -> Any:
    """One input or parameter from the words that were typed for it."""
    kind, name = argument.kind, argument.name
    text = " ".join(words)
    if kind.name == "str":
        return text
    if kind.leaf == "str" and kind.depth == 1:
        return _strings(words)
    if kind.leaf == "int" and kind.depth == 1 and not text.strip("0123456789 ,"):
        numbers = text.replace(",", " ").split()
        if max(map(len, numbers), default=0) < 100:
            return conform(tuple(map(int, numbers)), kind, name)
    if kind.name == "any" and len(words) == 1 and not re.search(r"[0-9\"']|^(\[\]|\(\))$", text):
        return text
    items = _nested(tidy(text) if kind.leaf == "int" else text, name)
    if kind.depth == 2 and len(words) > 1 and not any(isinstance(item, list) for item in items):
        items = [_nested(word, name) for word in words]  # Rows typed as 1,2 2,3.
    wrapped = len(items) == 1 and (_depth(items) > kind.depth or kind.depth == 0 or (items == [[]] and kind.depth > 1))
    return conform(_typed(items[0] if wrapped else items, kind, name), kind, name)


def _names_text(rules: Rules, word: str) -> bool:
    found = _NAMED.match(word)
    argument = found and rules.find(found[1])
    return bool(argument and argument.kind.leaf == "str")


def _numeric_words(text: str) -> list[str]:
    text = tidy(text)
    if "=" in text:
        text = re.sub(r",(?= *[^\W\d]\w* *=)", " ", text)
        text = re.sub(r"= +", "=", re.sub(r" =", "=", re.sub(r"  +", " ", text)))
    if "," in text:
        text = re.sub(r",[\s,]*", ",", re.sub(r"\s,", ",", re.sub(r"\s+", " ", text)))
    if not text.strip("0123456789 \n") and len(text) > 10_000:
        return text.split()
    return [word for word in (word.strip(",") for word in text.split()) if word]


def _joined(rules: Rules, words: Sequence[str]) -> Sequence[str]:
    """The words, with each bracketed list that spaces split made one word again."""
    text = "".join(words)
    if not any(opener in text for opener in _CLOSERS) or not any(
        rules.numeric or argument.kind.name in ("list", "any") for argument in rules.arguments.values()
    ):
        return words
    joined: list[str] = []
    held: list[str] = []
    depth = 0
    for word in words:
        # In a game of strings, a bracket opens a list only before a number, a quote or a list.
        if held or rules.numeric or re.match(r"""(\w+=)?[(\[{]+[-0-9"']""", word):
            depth += sum(map(word.count, _CLOSERS)) - sum(map(word.count, _CLOSERS.values()))
        held.append(word)
        if depth <= 0:
            joined.append(" ".join(held))
            held, depth = [], 0
    return joined + ([" ".join(held)] if held else [])


def _fill(rules: Rules, free: Sequence[Argument], words: list[str]) -> Case:
    case: Case = {}
    words = words[::-1]
    for at, argument in enumerate(free):
        if not words:
            break
        last = at == len(free) - 1
        if argument.kind.item and not last and words[-1][:1] in _CLOSERS:
            words[-1:] = map(_retyped, _nested(words[-1], argument.name)[::-1])  # As in [1,2],[3].
        grouped = words[-1][:1] in _CLOSERS or "," in words[-1]
        if (argument.kind.item and (last or not grouped)) or (argument.kind == ANY and len(free) == 1):
            taken, words = words[::-1], []
        else:
            several = argument.kind.name == "int" or (argument.kind == ANY and len(words) < len(free) - at)
            if several and grouped and not last:
                words[-1:] = [_retyped(item) for item in _one_level(words[-1], argument.name)][::-1]
            taken = [words.pop()] if words else []
        case[argument.name] = read_value(argument, taken)
    if words:
        raise _too_many(rules, words[-1])
    return case


def _too_many(rules: Rules, word: str) -> InputError:
    inputs = ", ".join(f"{argument.name} ({argument.kind})" for argument in rules.inputs) or "no input"
    hint = f". Give a parameter by name: {rules.parameters[0].name}=VALUE" if rules.parameters else ""
    return InputError(f"{brief(word)} is one value too many: {rules.name} takes {inputs}{hint}")


def _one_level(word: str, name: str) -> list[Any]:
    items = _nested(word, name)
    return items[0] if len(items) == 1 and isinstance(items[0], list) else items


def _retyped(item: Any) -> str:
    return f"[{','.join(map(_retyped, item))}]" if isinstance(item, list) else str(item)


def _nested(text: str, name: str) -> list[Any]:
    """The words of a text, in lists as its brackets have them."""
    stack: list[tuple[str, list[Any]]] = [("", [])]
    for piece in _PIECE.findall(text):
        if piece in _CLOSERS:
            if len(stack) > _DEEPEST:
                raise InputError(f"the brackets in {name} go more than {_DEEPEST} deep", name)
            stack.append((_CLOSERS[piece], []))
        elif piece in _CLOSERS.values():
            closer, items = stack.pop()
            if closer != piece:
                raise InputError(f"{piece!r} closes no bracket in {brief(text)}", name)
            stack[-1][1].append(items)
        else:
            stack[-1][1].append(piece)
    if len(stack) > 1:
        raise InputError(f"a closing {stack[-1][0]!r} is missing in {brief(text)}", name)
    return stack[0][1]


def _depth(item: Any) -> int:
    return 1 + max(map(_depth, item), default=0) if isinstance(item, list) else 0


def _typed(item: Any, kind: Kind, name: str) -> Any:
    if isinstance(item, list):
        return [_typed(inner, kind.item or kind, name) for inner in item]
    if kind.leaf == "int":
        return integer(item, name)
    if kind.leaf == "bool":
        return _TRUTH.get(item.lower(), item)
    if len(item) > 1 and item[0] == item[-1] and item[0] in "\"'":
        return item[1:-1]
    # Unannotated: digits are a number, unless a leading zero would be lost.
    return integer(item) if kind.leaf == "any" and INTEGER.match(item) and not re.match("0.", item) else item


def _strings(words: Sequence[str]) -> tuple[str, ...]:
    text = " ".join(words)
    if _CLOSERS.get(text[:1]) == text[-1:] and re.search(r"[,\"']|^\[[^\[\]]*\]$", text):
        try:
            listed = ast.literal_eval(f"[{text[1:-1]}]")
            if all(isinstance(item, str) for item in listed):
                return tuple(listed)
        except (ValueError, SyntaxError, RecursionError):
            pass
        return tuple(item.strip() for item in text[1:-1].split(","))
    return tuple(text.split(",")) if len(words) == 1 else tuple(words)
