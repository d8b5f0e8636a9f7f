"""The part of a file that has not been read yet, which two readers take from by turns."""

from collections import deque
from collections.abc import Iterator

from perfectplay.formats.input_stream import CHUNK_BYTES, Chunk


class Backlog(Iterator[Chunk]):
    """The unread text, in chunks of whole lines for Python's readers, or all at once for a compiled one."""

    def __init__(self, chunks: Iterator[Chunk]) -> None:
        self.line = 0
        """The line that the unread text begins on."""
        self._chunks, self._ahead = chunks, deque[Chunk]()
        self._data, self._at = b"", 0

    def __next__(self) -> Chunk:
        if self._at == len(self._data) and not self.text(1):
            raise StopIteration
        least = min(self._at + CHUNK_BYTES, len(self._data) - 1)
        chunk = Chunk(self._data[self._at : self._data.index(b"\n", least) + 1], self.line)
        self.pass_over(len(chunk.data), chunk.data.count(b"\n"))
        return chunk

    def text(self, least_bytes: int) -> bytes:
        """Returns all the text that is at hand, after reading on until that is enough or the file ends."""
        pieces = [self._data[self._at :]]
        size = len(pieces[0])
        while size < least_bytes and (chunk := self._ahead.popleft() if self._ahead else next(self._chunks, None)):
            self.line = self.line if size else chunk.line
            pieces.append(chunk.data)
            size += len(chunk.data)
        self._data, self._at = b"".join(filter(None, pieces)), 0
        return self._data

    def read_ahead(self, least_bytes: int) -> None:
        """Reads text that will soon be wanted."""
        size = sum(len(chunk.data) for chunk in self._ahead)
        while size < least_bytes and (chunk := next(self._chunks, None)):
            self._ahead.append(chunk)
            size += len(chunk.data)

    def put_back(self, chunk: Chunk) -> None:
        """Takes back the end of what was read."""
        self._data, self._at, self.line = chunk.data + self._data[self._at :], 0, chunk.line

    def pass_over(self, count: int, lines: int) -> None:
        """Drops some bytes of the text at hand, which hold so many line ends."""
        self._at, self.line = self._at + count, self.line + lines
