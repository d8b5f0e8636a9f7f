"""A package's input validator: the program in `validator_program`, with a description of this problem after it."""

import inspect
import textwrap
from collections.abc import Sequence
from importlib.resources import files
from pprint import pformat
from typing import Any

from perfectplay.exporting.package.validator_program import COUNT
from perfectplay.formats.writer import lines_of
from perfectplay.model.faults import described
from perfectplay.model.layout import Item, Layout
from perfectplay.model.limits import Limit
from perfectplay.model.rules import Case, Rules
from perfectplay.model.shape import FlawFinder


def validator(rules: Rules, layout: Layout, held: Case, valid_source: str | None) -> str:
    """Writes a validator. `held` has the arguments that no file holds, and `valid_source` defines `valid`."""
    program = files(__package__).joinpath("validator_program.py").read_text(encoding="utf-8")
    structured = {name: one.shape for name, one in rules.arguments.items() if one.shape.has_structure}
    finders = [(name, finder) for name, shape in structured.items() for finder in shape.flaw_finders]
    description = {
        "held": held,
        "head": [_line(items) for items in lines_of(layout.head)],
        "body": [_line(items) for items in lines_of(layout.body)],
        "closing": " ".join(layout.closing),
        "labelled": [name for name, shape in structured.items() if shape.label],
        "limits": [_limit(limit) for limit in rules.limits.each],
        "alphabets": dict(rules.limits.alphabets),
        "valid": valid_source.splitlines() if valid_source else [],
        "inputs": rules.inputs_of(rules.hooks["valid"]) if valid_source else [],
        "parameters": [name for name in rules.hooks["valid"].keywords if name != "player"] if valid_source else [],
    }
    fields = [f"    {name}={pformat(value, width=100, sort_dicts=False)}," for name, value in description.items()]
    fields.append(f"    flaws=[{', '.join(f'({name!r}, flaw_{at})' for at, (name, _) in enumerate(finders, 1))}],")
    blocks = [
        program.rstrip(),
        *(_function(finder, f"flaw_{at}") for at, (_, finder) in enumerate(finders, 1)),
        "\n".join(["PROBLEM = InputFormat(", *fields, ")"]),
        'if __name__ == "__main__":\n    main(PROBLEM)',
    ]
    return "#!/usr/bin/env python3\n" + "\n\n\n".join(blocks) + "\n"


def rejection(source: str, text: str) -> str | None:
    """Says why the validator rejects a file, or returns None."""
    scope: dict[str, Any] = {"__name__": "validator"}
    try:
        exec(source, scope)
        scope["validate"](scope["PROBLEM"], text)
    except Exception as error:
        return described(error)
    return None


def _line(items: Sequence[Item]) -> dict[str, Any]:
    item = items[0]
    lengths = [length.text for length in item.lengths]
    if item.implied and item.implied.text not in lengths and len(items) == 1:
        lengths.append(item.implied.text)
    tokens = [token for one in items for token in _tokens(one)]
    return {
        "names": [name for name, _ in tokens],
        "kinds": [kind for _, kind in tokens],
        "lengths": lengths,
        "depth": len(item.shape.dimensions) if item.shape.token == "text" else len(lengths),
        "columns": bool(item.columns),
    }


def _tokens(item: Item) -> list[tuple[str, str]]:
    """Returns the name and the kind of each token that an item has on a line. A fixed word has no name."""
    if item.words:
        return [("", f"={word}") for word in item.words]
    if item.shape.label:
        return [(item.name, kind) for kind in ("integer", "integer", item.shape.label.token)]
    if item.columns and item.shape.depth and not item.shape.dimensions:
        return [(item.name, "letter")]
    return [(COUNT if item.counts_cases else item.name, "integer" if item.shape.token == "any" else item.shape.token)]


def _limit(limit: Limit) -> dict[str, Any]:
    ends = {"of": limit.subject.text, "low": limit.low.text, "high": limit.high.text}
    return ends | {"names": sorted(limit.names), "summed": limit.is_summed, "for_rows": limit.is_for_rows}


def _function(finder: FlawFinder, name: str) -> str:
    source = textwrap.dedent(inspect.getsource(finder))
    return source[source.index("def flaw(") :].replace("def flaw(", f"def {name}(", 1).rstrip()
