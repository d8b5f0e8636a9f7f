"""Running printed programs as a judge would, but with warnings and undefined behaviour made fatal."""

import subprocess
import sys

STRICT = "-std=c++17 -Wall -Wextra -pedantic -Werror -fsanitize=undefined,address -fno-sanitize-recover=all"


def literal(value):
    if isinstance(value, str):
        return f'std::string("{value}")'
    return f"{{{', '.join(map(literal, value))}}}" if isinstance(value, tuple) else f"{value}LL"


def built(source, folder, compiler="g++", flags=STRICT):
    """A function from the program's input to its output."""
    (folder / "program.cpp").write_text(source)
    subprocess.run([compiler, *flags.split(), "-o", folder / "program", folder / "program.cpp"], check=True)
    environment = {"ASAN_OPTIONS": "detect_leaks=0"}
    return lambda given="": subprocess.check_output([folder / "program"], input=given, text=True, env=environment)


def interpreted(source, folder):
    """The same for Python, with no package in reach."""
    (folder / "program.py").write_text(source)
    command = [sys.executable, "-I", "-S", folder / "program.py"]
    return lambda given="": subprocess.check_output(command, input=given, text=True)
