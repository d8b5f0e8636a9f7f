"""A window on the whitespace-separated tokens of a source, which can name the line of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from perfectplay.formats import digits
from perfectplay.formats.input_stream import Chunk, InputStream
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Array
from perfectplay.shapes.numerals import flat

if TYPE_CHECKING:
    from perfectplay.formats.scanner import Scanner


class _Held(NamedTuple):
    first_token: int
    chunk: Chunk


class Tokens:
    """The tokens of a stream. `window[at:]` is unread: an array of plain numbers, or else a list of strings."""

    def __init__(self, source: InputStream, chunks: Iterator[Chunk], scanner: "Scanner | None" = None) -> None:
        self.source, self.scanner = source, scanner
        self.window: Array | list[Any] = []
        self.at = 0
        self.keep_from = 0
        """The index of the earliest token whose line can still be named."""
        self._base = 0
        self._chunks = chunks
        self._held: list[_Held] = []

    @property
    def index(self) -> int:
        """How many tokens have been taken."""
        return self._base + self.at

    @property
    def left(self) -> int:
        return len(self.window) - self.at

    def at_hand(self) -> "Tokens":
        """Returns a copy of the unread window, whose tokens can be taken without effect here."""
        rest = Tokens(self.source, iter(()))
        rest.window = self.window[self.at :]
        return rest

    def could_hold(self, count: int) -> bool:
        """Whether the file is large enough for `count` more tokens."""
        return count <= (self.source.size or HUGE)

    def fill(self, count: int) -> bool:
        """Reads on until `count` tokens are unread. Returns False if the stream ends first."""
        if self.left >= count:
            return True
        while len(self._held) > 1 and self._held[1].first_token < self.keep_from:
            del self._held[0]
        pieces = [self.window[self.at :]] if self.left else []
        have = self.left
        self._base, self.at = self.index, 0
        while have < count and (chunk := next(self._chunks, None)):
            piece = self._split(chunk)
            if len(piece):
                self._held.append(_Held(self._base + have, chunk))
                pieces.append(piece)
                have += len(piece)
        if len(pieces) == 1:
            self.window = pieces[0]
        elif pieces and not any(isinstance(piece, list) for piece in pieces):
            self.window = np.concatenate(pieces)
        else:
            self.window = [token for piece in pieces for token in _listed(piece)]
        return have >= count

    def take(self, count: int) -> list[Any]:
        """Takes the next tokens, which `fill` must have read."""
        self.at += count
        return _listed(self.window[self.at - count : self.at])

    def peek(self) -> str:
        """Returns the next token, which `fill` must have read."""
        return str(self.window[self.at])

    def start_with(self, words: Sequence[str]) -> bool:
        """Whether these are the next tokens. It reads no further than it must, as the input may be typed."""
        return all(self.fill(at + 1) and str(self.window[self.at + at]) == word for at, word in enumerate(words))

    def error(self, index: int, message: object) -> InputError:
        return self.source.error(self.line(index), message)

    def line(self, index: int) -> int:
        """Returns the line of a token, or of the last token if there is no such one."""
        earlier = [held for held in self._held if held.first_token <= index]
        if not earlier:
            return 1
        counted, chunk = earlier[-1]
        number = chunk.line
        for offset, line in enumerate(self._plain(chunk).split("\n")):
            if tokens := line.split():
                number = chunk.line + offset
                counted += len(tokens)
            if counted > index:
                break
        return number

    def _split(self, chunk: Chunk) -> Array | list[Any]:
        if not self.source.numeric:
            return self._plain(chunk).split()
        if self.scanner and (numbers := self.scanner.numbers(chunk.data)) is not None:
            return numbers
        parsed = digits.parse(chunk.data)
        if parsed:
            return parsed[0]
        text = self._plain(chunk)
        parsed = digits.parse(text.encode(errors="replace"))
        return parsed[0] if parsed else text.split()

    def _plain(self, chunk: Chunk) -> str:
        text = self.source.text(chunk)
        if not self.source.numeric:
            return text
        with suppress(InputError):
            return flat(text)
        lines = []
        for number, line in enumerate(text.split("\n"), chunk.line):
            try:
                lines.append(flat(line))
            except InputError as error:
                raise self.source.error(number, error) from None
        return "\n".join(lines)


def _listed(piece: Array | list[Any]) -> list[Any]:
    return piece if isinstance(piece, list) else piece.tolist()
