"""A header line names the columns of a file of cases, in any order and letter case."""

import csv
import re
from typing import NamedTuple

from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.notation.values import read_line
from perfectplay.shapes.brackets import rejoined
from perfectplay.shapes.numerals import uncommented

DELIMITERS = (",", ";", "\t")
ANSWER_COLUMNS = ("answer", "grundy")
"""`table --csv` writes these beside the inputs."""
LONGEST_CELL = 2**31 - 1


class Header(NamedTuple):
    titles: list[str]
    columns: list[Argument | None]
    """None for one that is no input or parameter."""
    delimiter: str | None
    """None for spaces."""
    is_spaced: bool
    """Whether a space follows each delimiter."""

    @property
    def ignored(self) -> list[str]:
        pairs = zip(self.titles, self.columns, strict=True)
        return [title for title, column in pairs if title and not column and title.lower() not in ANSWER_COLUMNS]


def read_header(rules: Rules, line: str) -> Header | None:
    """None if the line is a case, or a title that names no column."""
    line = line.strip(" ")
    if "=" in line:
        return None
    delimiter = max(DELIMITERS, key=line.count) if any(mark in line for mark in DELIMITERS) else None
    try:
        titles = [cell.strip().strip("\"'") for cell in _cells(line, delimiter, is_spaced=True)]
    except InputError:
        return None
    while titles and not titles[-1]:
        titles.pop()
    # Between delimiters, a name may have its unit after it.
    columns = [rules.find(re.sub(r"\s+[(\[].*[)\]]$", "", title) if delimiter else title) for title in titles]
    header = Header(titles, columns, delimiter, is_spaced=f"{delimiter} " in line)
    named = [column.name for column in columns if column]
    if not named or any(title[:1].isdigit() for title in titles):
        return None
    # Among spaces or strings, other words are a sentence or a case, unless a spreadsheet made the columns.
    has_every_input = all(argument.name in named for argument in rules.inputs)
    if header.ignored and not (delimiter and (rules.numeric or has_every_input)):
        return None
    if len(set(named)) < len(named):
        if len(rules.arguments) == 1:  # One heading for each element of a list, or a case of strings.
            return None
        raise InputError(f"the header names {max(named, key=named.count)} twice")
    return header


def read_row(rules: Rules, header: Header, line: str) -> Case:
    if rules.numeric:
        line = uncommented(line)
    if not line.strip(' \t,;"'):
        return {}
    if "=" in line and rules.numeric:  # It names its own values.
        return read_line(rules, line)
    cells = _row_cells(rules, header, line)
    case = {}
    for column, cell in zip(header.columns, cells, strict=True):
        if column and (cell.strip() or (column.shape.textual and column.required)):
            case[column.name] = column.shape.read_cell(cell, column.name)
    if not case:
        raise InputError(f"{brief(line)} has no value under {', '.join(header.titles)}")
    return case


def _row_cells(rules: Rules, header: Header, line: str) -> list[str]:
    delimiter, count = header.delimiter, len(header.columns)
    if rules.numeric and (not delimiter or delimiter not in line):
        delimiter = next((mark for mark in DELIMITERS if mark in line and len(line.split()) < count), None)
    cells = _cells(line, delimiter, header.is_spaced or rules.numeric)
    if rules.numeric:
        cells = list(rejoined(cells, ","))
    while len(cells) > count and not cells[-1].strip():
        cells.pop()
    last = header.columns[-1]
    if len(cells) > count and last and last.shape.takes_several:
        cells[count - 1 :] = [(delimiter or " ").join(cells[count - 1 :])]
    if len(cells) != count:
        raise InputError(
            f"the header names {plural(count, 'column')} ({', '.join(header.titles)}), but {brief(line)} has "
            f"{plural(len(cells), 'cell')}. Put a list in brackets or quotes"
        )
    return cells


def _cells(line: str, delimiter: str | None, is_spaced: bool) -> list[str]:
    if delimiter is None:
        return line.split()
    csv.field_size_limit(LONGEST_CELL)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=is_spaced, strict=True), [])
    except csv.Error:
        raise InputError(f"the quotes in {brief(line)} do not match") from None
