"""Reading a large file with compiled code, once that is ready. Until then, and without it, NumPy reads."""

import ctypes
from pathlib import Path

import numpy as np

from perfectplay.compiler.backends.native.build import Build, BuildError, build
from perfectplay.compiler.backends.native.toolchain import find_compiler
from perfectplay.model.expert import Array


class Scanner:
    """The compiled reader. Its methods return None for whatever they leave to NumPy."""

    def __init__(self) -> None:
        compiler, source = find_compiler(), Path(__file__).with_suffix(".cpp").read_text(encoding="ascii")
        self._build: Build | None = build(compiler, source) if compiler else None

    def numbers(self, data: bytes) -> Array | None:
        if not (library := self._library()):
            return None
        numbers = np.empty(len(data) // 2 + 1, np.int32)  # Only the part that is filled takes memory.
        count = library.read_numbers(data, ctypes.c_int64(len(data)), numbers.ctypes)
        return None if count < 0 else numbers[:count]

    def case_bounds(self, window: Array, offset: int, fixed: int) -> Array | None:
        if window.dtype != np.int32 or not (library := self._library()):
            return None
        bounds = np.empty(len(window) + 1, np.int64)
        count = library.case_bounds(window.ctypes, *map(ctypes.c_int64, (len(window), offset, fixed)), bounds.ctypes)
        return bounds[:count]

    def _library(self) -> ctypes.CDLL | None:
        if self._build is None or not self._build.has_ended:
            return None
        try:
            library = self._build.library()
        except BuildError:
            return None
        library.read_numbers.restype = library.case_bounds.restype = ctypes.c_int64
        return library
