"""A Table as text."""

from itertools import islice
from math import ceil, prod

from perfectplay.formats.display import write_case
from perfectplay.model.move import Answer, answer_text
from perfectplay.model.rules import Rules
from perfectplay.model.table import Table
from perfectplay.render.phrases import counted, known_by
from perfectplay.render.text import LabelledLine, Lines

MARKS: dict[Answer | None, str] = {"P1": ".", "P2": "#", "draw": "=", None: " "}
UNKNOWN = "?"
SHOWN_CELLS = 40_000
SHOWN_CASES = 60
SHOWN_COUNTS = 20
LONGEST_ROW = 36
"""The longest period that is made to stand in columns."""


def table_lines(result: Table, rules: Rules, only_counts: bool, most: int | None) -> Lines:
    """Yields the lines of a table, with at most `most` cases listed."""
    if not only_counts:
        yield from _answer_lines(result, rules, most or SHOWN_CASES)
    counts = islice(result.counts.items(), None if only_counts else SHOWN_COUNTS)
    yield LabelledLine("Counts", counted(counts) or "no case is valid")
    answered = sum(result.counts.values())
    if result.axes and (left_out := prod(map(len, result.axes.values())) - answered - result.unfinished):
        yield LabelledLine("Left out", f"{left_out:,} that valid refuses")
    if result.unfinished:
        yield LabelledLine("Unknown", f"{result.unfinished:,} that were not finished")
    if answered:
        yield LabelledLine("Known by", known_by(result.method, result.bounded, result.trusted))


def _answer_lines(result: Table, rules: Rules, most: int) -> Lines:
    axes = list(result.axes.items())
    is_drawn = len(axes) in (1, 2) and len(result.answers) <= SHOWN_CELLS
    if is_drawn:
        yield from _strip(result, *axes[0]) if len(axes) == 1 else _grid(result, *axes[0], *axes[1])
        if result.holds == "winner":
            draw = "   = draw" if "draw" in result.counts else ""
            yield f"\n# P1 loses   . P1 wins{draw}" + (f"   {UNKNOWN} unknown" if result.unfinished else "")
        yield ""
    elif result.size is not None:
        has_structure = any(argument.shape.has_structure for argument in rules.arguments.values())
        has_own_sizes = has_structure or ("cases" in rules.hooks and not rules.expert)
        meaning = "" if has_own_sizes else " (a size is the sum of the lengths and the numbers)"
        yield LabelledLine("Cases", f"all up to size {result.size}{meaning}")
    if result.holds not in ("winner", "grundy", "moves"):
        if not is_drawn:
            yield from (
                f"  {write_case(rules, case)}  ->  {answer_text(answer)}"
                for case, answer in islice(result.rows(), most)
            )
    elif not (is_drawn and len(axes) == 2):
        yield from _losing(result, rules, most)
    if period := result.period:
        name, span = axes[0]
        start = f"from {name}={period.start} (pre-period {period.start - span.start})"
        known = f"proved for every larger valid {name}" if period.proved else f"seen up to {period.seen_up_to}"
        yield LabelledLine("Period", f"{period.length}, {start}, {known}")


def _losing(result: Table, rules: Rules, most: int) -> Lines:
    losing = result.losing(most + 1)
    name = next(iter(result.axes), "")
    is_one_number = len(result.axes) == 1 and name in rules.arguments
    shown = [str(case[name]) if is_one_number else write_case(rules, case) for case in losing[:most]]
    if len(losing) > most:
        shown.append("... (--limit N shows more)")
    if is_one_number or not losing:
        yield LabelledLine("Losing", " ".join(shown) or "none")
    else:
        yield "Losing, smallest first:"
        yield from (f"  {line}" for line in shown)


def _cell(answer: Answer, holds: str) -> str:
    if holds == "winner":
        return MARKS[answer]
    if isinstance(answer, tuple):
        return ",".join(_cell(part, holds) for part in answer) or "()"
    return repr(answer) if isinstance(answer, str) and answer.split() != [answer] else answer_text(answer)


def _cells(result: Table) -> list[str]:
    """Writes the answers as cells of one width."""
    cells = [MARKS[None] if answer is None else _cell(answer, result.holds) for answer in result.answers]
    if result.unfinished:
        cells = [UNKNOWN if at in result.postponed else cell for at, cell in enumerate(cells)]
        cells += [UNKNOWN] if result.unfinished > len(result.postponed) else []
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]


def _strip(result: Table, name: str, span: range) -> Lines:
    cells = _cells(result)
    across = 20 if len(cells[0]) < 4 else 10  # To fit a terminal.
    if result.period and result.period.length <= LONGEST_ROW:
        across = result.period.length * max(1, across // result.period.length)
    margin = len(name) + 1 + max(len(name), len(str(span[0])), len(str(span[-1])))
    for at in range(0, len(cells), across):
        label = f"{name}={span[at]}"
        yield f"{label:>{margin}}  " + " ".join(cells[at : at + across])


def _grid(result: Table, down: str, rows: range, across: str, columns: range) -> Lines:
    cells = _cells(result)
    width, corner = len(cells[0]), f"{down}\\{across}"
    margin = max(len(corner), len(str(rows[0])), len(str(rows[-1])))
    # Column numbers read downwards where they are wider than the cells.
    digits = max(len(str(columns[0])), len(str(columns[-1])))
    heads = [[str(column)] if digits <= width else list(str(column).rjust(digits)) for column in columns]
    for number, line in enumerate(zip(*heads, strict=True), 1):
        label = corner if number == len(heads[0]) else ""
        yield f"{label:>{margin}}  " + " ".join(head.rjust(width) for head in line)
    for at, row in enumerate(rows[: ceil(len(cells) / len(columns))]):
        yield f"{row:>{margin}}  " + " ".join(cells[at * len(columns) : (at + 1) * len(columns)])
