"""A package's input validator: the program in `validator_program`, with a description of this problem after it."""

import inspect
import textwrap
from collections.abc import Sequence
from importlib.resources import files
from pprint import pformat
from typing import Any

from perfectplay.formats.writer import lines_of
from perfectplay.model.faults import described
from perfectplay.model.layout import Item, Layout
from perfectplay.model.limits import Limit
from perfectplay.model.rules import Case, Rules
from perfectplay.model.shape import Shape


def validator(rules: Rules, layout: Layout, held: Case, valid_source: str | None) -> str:
    """Writes a validator. `held` has the arguments that no file holds, and `valid_source` defines `valid`."""
    program = files(__package__).joinpath("validator_program.py").read_text(encoding="utf-8")
    structured = {name: one.shape for name, one in rules.arguments.items() if one.shape.has_structure}
    flaws = {name: f"flaw_{number}" for number, name in enumerate(structured, 1)}
    description = {
        "counted": layout.counted,
        "held": held,
        "lines": [_line(items) for items in lines_of(layout)],
        "limits": [_limit(limit) for limit in rules.limits.each],
        "alphabets": dict(rules.limits.alphabets),
        "valid": valid_source.splitlines() if valid_source else [],
        "inputs": [argument.name for argument in rules.inputs],
        "parameters": [name for name in rules.hooks["valid"].keywords if name != "player"] if valid_source else [],
    }
    fields = [f"    {name}={pformat(value, width=100, sort_dicts=False)}," for name, value in description.items()]
    fields.append(f"    flaws={{{', '.join(f'{name!r}: {flaw}' for name, flaw in flaws.items())}}},")
    blocks = [
        program.rstrip(),
        *(_function(shape, flaws[name]) for name, shape in structured.items()),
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
    if item.implied and item.implied.text not in lengths:
        lengths.append(item.implied.text)
    depth = len(item.shape.dimensions) if item.shape.token == "text" else len(lengths)
    return {
        "names": {one.name: "integer" if one.shape.token == "any" else one.shape.token for one in items},
        "lengths": lengths,
        "depth": depth,
        "columns": bool(item.columns),
    }


def _limit(limit: Limit) -> dict[str, Any]:
    ends = {"of": limit.subject.text, "low": limit.low.text, "high": limit.high.text}
    return ends | {"summed": limit.is_summed, "for_rows": limit.is_for_rows}


def _function(shape: Shape, name: str) -> str:
    source = textwrap.dedent(inspect.getsource(shape.flaw))
    return source[source.index("def flaw(") :].replace("def flaw(", f"def {name}(", 1).rstrip()
