"""A header line names the columns of a file of cases, in any order and letter case."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from perfectplay.formats.values import read_line
from perfectplay.model.errors import InputError
from perfectplay.model.rules import Argument, Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.shapes.brackets import rejoined
from perfectplay.shapes.numerals import uncommented

DELIMITERS = (",", ";", "\t")
ANSWER_COLUMNS = ("answer", "grundy", "result")
"""The columns that `table --csv` writes beside the inputs."""
_BRACKETED = re.compile(r"\s*[(\[{](.*)[)\]}]\s*")
LONGEST_CELL = 2**31 - 1


class Header(NamedTuple):
    titles: list[str]
    columns: list[Argument | None]
    """The argument of each column, or None for a column that is no input or parameter."""
    delimiter: str | None
    """The mark between cells, or None if spaces separate them."""
    is_spaced: bool
    """Whether a space follows each delimiter."""
    is_bracketed: bool

    @property
    def ignored(self) -> list[str]:
        pairs = zip(self.titles, self.columns, strict=True)
        return [title for title, column in pairs if title and not column and title.lower() not in ANSWER_COLUMNS]


def read_header(rules: Rules, line: str) -> Header | None:
    """Reads a header, or returns None if the line is a case or a title that names no column."""
    is_comment, is_bracketed = line.lstrip().startswith("#"), rules.is_all_numbers and bool(_BRACKETED.fullmatch(line))
    line = _bare(line) if rules.is_all_numbers else line.strip(" ")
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
    header = Header(titles, columns, delimiter, is_spaced=f"{delimiter} " in line, is_bracketed=is_bracketed)
    named = [column.name for column in columns if column]
    if rules.is_all_numbers and is_comment and (header.ignored or len(named) < 2):
        return None
    if not named or any(re.fullmatch(r"[+-]?[0-9.]+", title) for title in titles):
        return None
    # Among spaces or strings, other words are a sentence or a case, unless a spreadsheet made the columns.
    has_every_input = all(argument.name in named for argument in rules.inputs)
    if header.ignored and not (delimiter and (rules.is_all_numbers or has_every_input)):
        return None
    if len(set(named)) < len(named):
        if len(rules.arguments) == 1:  # One heading for each element of a list, or a case of strings.
            return None
        raise InputError(f"the header names {max(named, key=named.count)} twice")
    return header


def _bare(line: str) -> str:
    """Strips the comment sign, brackets, units and colons that may stand round the names in a header."""
    line = line.strip(" ").removeprefix("#").partition("#")[0]
    if inside := _BRACKETED.fullmatch(line):
        line = inside[1]
    return re.sub(r" +\([^()]*\)|:", "", line).strip(" ")


def refuse_another_order(rules: Rules, title: str, order: Sequence[str]) -> None:
    """Raises InputError for a title that names the values in another order than they are read in."""
    found = (rules.find(word) for word in re.findall(r"\w+", title))
    named = list(dict.fromkeys(argument.name for argument in found if argument and argument.name in order))
    if named != sorted(named, key=order.index):
        raise InputError(
            f"{brief(title)} has {named[0]} first, but the values would be read as {', '.join(order)}. "
            "Make it a plain header of one case a line, change --layout, or remove it"
        )


def read_row(rules: Rules, header: Header, line: str) -> Case:
    if rules.is_all_numbers:
        line = uncommented(line)
        if header.is_bracketed and (inside := _BRACKETED.fullmatch(line)):
            line = inside[1]
    if not line.strip(' \t,;"'):
        return {}
    if "=" in line and rules.is_all_numbers:  # It names its own values.
        return read_line(rules, line)
    cells = _row_cells(rules, header, line)
    case = {}
    for column, cell in zip(header.columns, cells, strict=True):
        if column and (cell.strip() or (column.shape.token == "text" and column.required)):
            case[column.name] = column.shape.read_cell(cell, column.name)
    if not case:
        raise InputError(f"{brief(line)} has no value under {', '.join(header.titles)}")
    return case


def _row_cells(rules: Rules, header: Header, line: str) -> list[str]:
    delimiter, count = header.delimiter, len(header.columns)
    if count == 1 and not rules.is_all_numbers:  # A spreadsheet quotes even a lone column.
        return _cells(line, ",", is_spaced=False)[:1] if re.fullmatch(r'"([^"]|"")*"', line) else [line.strip()]
    if rules.is_all_numbers and (not delimiter or delimiter not in line):
        delimiter = next((mark for mark in DELIMITERS if mark in line and len(line.split()) < count), None)
    cells = _cells(line, delimiter, header.is_spaced or rules.is_all_numbers)
    if rules.is_all_numbers:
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
