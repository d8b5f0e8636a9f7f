"""Compiling a source with the tools that are installed, and the command that then runs it."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from perfectplay.compiler.backends.native.toolchain import (
    c_command,
    find_compiler,
    is_zig,
    program_command,
    why_no_compiler,
)
from perfectplay.model.languages import LANGUAGES
from perfectplay.testing.process import kill_tree

COMPILE_SECONDS = 60
FIRST_ZIG_SECONDS = 900
"""Zig builds its own C++ library when it first compiles a program. That takes from one minute to several."""
SHOWN_MESSAGE = 300
DRIVER = "PerfectplayDriver"
"""The class that holds the `main` of a driver, in Java and C#."""
_JAVA_MAIN = b"([Ljava/lang/String;)V"
_PUBLIC_CLASS = re.compile(r"^\s*public\s+(?:\w+\s+)*?class\s+(\w+)", re.MULTILINE)
_NEEDED = {"java": ("javac", "java"), "javascript": ("node",)}


class CompileError(Exception):
    pass


class Commands(NamedTuple):
    compiling: Sequence[str]
    running: Sequence[str]


def why_it_cannot_run(language: str) -> str:
    """Says which tool for a language is missing. The text is empty if none is."""
    if language in ("cpp", "c"):
        return "" if find_compiler() else why_no_compiler()
    if language == "csharp":
        has_tools = _csharp_compiler() and (sys.platform == "win32" or shutil.which("mono"))
        return "" if has_tools else "no C# compiler was found. Install Mono, with its mcs"
    missing = [tool for tool in _NEEDED.get(language, ()) if not shutil.which(tool)]
    return f"{missing[0]} was not found. Install {'a JDK' if language == 'java' else 'Node.js'}" if missing else ""


def prepare_zig(progress: Callable[[str], None] | None) -> None:
    """Lets Zig build its C++ library now, so that no time limit has to allow for that."""
    if not (compiler := find_compiler()) or not is_zig(compiler):
        return
    if progress:
        progress("starting Zig, which takes a minute or more the first time")
    source = "#include <iostream>\nint main() { std::cout << 1; }\n"
    with (
        tempfile.TemporaryDirectory(prefix="perfectplay-") as folder,
        Executable("cpp", source, Path(folder, "zig")) as first,
        suppress(CompileError),
    ):
        first.command(FIRST_ZIG_SECONDS)


class Executable(AbstractContextManager["Executable"]):
    """One source in a folder of its own. Its compiler starts at once, and `command` waits for that.

    A `driver` is a second source, in Java or C#. `memory` is the limit in MB, for a language that must be told.
    """

    def __init__(self, language: str, source: str, folder: Path, driver: str = "", memory: int | None = None) -> None:
        self._language, self._folder, self._has_a_driver = language, folder, bool(driver)
        public = _PUBLIC_CLASS.search(source) if language == "java" else None
        suffix = LANGUAGES[language].suffixes[0]
        sources = {folder / f"{public[1] if public else 'solution'}{suffix}": source}
        sources |= {folder / f"{DRIVER}{suffix}": driver} if driver else {}
        folder.mkdir()
        for path, text in sources.items():
            path.write_text(text, encoding="utf-8")
        compiling, self._running = self._commands(list(map(str, sources)), memory)
        self._messages, self._compiler = folder / "messages.txt", None
        if compiling:
            with self._messages.open("wb") as log:
                self._compiler = subprocess.Popen(compiling, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def command(self, seconds: float = COMPILE_SECONDS) -> list[str]:
        """Returns the command that runs the program. Raises CompileError if there is none."""
        if self._compiler:
            try:
                status = self._compiler.wait(seconds)
            except subprocess.TimeoutExpired:
                raise CompileError(f"it does not compile in {seconds:g} s") from None
            if status:
                raise CompileError(f"it does not compile: {self._first_error()}")
            self._compiler = None
            if self._language == "java":
                self._running = [*self._running, *self._java_classes()]
        return list(self._running)

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._compiler:
            kill_tree(self._compiler)

    def _commands(self, paths: Sequence[str], memory: int | None) -> Commands:
        program = str(self._folder / "solution.exe")
        match self._language:
            case "cpp" | "c":
                command = program_command if self._language == "cpp" else c_command
                return Commands(command(find_compiler() or [], paths[0], program), [program])
            case "java":
                heap = [f"-Xmx{memory}m"] if memory else []
                return Commands(
                    ["javac", "-encoding", "UTF-8", "-nowarn", "-d", str(self._folder), *paths],
                    ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", *heap, "-cp", str(self._folder)],
                )
            case "csharp":
                flags = ["-optimize+", "-warn:0", "-r:System.Numerics.dll", f"-out:{program}"]
                flags += [f"-main:{DRIVER}"] if self._has_a_driver else []
                running = [program] if sys.platform == "win32" else ["mono", program]
                return Commands([_csharp_compiler() or "", *flags, *paths], running)
        return Commands([], [sys.executable if self._language == "python" else "node", paths[0]])

    def _java_classes(self) -> list[str]:
        """Returns the class that has `main`. A driver is followed by the classes in which it is to look."""
        classes = {
            ".".join(path.relative_to(self._folder).with_suffix("").parts): path
            for path in sorted(self._folder.rglob("*.class"))
        }
        if self._has_a_driver:
            return [DRIVER, *(name for name in classes if not name.startswith(DRIVER))]
        with_main = [
            name for name, path in classes.items() if all(one in path.read_bytes() for one in (_JAVA_MAIN, b"main"))
        ]
        if not with_main:
            raise CompileError("it has no main")
        return with_main[:1]

    def _first_error(self) -> str:
        lines = self._messages.read_text(errors="replace").replace(f"{self._folder / '_'}"[:-1], "").splitlines()
        errors = (line for line in lines if re.search(r"\berror\b|undefined", line))
        return next(errors, " ".join(lines)).strip()[:SHOWN_MESSAGE]


def _csharp_compiler() -> str | None:
    return shutil.which("mcs") or shutil.which("csc")
