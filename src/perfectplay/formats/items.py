"""Reading one item of a layout from the tokens of a file."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from perfectplay.formats.tokens import Tokens
from perfectplay.model.errors import InputError, LineError
from perfectplay.model.layout import OWN_LENGTH, Item, Layout, Quantity, Scope, columns_of
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.numerals import integer

MOST_EMPTY_ROWS = 10**7
"""The most empty rows in a value. They take no token, so the size of the file does not limit them."""


class Place(NamedTuple):
    """Where the elements of a value stand among the tokens, so that an error can name a line."""

    first: int
    stride: int = 0
    starts: Sequence[int] = ()
    """The first token of each row, where rows differ in length."""

    def token(self, element: int) -> int:
        return self.starts[element] if self.starts else self.first + element * self.stride


Places = dict[str | None, Place]


def read_item(known: Scope, places: Places, tokens: Tokens, layout: Layout, item: Item, number: int) -> None:
    """Reads an item of case `number` into `known`, and notes in `places` where its tokens stand."""
    lengths = [length.value(known) for length in item.lengths]
    if min(lengths, default=0) < 0:
        raise tokens.error(tokens.index - 1, f"{item} cannot have the length {brief(min(lengths))}")
    if item.columns:
        _read_columns(known, places, tokens, columns_of(layout, item), lengths[0], number)
    elif item.words:
        first = tokens.index
        for at, text in enumerate(_take(tokens, item, [len(item.words)], number)):
            _require_word(tokens, first + at, text, item.words[at])
    elif OWN_LENGTH in item.lengths:
        known[item.name] = _read_rows(places, tokens, item, lengths[0], number)
    else:
        known[item.name] = _read_block(places, tokens, item, lengths, number)
        if item.implied and any(other.name == item.implied.text and not other.is_argument for other in layout.items):
            _require_width(item, item.implied, known)


def _read_columns(known: Scope, places: Places, tokens: Tokens, columns: list[Item], count: int, number: int) -> None:
    first, width = tokens.index, sum(len(column.words) or 1 for column in columns)
    texts, at = _take(tokens, columns[0], [count, width], number), 0
    for column in columns:
        for word in column.words:
            for row, text in enumerate(texts[at::width]):
                _require_word(tokens, first + row * width + at, text, word)
            at += 1
        if not column.words:
            places[column.name] = Place(first + at, stride=width)
            values = _read_tokens(tokens, texts[at::width], column)
            if not column.shape.dimensions:
                values = _joined(values, column)
            known[column.name] = column.shape.conform(values, column.name)
            at += 1


def _joined(values: list[Any], column: Item) -> Any:
    """Makes a string of a column of letters, if the column is one."""
    if not column.shape.depth:
        return values
    for at, letter in enumerate(values):
        if len(letter) != 1:
            raise InputError(f"{brief(letter)} is no single letter of {column.name}", column.name, at)
    return "".join(values)


def _require_word(tokens: Tokens, index: int, found: object, word: str) -> None:
    if str(found) != word:
        raise tokens.error(index, f"expected {brief(word)}, found {brief(str(found))}")


def _require_width(item: Item, width: Quantity, known: Scope) -> None:
    if any(length.text == width.text for length in item.lengths):  # Only presumed square.
        return
    for at, text in enumerate(known[item.name] if item.lengths else [known[item.name]]):
        if len(text) != width.value(known):
            message = f"{brief(text)} has {plural(len(text), 'character')}, but {width.text} is {width.value(known)}"
            raise InputError(message, item.name, at)


def _read_block(places: Places, tokens: Tokens, item: Item, lengths: list[int], number: int) -> Any:
    letters = None
    if len(lengths) > len(item.shape.dimensions):
        text = tokens.peek() if tokens.fill(1) else ""
        if item.shape.leaf.fills(text, lengths[-1]):  # A string is one token, whatever its length.
            letters = lengths.pop()
    if letters == 0 and not lengths:
        places[item.name] = Place(tokens.index - 1)
        return ""
    width = prod(lengths[1:])
    is_empty = 0 in lengths  # Its place is then that of its length.
    places[item.name] = Place(tokens.index - is_empty, stride=width if lengths else 0)
    values = _read_tokens(tokens, _take(tokens, item, lengths, number), item, letters, width)
    for depth in reversed(range(1, len(lengths))):
        width = lengths[depth]
        values = [values[row * width : (row + 1) * width] for row in range(prod(lengths[:depth]))]
    return item.shape.conform(values if lengths else values[0], item.name)


def _read_rows(places: Places, tokens: Tokens, item: Item, count: int, number: int) -> Any:
    rows, starts = [], list[int]()
    places[item.name] = Place(tokens.index, starts=starts)
    for at in range(count):
        starts.append(tokens.index)
        try:
            length = integer(str(_take(tokens, item, [1], number)[0]), f"the length of a row of {item.name}")
            if length < 0:
                raise InputError(f"a row of {item.name} cannot have the length {brief(length)}")
            rows.append(_read_tokens(tokens, _take(tokens, item, [length], number), item))
        except LineError:
            raise
        except InputError as error:
            raise InputError(str(error), item.name, at) from None
    return item.shape.conform(rows, item.name)


def _read_tokens(tokens: Tokens, texts: list[Any], item: Item, letters: int | None = None, width: int = 1) -> list[Any]:
    """Turns tokens into values. `width` of them make one element, which an error names."""
    if tokens.are_numbers:
        return texts
    return [_read_token(str(text), item, at // width, letters) for at, text in enumerate(texts)]


def _take(tokens: Tokens, item: Item, lengths: list[int], case_number: int) -> list[Any]:
    count = prod(lengths)
    declared = max([count, *lengths])
    if not tokens.could_hold(declared) or (count == 0 and declared > MOST_EMPTY_ROWS):
        raise tokens.error(tokens.index - 1, f"{item} declares {brief(declared)} values, more than the file can hold")
    if not tokens.fill(count):
        message = f"the file ends in case {case_number}: {item} needs {plural(count, 'value')}, found {tokens.left}"
        raise tokens.error(tokens.index + tokens.left, message)
    return tokens.take(count)


def _read_token(text: str, item: Item, at: int, letters: int | None) -> Any:
    if letters == len(text):
        return text
    if letters is not None:
        message = f"{brief(text)} has {plural(len(text), 'character')}, but {letters} were declared"
        raise InputError(message, item.name, at)
    leaf = item.shape.leaf
    try:
        return leaf.conform(leaf.read_token(text, item.name), item.name)
    except InputError as error:
        raise InputError(str(error), item.name, at) from None
