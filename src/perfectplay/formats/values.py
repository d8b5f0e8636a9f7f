"""Reading one case as it is typed: bare values, lists and name=value."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence

from perfectplay.formats.layouts import layout_of
from perfectplay.formats.notation import plain_tokens
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief, suggest
from perfectplay.shapes.brackets import CLOSERS, rejoined
from perfectplay.shapes.numerals import INTEGER, integer, tidy

_NAMED = re.compile(r"([^\W\d]\w*)=(.*)", re.DOTALL)
_OPENS_A_LIST = re.compile(r"""(\w+=)?[(\[{]+[-0-9"']""")
"""In a game of strings, a bracket opens a list only before a number, a quote or another list."""


def read_tokens(rules: Rules, tokens: Sequence[str], fixed: Collection[str] = (), is_whole: bool = False) -> Case:
    """Reads the inputs and parameters among a command's arguments. A `fixed` input takes no bare value.

    Where the tokens are a whole case, they may also give its lengths, and any name may stand for the last input.
    """
    tokens = plain_tokens(rules, tokens)
    if rules.is_all_numbers and not any(_gives_text(rules, token) for token in tokens):
        tokens = _numeric_tokens(" ".join(tokens))
    tokens = list(_rejoined(rules, tokens))
    lengths = _take_lengths(rules, tokens) if is_whole else {}
    case = _read_plain(rules, _with_our_names(rules, tokens, fixed) if is_whole else tokens, fixed)
    measured = layout_of(rules).measure(case) if lengths else {}
    for name, length in lengths.items():
        if measured.get(name, length) != length:
            raise InputError(f"{name} is given as {brief(length)}, but the lengths make it {measured[name]}")
    return case


def _take_lengths(rules: Rules, tokens: list[str]) -> dict[str, int]:
    """Takes out each token such as N=5 that gives a length of the layout, and returns those lengths."""
    named = filter(None, map(_NAMED.fullmatch, tokens)) if rules.layout else ()
    numbers = [found for found in named if not rules.find(found[1]) and INTEGER.match(found[2])]
    items = layout_of(rules).items if numbers else ()
    names = {name.lower(): name for item in items for length in item.all_lengths for name in length.names}
    lengths = [found for found in numbers if found[1].lower() in names]
    for found in lengths:
        tokens.remove(found[0])
    return {names[found[1].lower()]: integer(found[2]) for found in lengths}


def _with_our_names(rules: Rules, tokens: list[str], fixed: Collection[str]) -> list[str]:
    """Gives the one name that the game lacks to the one input that is left, unless it looks like a slip."""
    named = {at: found for at, token in enumerate(tokens) if (found := _NAMED.fullmatch(token))}
    foreign = [at for at, found in named.items() if not rules.find(found[1])]
    given = {argument.name for found in named.values() if (argument := rules.find(found[1]))}
    left = [one for one in rules.inputs if one.name not in given and one.name not in fixed]
    if len(foreign) != 1 or len(left) != 1 or len(named) < len(tokens) or "=" in rules.alphabets.get(left[0].name, ""):
        return tokens
    [at] = foreign
    if suggest(named[at][1], [one.name for one in rules.parameters if one.name not in given]):
        return tokens
    return [*tokens[:at], f"{left[0].name}={named[at][2]}", *tokens[at + 1 :]]


def _read_plain(rules: Rules, tokens: Sequence[str], fixed: Collection[str]) -> Case:
    has_text_input = any(argument.shape.token == "text" for argument in rules.inputs)
    named: dict[str, list[str]] = {}
    bare: list[tuple[Argument | None, str]] = []  # Each with the named argument that it follows.
    latest = None
    for token in tokens:
        found = _NAMED.fullmatch(token)
        if found and (rules.find(found[1]) or not has_text_input):
            latest = rules.argument(found[1])
            if latest.name in named:
                raise InputError(f"{latest.name} was given twice", latest.name)
            named[latest.name] = [found[2]]
        else:
            bare.append((latest, token))
    free = [argument for argument in rules.inputs if argument.name not in named and argument.name not in fixed]
    # Once the inputs have their tokens, a bare one can only go on with a named list, as in values=1 2 3.
    leading = sum(argument is None for argument, _ in bare)
    are_filled = leading >= len(free) and not any(argument.shape.bracketed for argument in free)
    case = _read_in_order(rules, free, deque(token for _, token in (bare[:leading] if are_filled else bare)))
    for argument, token in bare[leading:] if are_filled else ():
        if argument is None or not argument.shape.takes_several:
            raise _too_many(rules, token)
        named[argument.name].append(token)
    return case | {name: rules.arguments[name].shape.read(texts, name) for name, texts in named.items()}


def read_line(rules: Rules, line: str, fixed: Collection[str] = ()) -> Case:
    if rules.is_all_numbers:
        tokens = [line]
    elif len(rules.arguments) == len(rules.inputs) == 1:
        tokens = rules.inputs[0].shape.split(line)
    else:
        tokens = line.split()
    return read_tokens(rules, tokens, fixed, is_whole=True)


def read_fields(rules: Rules, fields: Mapping[str, str]) -> Case:
    """Reads values that were typed apart, each under its name. Blank ones are left out."""
    case = {}
    for name, text in fields.items():
        argument = rules.argument(name)
        if text.strip():
            try:
                tokens = argument.shape.split(_without_a_name(rules, argument, text))
                case[argument.name] = argument.shape.read(tokens, argument.name)
            except InputError as error:
                raise InputError(str(error), argument.name) from None
    return case


def _without_a_name(rules: Rules, argument: Argument, text: str) -> str:
    """Returns a field's value, which an article may have printed with a name before it."""
    plain = " ".join(plain_tokens(rules, [text.strip()]))
    found = _NAMED.fullmatch(plain)
    is_named = found and rules.find(found[1]) in (argument, None) and "=" not in rules.alphabets.get(argument.name, "")
    return found[2] if found and is_named else plain


def _gives_text(rules: Rules, token: str) -> bool:
    found = _NAMED.match(token)
    argument = rules.find(found[1]) if found else None
    return argument is not None and argument.shape.token == "text"


def _numeric_tokens(text: str) -> list[str]:
    """Split at spaces, but not at those beside a comma or an equals sign."""
    text = tidy(text)
    if "=" in text:
        text = re.sub(r",(?= *[^\W\d]\w* *=)", " ", text)  # A comma before a name ends a value.
        text = re.sub(r"  +", " ", text).replace(" =", "=").replace("= ", "=")
    if "," not in text:
        return text.split()
    text = re.sub(r",[ ,]*", ",", " ".join(text.split()).replace(" ,", ","))
    tokens = (token.strip(",") for token in text.split())
    return [token for token in tokens if token]


def _rejoined(rules: Rules, tokens: Sequence[str]) -> Iterable[str]:
    """Makes one token again of each bracketed list that spaces have split."""
    text = "".join(tokens)
    takes_brackets = rules.is_all_numbers or any(argument.shape.bracketed for argument in rules.arguments.values())
    if not takes_brackets or not any(opener in text for opener in CLOSERS):
        return tokens
    return rejoined(tokens, " ", opens_a_list=None if rules.is_all_numbers else _OPENS_A_LIST)


def _read_in_order(rules: Rules, free: Sequence[Argument], tokens: deque[str]) -> Case:
    case: Case = {}
    for at, argument in enumerate(free):
        if tokens:
            taken = argument.shape.take_tokens(tokens, argument.name, earlier=at, later=len(free) - at - 1)
            case[argument.name] = argument.shape.read(taken, argument.name)
    if tokens:
        raise _too_many(rules, tokens[0])
    return case


def _too_many(rules: Rules, token: str) -> InputError:
    inputs = ", ".join(f"{argument.name} ({argument.shape})" for argument in rules.inputs) or "no input"
    hint = f". Give a parameter by name: {rules.parameters[0].name}=VALUE" if rules.parameters else ""
    return InputError(f"{brief(token)} is one value too many: {rules.name} takes {inputs}{hint}")
