"""A Table as JSON data and as CSV."""

import csv
from typing import IO, Any

from perfectplay.model.move import Answer, answer_text
from perfectplay.model.rules import Rules
from perfectplay.model.table import Table
from perfectplay.shapes import shape_of


def table_data(result: Table, only_counts: bool) -> dict[str, Any]:
    data = {name: getattr(result, name) for name in ("holds", "method", "bounded", "size", "unfinished")}
    data["counts"] = {answer_text(answer): count for answer, count in result.counts.items()}
    data["axes"] = {name: [span[0], span[-1]] for name, span in result.axes.items()}
    if only_counts:
        return data
    rows = [{"inputs": case, "answer": answer} for case, answer in result.rows()]
    return data | {"period": result.period, "losing": result.losing(), "rows": rows}


def write_csv(result: Table, rules: Rules, only_counts: bool, stream: IO[str]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    heading = "grundy" if result.holds == "grundy" else "answer"
    if rules.find(heading):
        heading = "result"
    if only_counts:
        writer.writerows([(heading, "count"), *((_cell(answer), count) for answer, count in result.counts.items())])
        return
    writer.writerow([*rules.arguments, heading])
    for case, answer in result.rows():
        cells = [rules.arguments[name].shape_of(value).write_cell(value) for name, value in case.items()]
        writer.writerow([*cells, _cell(answer)])


def _cell(answer: Answer) -> str:
    return str(answer) if isinstance(answer, int | float) else shape_of(str).write_cell(answer_text(answer))
