"""A window on the whitespace-separated tokens of a source, which can name the line of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from perfectplay.formats.backlog import Backlog
from perfectplay.formats.input_stream import Chunk, InputStream
from perfectplay.model.domain import HUGE
from perfectplay.model.errors import InputError
from perfectplay.shapes.numerals import flat


class _Held(NamedTuple):
    first_token: int
    chunk: Chunk


class Tokens:
    """The tokens of a stream. `window[at:]` is unread: each is a string, or a number that was plain to read."""

    def __init__(self, source: InputStream, chunks: Iterator[Chunk]) -> None:
        self.source = source
        self.window: list[Any] = []
        self.are_numbers = True
        """Whether the window holds no string."""
        self.at = 0
        self.keep_from = 0
        """The index of the earliest token whose line can still be named."""
        self._base = self._next_line_start = 0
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
        rest.window, rest.are_numbers = self.window[self.at :], self.are_numbers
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
        unread = self.window[self.at :]
        self._base, self.at, self.window = self.index, 0, unread
        self.are_numbers |= not unread
        while len(self.window) < count and (chunk := next(self._chunks, None)):
            if piece := self._split(chunk):
                self._held.append(_Held(self._base + len(self.window), chunk))
                self.window += piece
                self.are_numbers &= isinstance(piece[0], int)
        return len(self.window) >= count

    def give_back(self, backlog: Backlog) -> bool:
        """Returns the unread tokens to the backlog, if they begin a line. Tells whether the window is then empty."""
        if not self.left or self.index < self._next_line_start:
            return not self.left
        at = max(at for at, held in enumerate(self._held) if held.first_token <= self.index)
        (counted, chunk), skipped = self._held[at], 0
        lines = iter(self._plain(chunk).split("\n"))
        while counted < self.index:
            counted, skipped = counted + len(next(lines).split()), skipped + 1
        self._next_line_start = counted
        if counted > self.index:
            return False
        for later in reversed(self._held[at + 1 :]):
            backlog.put_back(later.chunk)
        *_, rest = chunk.data.split(b"\n", skipped)
        backlog.put_back(Chunk(rest, chunk.line + skipped))
        self.window, self._held = self.window[: self.at], self._held[: at + 1]
        return True

    def pass_over(self, last_line: int) -> None:
        """Notes that another reader has taken the tokens up to some line."""
        self._held = [_Held(self.index, Chunk(b"", last_line))]

    def take(self, count: int) -> list[Any]:
        """Takes the next tokens, which `fill` must have read."""
        self.at += count
        return self.window[self.at - count : self.at]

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

    def _split(self, chunk: Chunk) -> list[Any]:
        if not self.source.numeric:
            return self._plain(chunk).split()
        data = chunk.data if _is_plain(chunk.data) else self._plain(chunk).encode(errors="replace")
        if _is_plain(data):
            with suppress(ValueError):  # A number is too long for `int`.
                return list(map(int, data.split()))
        return self._plain(chunk).split()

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


def _is_plain(data: bytes) -> bool:
    return not data.translate(None, b"0123456789 \n")
