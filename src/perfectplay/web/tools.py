"""The long commands that the page can run on a game. Each gives what the command line prints, and code to copy."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from perfectplay.api.export import SECONDS as EXPORT_SECONDS
from perfectplay.api.export import export
from perfectplay.api.guess import guess
from perfectplay.api.options import Options
from perfectplay.api.prove import prove
from perfectplay.formats.display import write_case
from perfectplay.formats.values import read_fields
from perfectplay.model.findings import Export, Guess
from perfectplay.model.languages import LANGUAGES
from perfectplay.model.rules import Case, Rules
from perfectplay.render.export import export_lines
from perfectplay.render.guess import guess_lines
from perfectplay.render.page import Data, fields_data
from perfectplay.render.phrases import headline
from perfectplay.render.proof import proof_lines
from perfectplay.render.text import LabelledLine, as_text
from perfectplay.render.views import input_svg

LONGEST_SECONDS = 2 * EXPORT_SECONDS
"""The time after which a run is stopped, whatever it is doing."""
LISTED_APART = ("Gap", "Fact", "But")
"""The lines of a report that the page shows as lists of their own."""
SETTINGS = ("language", "function", "say")


class Request(NamedTuple):
    rules: Rules
    fixed: Case
    """The typed values of the parameters that have a default. The others vary, as inputs do."""
    options: Options


def request_of(rules: Rules, typed: Mapping[str, str], settings: Mapping[str, Any], options: Options) -> Request:
    """Reads what the page has sent. `Options` checks each setting, and none of them is code."""
    optional = {one.name for one in rules.parameters if not one.required}
    fixed = read_fields(rules, {name: text for name, text in typed.items() if name in optional})
    return Request(rules, fixed, replace(options, **{name: settings[name] for name in SETTINGS if settings.get(name)}))


def _guess(rules: Rules, fixed: Case, options: Options) -> Data:
    result = guess(rules, options=options, **fixed)
    lines = [line for line in guess_lines(result, rules, fixed) if not result or isinstance(line, LabelledLine)]
    return _data(lines, {"python": result.python, "cpp": result.cpp}) | _findings(result, rules)


def _prove(rules: Rules, fixed: Case, options: Options) -> Data:
    result = prove(rules, options=options, **fixed)
    picture = input_svg(rules, result.counterexample.inputs) if result.counterexample else None
    return _data(proof_lines(result, rules), {"python": result.python}) | {"picture": picture}


def _export(rules: Rules, fixed: Case, options: Options) -> Data:
    parameters = tuple(replace(one, default=fixed.get(one.name, one.default)) for one in rules.parameters)
    result = export(replace(rules, parameters=parameters), options=options)
    others = {name: getattr(result, name) for name in ("cpp", "python") if name != options.language}
    return _data(export_lines(result, rules), {options.language: result.source, **others}) | _findings(result, rules)


def _data(lines: Iterable[str | LabelledLine], sources: Mapping[str, str | None]) -> Data:
    code = [{"language": LANGUAGES[name].title, "source": source} for name, source in sources.items() if source]
    nothing: Data = {"picture": None, "gaps": [], "facts": [], "unexplained": []}
    told = [line for line in lines if not isinstance(line, LabelledLine) or line.label not in LISTED_APART]
    return {"report": "\n".join(map(as_text, told)), "code": code, **nothing}


def _findings(result: Guess | Export, rules: Rules) -> Data:
    """Gives the gaps and the facts, and the inputs that the near miss leaves unexplained as they would be typed."""
    unexplained = [
        {"text": f"{write_case(rules, one.inputs)}: {headline(one.answer, rules.question)}"}
        | fields_data(one.inputs, rules)
        for one in (result.near_miss.unexplained if result.near_miss else ())
    ]
    return {"gaps": result.gaps, "facts": result.facts, "unexplained": unexplained}


TOOLS: dict[str, Callable[[Rules, Case, Options], Data]] = {"guess": _guess, "prove": _prove, "export": _export}
