"""From rows of numbers, and from words or a grid."""

from perfectplay.synthesis.library import Numbers, Rows, Words
from perfectplay.synthesis.library.strings import marks
from perfectplay.synthesis.library.totals import largest


def row_count(rows: Rows) -> int:
    """The number of rows in {rows}."""
    return len(rows)


def row(rows: Rows, place: int) -> Numbers:
    """Row {place}, counting from 0, of {rows}."""
    return [number for at in range(len(rows)) if at == place for number in rows[at]]


def column(rows: Rows, place: int) -> Numbers:
    """Column {place}, counting from 0, of {rows}."""
    return [row[place] for row in rows if place < len(row)]


def flattened(rows: Rows) -> Numbers:
    """All the numbers of {rows}."""
    return [number for row in rows for number in row]


def row_lengths(rows: Rows) -> Numbers:
    """The row lengths of {rows}."""
    return [len(row) for row in rows]


def column_sums(rows: Rows) -> Numbers:
    """The column sums of {rows}."""
    sums = [0] * largest(row_lengths(rows))
    for row in rows:
        for place in range(len(row)):
            sums[place] += row[place]
    return sums


def joined(rows: Words) -> str:
    """All the letters of {rows}."""
    letters = ""
    for row in rows:
        letters += row
    return letters


def row_counts(rows: Words, letter: str) -> Numbers:
    """The counts of {letter} in each row of {rows}."""
    return [sum(marks(row, letter)) for row in rows]


def column_counts(rows: Words, letter: str) -> Numbers:
    """The counts of {letter} in each column of {rows}."""
    return column_sums([marks(row, letter) for row in rows])
