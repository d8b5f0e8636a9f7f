"""Finding a C++ compiler, and the command that makes a library with it."""

import os
import platform
import shlex
import shutil
import sys
from importlib.util import find_spec

FLAGS = (
    "-std=c++17",
    "-O1",  # Search is as fast as with -O2, and compiling takes half as long.
    "-pipe",
    "-w",
    "-fno-exceptions",
    "-fno-rtti",
    "-fvisibility=hidden",
    "-ffp-contract=off",  # A fused multiply and add rounds otherwise than Python.
    "-fno-optimize-sibling-calls",  # Endless recursion has to reach the end of the stack.
)

_WINDOWS_PROGRAM = ("-static", "-Wl,--stack,268435456") if sys.platform == "win32" else ()
"""A program that MinGW links finds its DLLs only if they are on PATH. The stack is that which Codeforces gives."""


def find_compiler() -> list[str] | None:
    """Returns the command of a C++ compiler, or None. $PERFECTPLAY_CXX names one, or none if it is empty."""
    chosen = os.environ.get("PERFECTPLAY_CXX")
    if chosen is not None:
        try:
            argv = [chosen] if shutil.which(chosen) else split_words(chosen)
        except ValueError:  # A quotation mark with no mate.
            return None
        return argv if argv and shutil.which(argv[0]) else None
    for name in ("g++", "clang++"):
        if found := shutil.which(name):
            return [found]
    # Zig's `c++` would first build a C++ library, which takes a minute and is not needed.
    return [sys.executable, "-m", "ziglang", "cc"] if find_spec("ziglang") else None


def split_words(command: str) -> list[str]:
    """Splits a command as the system's shell would. Raises ValueError for a quotation mark with no mate."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":  # There a backslash or an apostrophe is part of a path.
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def is_zig(compiler: list[str]) -> bool:
    return compiler[-2:] == ["ziglang", "cc"]


def program_command(compiler: list[str], source: str, program: str) -> list[str]:
    """Returns the command that compiles a whole program of C++, with a judge's usual flags."""
    command = [*compiler[:-1], "c++"] if is_zig(compiler) else compiler
    return [*command, "-O2", "-std=c++17", "-w", *_WINDOWS_PROGRAM, source, "-o", program]


def c_command(compiler: list[str], source: str, program: str) -> list[str]:
    """Returns the command that compiles a whole program of C, which every compiler of C++ can do."""
    return [*compiler, "-O2", "-std=gnu11", "-w", *_WINDOWS_PROGRAM, "-x", "c", source, "-o", program, "-lm"]


def why_no_compiler() -> str:
    if chosen := os.environ.get("PERFECTPLAY_CXX"):
        return f"$PERFECTPLAY_CXX is {chosen!r}, which is no program"
    if chosen == "":
        return "$PERFECTPLAY_CXX is empty, which forbids a compiler"
    return "no C++ compiler was found. Install g++ or clang++, or in perfectplay's folder run pip install '.[fast]'"


def library_flags() -> list[str]:
    flags = [*FLAGS, "-shared"]
    # Python does not look on PATH for the DLLs that a library needs, such as MinGW's libgcc.
    flags.append("-static" if sys.platform == "win32" else "-fPIC")
    if platform.machine().lower() in ("x86_64", "amd64"):
        flags.append("-mpopcnt")  # NumPy needs it too.
    return flags
