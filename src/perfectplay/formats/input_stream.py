"""A file or stream as chunks of whole lines in UTF-8."""

import io
import os
import re
from collections.abc import Callable, Iterator
from stat import S_ISREG
from typing import IO, Any, NamedTuple

from perfectplay.formats.files import utf8_blocks
from perfectplay.model.errors import InputError, LineError
from perfectplay.model.wording import brief
from perfectplay.shapes.numerals import is_title, uncommented

CHUNK_BYTES = 1 << 17
MOST_TITLES = 5
LONGEST_TITLE = 1000
_ZIP_MARK = b"PK\x03\x04"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
"""How Python's surrogateescape holds a byte that is not UTF-8."""


class Chunk(NamedTuple):
    data: bytes
    line: int
    """The number of the chunk's first line."""


class InputStream:
    """A user's file or stream. A `numeric` one may have a title, and may be in a Windows code page."""

    def __init__(self, stream: IO[Any], name: str, numeric: bool, tell: Callable[[str], None]) -> None:
        self.name = name
        self.numeric = numeric
        self.tell = tell
        self.read_bytes = 0
        self.size = _size(stream)
        self._stream = stream

    def error(self, line: int, message: object) -> InputError:
        return LineError(f"{self.name}, line {line}: {message}")

    def text(self, chunk: Chunk) -> str:
        text = chunk.data.decode(errors="surrogateescape")
        if not self.numeric and not text.isascii() and (stray := _STRAY_BYTE.search(text)):
            line = chunk.line + text.count("\n", 0, stray.start())
            raise self.error(line, f"byte 0x{ord(stray[0]) & 0xFF:02X} is not UTF-8. Save the file as UTF-8")
        return text

    def chunks(
        self, is_header: Callable[[str], bool] = lambda line: False, vet_title: Callable[[str], object] = len
    ) -> Iterator[Chunk]:
        """Yields the chunks after any titles, which `vet_title` may refuse. A header starts the first chunk."""
        chunks = self._whole_lines()
        return self._without_titles(chunks, is_header, vet_title) if self.numeric else chunks

    def _without_titles(
        self, chunks: Iterator[Chunk], is_header: Callable[[str], bool], vet_title: Callable[[str], object]
    ) -> Iterator[Chunk]:
        titles: dict[int, str] = {}
        for data, line in chunks:
            at = 0
            while at < len(data):
                end = data.index(b"\n", at)
                is_short = end - at < LONGEST_TITLE
                text = self.text(Chunk(data[at:end], line)) if is_short else ""
                if len(titles) < MOST_TITLES and is_title(text) and not is_header(text):
                    titles[line] = text.strip()
                    try:
                        vet_title(titles[line])
                    except InputError as error:
                        raise self.error(line, error) from None
                elif not is_short or uncommented(text).strip(' \t,;"') or is_header(text):
                    for number, title in titles.items():
                        self.tell(f"{self.name}, line {number}: skipped the title {brief(title)}")
                    yield Chunk(data[at:], line)
                    yield from chunks
                    return
                at, line = end + 1, line + 1
        if titles:
            raise self.error(min(titles), f"expected whole numbers, found {brief(titles[min(titles)])}")

    def _whole_lines(self) -> Iterator[Chunk]:
        held = io.BytesIO()  # It grows in place and gives its bytes up without a copy, which matters for a long line.
        line = 1
        for block in utf8_blocks(self._blocks(), self.name):
            end = block.rfind(b"\n") + 1
            if end:
                held.write(block[:end])
                data, held = held.getvalue(), io.BytesIO()
                yield Chunk(data, line)
                line += block.count(b"\n")
            held.write(block[end:])
        if held.tell():
            held.write(b"\n")
            yield Chunk(held.getvalue(), line)

    def _blocks(self) -> Iterator[bytes]:
        # read1 returns what has arrived, so that typed lines are answered at once.
        read = getattr(self._stream, "read1", self._stream.read)
        while block := read(CHUNK_BYTES):
            if not self.read_bytes and block[:4] == _ZIP_MARK:
                raise InputError(f"{self.name} is a workbook or an archive, not text. Save it as CSV.")
            self.read_bytes += len(block)
            yield block.encode(errors="surrogateescape") if isinstance(block, str) else block


def _size(stream: IO[Any]) -> int | None:
    if not isinstance(stream, io.BufferedReader):
        return None  # A decompressing stream has the descriptor of a smaller file.
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if S_ISREG(status.st_mode) and status.st_size else None
