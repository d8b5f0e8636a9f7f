"""A file or stream as chunks of whole UTF-8 lines, whatever its encoding and line ends."""

import codecs
import io
import os
import stat
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief
from perfectplay.shapes.numerals import is_title, uncommented

CHUNK_BYTES = 1 << 17  # The arrays made from one chunk then stay in the processor's cache.

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


class Chunk(NamedTuple):
    data: bytes
    line: int
    """The number of its first line."""


class Source:
    """`numeric` text may have a title, and may be in a Windows code page: its digits are the same."""

    def __init__(self, stream: IO[Any], name: str, numeric: bool, tell: Callable[[str], None]) -> None:
        self.name = name
        self.numeric = numeric
        self.read_bytes = 0
        self.size = _size(stream)
        self._stream = stream
        self._tell = tell

    def error(self, line: int, message: object) -> InputError:
        return InputError(f"{self.name}, line {line}: {message}")

    def text(self, chunk: Chunk) -> str:
        try:
            return chunk.data.decode()
        except UnicodeDecodeError as error:
            if self.numeric:
                return chunk.data.decode("cp1252", "replace")
            line = chunk.line + chunk.data.count(b"\n", 0, error.start)
            byte = chunk.data[error.start]
            raise self.error(line, f"byte 0x{byte:02X} is not UTF-8. Save the file as UTF-8") from None

    def chunks(self) -> Iterator[Chunk]:
        chunks = self._lines()
        return self._untitled(chunks) if self.numeric else chunks

    def _untitled(self, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        titles: list[tuple[int, str]] = []
        for data, line in chunks:
            at = 0
            while at < len(data):
                end = data.index(b"\n", at)
                text = self.text(Chunk(data[at : min(end, at + 1000)], line))
                if end - at < 1000 and len(titles) < 5 and is_title(text):
                    titles.append((line, text.strip()))
                elif end - at >= 1000 or uncommented(text).strip(' \t,;"'):
                    for number, title in titles:
                        self._tell(f"{self.name}, line {number}: skipped the title {brief(title)}")
                    yield Chunk(data[at:], line)
                    yield from chunks
                    return
                at, line = end + 1, line + 1
        if titles:
            raise self.error(titles[0][0], f"expected whole numbers, found {brief(titles[0][1])}")

    def _lines(self) -> Iterator[Chunk]:
        import numpy as np

        held: list[bytes] = []
        line = 1
        after_return = False
        for block in self._utf8():
            if after_return and block.startswith(b"\n"):
                block = block[1:]
            after_return = block.endswith(b"\r")
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            end = block.rfind(b"\n") + 1
            if end:
                data, held = b"".join([*held, block[:end]]), []
                yield Chunk(data, line)
                line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10))
            held.append(block[end:])
        if any(held):
            data, held = b"".join([*held, b"\n"]), []
            yield Chunk(data, line)

    def _utf8(self) -> Iterator[bytes]:
        blocks = self._blocks()
        head = b""
        while len(head) < 4 and not head.endswith(b"\n") and (block := next(blocks, b"")):
            head += block
        if head.startswith(b"PK\x03\x04"):
            raise InputError(f"{self.name} is a workbook or an archive, not text. Save it as CSV.")
        encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
        if not encoding and len(head) > 1 and head[:2].count(0) == 1:
            encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
        if not encoding:
            yield head.removeprefix(codecs.BOM_UTF8)
            yield from blocks
            return
        decoder = codecs.getincrementaldecoder(encoding)()
        try:
            yield decoder.decode(head).encode()
            for block in blocks:
                if text := decoder.decode(block):
                    yield text.encode()
            decoder.decode(b"", final=True)
        except UnicodeError:
            raise InputError(f"{self.name} starts as {encoding.upper()}, but is not. Save it as UTF-8.") from None

    def _blocks(self) -> Iterator[bytes]:
        # read1 returns what has arrived, so that typed lines are answered at once.
        read = getattr(self._stream, "read1", self._stream.read)
        while block := read(CHUNK_BYTES):
            self.read_bytes += len(block)
            yield block.encode() if isinstance(block, str) else block


def open_file(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from None


def _size(stream: IO[Any]) -> int | None:
    if not isinstance(stream, io.BufferedReader):
        return None  # A decompressing stream has the descriptor of a smaller file.
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) and status.st_size else None
