"""One case as typed: bare values, lists and name=value."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence

from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief
from perfectplay.shapes.brackets import CLOSERS, rejoined
from perfectplay.shapes.numerals import tidy

_NAMED = re.compile(r"([^\W\d]\w*)=(.*)", re.DOTALL)
_OPENS_A_LIST = re.compile(r"""(\w+=)?[(\[{]+[-0-9"']""")
"""In a game of strings, a bracket opens a list only before a number, a quote or another list."""


def read_words(rules: Rules, words: Sequence[str], fixed: Collection[str] = ()) -> Case:
    """The inputs and parameters among a command's words. Those in `fixed` take no bare value."""
    if rules.numeric and not any(_gives_text(rules, word) for word in words):
        words = _numeric_words(" ".join(words))
    has_text_input = any(argument.shape.textual for argument in rules.inputs)
    named: dict[str, list[str]] = {}
    bare: list[tuple[Argument | None, str]] = []  # Each with the named argument that it follows.
    latest = None
    for word in _rejoined(rules, words):
        found = _NAMED.fullmatch(word)
        if found and (rules.find(found[1]) or not has_text_input):
            latest = rules.argument(found[1])
            if latest.name in named:
                raise InputError(f"{latest.name} was given twice", latest.name)
            named[latest.name] = [found[2]]
        else:
            bare.append((latest, word))
    free = [argument for argument in rules.inputs if argument.name not in named and argument.name not in fixed]
    # Once the inputs have their words, a bare one can only go on with a named list, as in values=1 2 3.
    leading = sum(argument is None for argument, _ in bare)
    are_filled = leading >= len(free) and not any(argument.shape.bracketed for argument in free)
    case = _read_in_order(rules, free, deque(word for _, word in (bare[:leading] if are_filled else bare)))
    for argument, word in bare[leading:] if are_filled else ():
        if argument is None or not argument.shape.takes_several:
            raise _too_many(rules, word)
        named[argument.name].append(word)
    return case | {name: rules.arguments[name].shape.read(texts, name) for name, texts in named.items()}


def read_line(rules: Rules, line: str, fixed: Collection[str] = ()) -> Case:
    """The inputs and parameters on one line of a file."""
    if rules.numeric:
        words = [line]
    elif len(rules.arguments) == len(rules.inputs) == 1:
        words = rules.inputs[0].shape.split(line)
    else:
        words = line.split()
    return read_words(rules, words, fixed)


def read_fields(rules: Rules, fields: Mapping[str, str]) -> Case:
    """Values that were typed apart, each under its name. Blank ones are left out."""
    case = {}
    for name, text in fields.items():
        argument = rules.argument(name)
        if text.strip():
            try:
                case[argument.name] = argument.shape.read(argument.shape.split(text), argument.name)
            except InputError as error:
                raise InputError(str(error), argument.name) from None
    return case


def _gives_text(rules: Rules, word: str) -> bool:
    found = _NAMED.match(word)
    argument = rules.find(found[1]) if found else None
    return argument is not None and argument.shape.textual


def _numeric_words(text: str) -> list[str]:
    """Split at spaces, but not at those beside a comma or an equals sign."""
    text = tidy(text)
    if "=" in text:
        text = re.sub(r",(?= *[^\W\d]\w* *=)", " ", text)  # A comma before a name ends a value.
        text = re.sub(r"  +", " ", text).replace(" =", "=").replace("= ", "=")
    if "," not in text:
        return text.split()
    text = re.sub(r",[ ,]*", ",", " ".join(text.split()).replace(" ,", ","))
    words = (word.strip(",") for word in text.split())
    return [word for word in words if word]


def _rejoined(rules: Rules, words: Sequence[str]) -> Iterable[str]:
    """The words, with each bracketed list that spaces split made one word again."""
    text = "".join(words)
    takes_brackets = rules.numeric or any(argument.shape.bracketed for argument in rules.arguments.values())
    if not takes_brackets or not any(opener in text for opener in CLOSERS):
        return words
    return rejoined(words, " ", opens_a_list=None if rules.numeric else _OPENS_A_LIST)


def _read_in_order(rules: Rules, free: Sequence[Argument], words: deque[str]) -> Case:
    case: Case = {}
    for at, argument in enumerate(free):
        if words:
            taken = argument.shape.take_words(words, argument.name, earlier=at, later=len(free) - at - 1)
            case[argument.name] = argument.shape.read(taken, argument.name)
    if words:
        raise _too_many(rules, words[0])
    return case


def _too_many(rules: Rules, word: str) -> InputError:
    inputs = ", ".join(f"{argument.name} ({argument.shape})" for argument in rules.inputs) or "no input"
    hint = f". Give a parameter by name: {rules.parameters[0].name}=VALUE" if rules.parameters else ""
    return InputError(f"{brief(word)} is one value too many: {rules.name} takes {inputs}{hint}")
