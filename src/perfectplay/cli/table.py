"""perfectplay table"""

import csv
import sys
from collections.abc import Sequence
from itertools import islice
from math import prod
from typing import Any

import click

from perfectplay.api.describe import find_rules
from perfectplay.api.table import Table, table
from perfectplay.cli.shared import game_command, json_flag, options_from, search_flag, search_limits
from perfectplay.cli.terminal import progress, say, say_field, say_json
from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Rules
from perfectplay.notation.ranges import read_ranges
from perfectplay.notation.write import write_case, write_value
from perfectplay.render.phrases import known_by

MARKS: dict[Answer | None, str] = {"P1": ".", "P2": "#", "draw": "=", None: " "}
_SIZE = " (a size is the sum of the lengths and the numbers)"
SHOWN_CELLS = 40_000
SHOWN_CASES = 60


@game_command("table", "[NAME=LOW..HIGH]... [NAME=VALUE]...")
@click.option("--grundy", is_flag=True, help="Show Grundy values instead of winners.")
@click.option("--count", is_flag=True, help="Only count the answers.")
@click.option("--size", type=int, metavar="N", help="Run the inputs that are left out up to this size.")
@click.option("--limit", type=int, metavar="N", help=f"List at most N positions [{SHOWN_CASES}].")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV: a row for each case.")
@json_flag
@click.option("--plot", "picture", metavar="FILE.png", help="Also draw a picture (needs the extra plot).")
@search_flag
@search_limits
def command(game: str, words: tuple[str, ...], as_csv: bool, as_json: bool, picture: str | None, **flags: Any) -> None:
    """Answers over ranges, to find a pattern in. Both ends are included.

    \b
    Examples:
      perfectplay table subtraction n=0..99 take=1,3,4
      perfectplay table wythoff a=0..20 b=0..20
      perfectplay table kayles n=0..200 --grundy
      perfectplay table nim heaps=0..7,0..7,0..7
      perfectplay table palindrome --size 4
    """
    if as_csv and as_json:
        raise InputError("give --csv or --json, not both")
    if picture and flags["count"]:
        raise InputError("--count keeps no answers for --plot to draw: leave one of them out")
    rules, options = find_rules(game), options_from(**flags)
    result = table(rules, options=options, **read_ranges(rules, words))
    progress.clear()
    if picture:
        from perfectplay.render.picture import plot

        plot(result, picture, rules.name)
    if as_json:
        say_json(_as_data(result, options.count))
    elif as_csv:
        _say_csv(result, rules, options.count)
    else:
        if not options.count:
            say_table(result, rules, options.limit or SHOWN_CASES)
        counted = [f"{answer}: {count:,}" for answer, count in result.counts.items()]
        say_field("Counts", ", ".join(counted[: None if options.count else 20]) or "no case is valid")
        if left_out := prod(map(len, result.axes.values())) - sum(result.counts.values()) if result.axes else 0:
            say_field("Left out", f"{left_out:,} that valid refuses")
        if any(result.counts.values()):
            say_field("Known by", known_by(result.method, result.bounded))


def say_table(result: Table, rules: Rules, most: int) -> None:
    axes = list(result.axes.items())
    drawn = len(axes) in (1, 2) and len(result.answers) <= SHOWN_CELLS
    if drawn:
        _say_strip(result, *axes[0]) if len(axes) == 1 else _say_grid(result, *axes[0], *axes[1])
        if result.holds == "winner":
            say("\n# P1 loses   . P1 wins" + "   = draw" * ("draw" in result.counts))
        say()
    elif result.size is not None:
        say_field("Cases", f"all up to size {result.size}" + _SIZE * ("cases" not in rules.hooks or bool(rules.expert)))
    if not drawn and result.holds == "score":
        for case, answer in islice(result.rows(), most):
            say(f"  {write_case(rules, case)}  ->  {answer}")
    elif result.holds != "score" and not (drawn and len(axes) == 2):
        _say_losing(result, rules, most)
    if period := result.period:
        name = axes[0][0]
        before = period.start - axes[0][1].start
        say_field(
            "Period",
            f"{period.length}, from {name}={period.start} (pre-period {before}), seen up to {period.seen_up_to}",
        )


def _say_losing(result: Table, rules: Rules, most: int) -> None:
    losing = result.losing(most + 1)
    more = ["... (--limit N shows more)"] * (len(losing) > most)
    name = next(iter(result.axes), "")
    if not losing or (len(result.axes) == 1 and name in rules.arguments):
        say_field("Losing", " ".join([str(case[name]) for case in losing[:most]] + more) or "none")
        return
    say("Losing, smallest first:")
    for line in [write_case(rules, case) for case in losing[:most]] + more:
        say(f"  {line}")


def _cells(answers: Sequence[Answer | None]) -> list[str]:
    return [MARKS.get(answer, str(answer)) for answer in answers]


def _say_strip(result: Table, name: str, span: range) -> None:
    cells = _cells(result.answers)
    width = max(map(len, cells))
    across = 20 if width < 4 else 10
    if result.period and result.period.length <= 36:  # Then the pattern stands in columns.
        across = result.period.length * max(1, across // result.period.length)
    margin = max(len(name), len(str(span[0])), len(str(span[-1])))
    for at in range(0, len(cells), across):
        label = f"{name}={span[at]}"
        say(f"{label:>{margin + len(name) + 1}}  " + " ".join(cell.rjust(width) for cell in cells[at : at + across]))


def _say_grid(result: Table, down: str, rows: range, across: str, columns: range) -> None:
    cells = _cells(result.answers)
    width = max(map(len, cells))
    corner = f"{down}\\{across}"
    margin = max(len(corner), len(str(rows[0])), len(str(rows[-1])))
    # Column numbers read downwards where they are wider than the cells.
    tall = max(len(str(columns[0])), len(str(columns[-1])))
    heads = [[str(column)] if tall <= width else list(str(column).rjust(tall)) for column in columns]
    for at, line in enumerate(zip(*heads, strict=True), 1):
        say(f"{corner * (at == len(heads[0])):>{margin}}  " + " ".join(head.rjust(width) for head in line))
    for at, row in enumerate(rows):
        shown = cells[at * len(columns) : (at + 1) * len(columns)]
        say(f"{row:>{margin}}  " + " ".join(cell.rjust(width) for cell in shown))


def _as_data(result: Table, only_counts: bool) -> dict[str, Any]:
    data = {name: getattr(result, name) for name in ("holds", "method", "bounded", "counts", "size")}
    data["axes"] = {name: [span[0], span[-1]] for name, span in result.axes.items()}
    if only_counts:
        return data
    rows = [{"inputs": case, "answer": answer} for case, answer in result.rows()]
    return data | {"period": result.period, "losing": result.losing(), "rows": rows}


def _say_csv(result: Table, rules: Rules, only_counts: bool) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    heading = "grundy" if result.holds == "grundy" else "answer"
    if only_counts:
        writer.writerows([(heading, "count"), *result.counts.items()])
        return
    writer.writerow([*rules.arguments, heading])
    writer.writerows([*map(_csv_cell, case.values()), answer] for case, answer in result.rows())


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, and take 1,200 for a number."""
    if isinstance(value, tuple):
        text = write_value(value)
        return text if text.startswith("[") else f"[{text}]"
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
