"""Running printed programs as a judge would, but with warnings and undefined behaviour made fatal."""

import subprocess
import sys

import pytest

from perfectplay.testing.sources.toolchains import Executable, why_it_cannot_run

STRICT = "-std=c++17 -Wall -Wextra -pedantic -Werror -fsanitize=undefined,address -fno-sanitize-recover=all"


def literal(value):
    if isinstance(value, str):
        return f'std::string("{value}")'
    return f"{{{', '.join(map(literal, value))}}}" if isinstance(value, tuple) else f"{value}LL"


def built(source, folder, compiler="g++", flags=STRICT):
    """A function from the program's input to its output."""
    (folder / "program.cpp").write_text(source)
    subprocess.run([compiler, *flags.split(), "-o", folder / "program", folder / "program.cpp", "-lm"], check=True)
    environment = {"ASAN_OPTIONS": "detect_leaks=0"}
    return lambda given="": subprocess.check_output([folder / "program"], input=given, text=True, env=environment)


def built_c(source, folder):
    (folder / "c").mkdir(exist_ok=True)
    return built(
        source, folder / "c", "gcc", STRICT.replace("c++17", "c11 -x c").replace("-Werror", "-Werror -Wno-unused")
    )


def interpreted(source, folder):
    """The same for Python, with no package in reach."""
    (folder / "program.py").write_text(source)
    command = [sys.executable, "-I", "-S", folder / "program.py"]
    return lambda given="": subprocess.check_output(command, input=given, text=True)


def in_any_language(language, source, folder):
    """The same for any language. C needs the fixture `compiler`."""
    if why_not := why_it_cannot_run(language):
        pytest.skip(why_not)
    command = Executable(language, source, folder / f"{language}{len(list(folder.iterdir()))}").command()
    return lambda given="": subprocess.check_output(
        command, input=given, encoding="utf-8", stderr=subprocess.PIPE, timeout=60
    )
