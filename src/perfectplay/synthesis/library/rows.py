"""From rows of numbers, and from words or a grid."""

from perfectplay.synthesis.library import Numbers, Rows, Words
from perfectplay.synthesis.library.strings import marks, occurrences
from perfectplay.synthesis.library.totals import largest, last, smallest, sum_of, xor_of


def row_count(rows: Rows) -> int:
    """The number of rows in {rows}."""
    return len(rows)


def row(rows: Rows, place: int) -> Numbers:
    """Row {place}, counting from 0, of {rows}."""
    return rows[place]


def column(rows: Rows, place: int) -> Numbers:
    """Column {place}, counting from 0, of {rows}."""
    return [row[place] for row in rows if place < len(row)]


def flattened(rows: Rows) -> Numbers:
    """All the numbers of {rows}."""
    return [number for row in rows for number in row]


def row_lengths(rows: Rows) -> Numbers:
    """The row lengths of {rows}."""
    return [len(row) for row in rows]


def row_sums(rows: Rows) -> Numbers:
    """The row sums of {rows}."""
    return [sum_of(row) for row in rows]


def row_xors(rows: Rows) -> Numbers:
    """The xor of each row of {rows}."""
    return [xor_of(row) for row in rows]


def row_maxima(rows: Rows) -> Numbers:
    """The largest of each row of {rows}."""
    return [largest(row) for row in rows]


def row_minima(rows: Rows) -> Numbers:
    """The smallest of each row of {rows}."""
    return [smallest(row) for row in rows]


def row_ends(rows: Rows) -> Numbers:
    """The last of each row of {rows}."""
    return [last(row) for row in rows]


def left_halves(rows: Rows) -> Numbers:
    """The numbers left of the middle in each row of {rows}."""
    return [row[at] for row in rows for at in range(len(row) // 2)]


def right_halves(rows: Rows) -> Numbers:
    """The numbers right of the middle in each row of {rows}."""
    return [row[at] for row in rows for at in range((len(row) + 1) // 2, len(row))]


def middles(rows: Rows) -> Numbers:
    """The middles of the rows of odd length in {rows}."""
    return [row[len(row) // 2] for row in rows if len(row) % 2]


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
    return [occurrences(row, letter) for row in rows]


def column_counts(rows: Words, letter: str) -> Numbers:
    """The counts of {letter} in each column of {rows}."""
    return column_sums([marks(row, letter) for row in rows])
