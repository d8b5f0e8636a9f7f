"""The long commands that the page can run on a game. Each gives what the command line prints, and code to copy."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from perfectplay.api.export import SECONDS as EXPORT_SECONDS
from perfectplay.api.export import export
from perfectplay.api.guess import guess
from perfectplay.api.options import Options
from perfectplay.api.prove import prove
from perfectplay.compiler.backends.native.toolchain import find_compiler
from perfectplay.model.rules import Rules
from perfectplay.render.export import export_lines
from perfectplay.render.guess import guess_lines
from perfectplay.render.page import Data
from perfectplay.render.proof import proof_lines
from perfectplay.render.text import LabelledLine, as_text
from perfectplay.render.views import input_svg

LONGEST_SECONDS = 2 * EXPORT_SECONDS
"""The time after which a run is stopped, whatever it is doing."""


def _guess(rules: Rules, options: Options) -> Data:
    result = guess(rules, options=options)
    lines = [line for line in guess_lines(result, rules, {}) if not result or isinstance(line, LabelledLine)]
    return _data(lines, {"Python": result.python, "C++": result.cpp})


def _prove(rules: Rules, options: Options) -> Data:
    result = prove(rules, options=options)
    found = result.counterexample
    return _data(
        proof_lines(result, rules), {"Python": result.python}, input_svg(rules, found.inputs) if found else None
    )


def _export(rules: Rules, options: Options) -> Data:
    result = export(rules, options=replace(options, language="cpp" if find_compiler() else "python"))
    return _data(export_lines(result, rules), {"C++": result.cpp, "Python": result.python})


def _data(lines: Iterable[str | LabelledLine], sources: dict[str, str | None], picture: str | None = None) -> Data:
    code = [{"language": language, "source": source} for language, source in sources.items() if source]
    return {"report": "\n".join(map(as_text, lines)), "code": code, "picture": picture}


TOOLS: dict[str, Callable[[Rules, Options], Data]] = {"guess": _guess, "prove": _prove, "export": _export}
