"""Deciding which cases of a file go to compiled code, and which to Python."""

from perfectplay.formats.input_stream import InputStream

LARGE_BYTES = 1 << 19
"""The size of a file that Python would read for about as long as compiling takes."""
SLOW_SECONDS, TELLING_SECONDS = 2, 0.3
"""The time in Python after which any file is worth compiling for, and that after which its pace tells."""
TABLE_FACTOR = 2.5
"""How much longer to wait for a table, which may take several seconds to make while search stands still."""
READING_SECONDS = 30e-6
"""About how long Python takes to read a small case and to write its answer."""
WORTHWHILE_CASES = 500
"""The fewest cases in a run after which the program is tried again at once."""


class Schedule:
    """The turns of Python and of compiled code. A formula is quick to compile, and a table is not."""

    def __init__(self, source: InputStream, is_a_formula: bool) -> None:
        self._source, self._is_a_formula = source, is_a_formula
        self._python_seconds, self._python_cases = 0.0, 0
        self.cases_for_python = 0
        """How many cases Python answers before compiled code has its next turn."""
        self._last_back_off = 0

    @property
    def is_worth_compiling(self) -> bool:
        source, seconds = self._source, self._python_seconds
        size = source.size or source.read_bytes
        slow = SLOW_SECONDS * (1 if self._is_a_formula else TABLE_FACTOR)
        if seconds > slow or (self._is_a_formula and size > LARGE_BYTES):
            return True
        return seconds > TELLING_SECONDS and seconds * size > 2 * slow * source.read_bytes

    @property
    def pace(self) -> float:
        """The seconds that Python has taken for a case."""
        return self._python_seconds / max(1, self._python_cases)

    @property
    def has_backed_off(self) -> bool:
        return self._last_back_off > 0

    def count_python_case(self, seconds: float) -> None:
        self._python_seconds += seconds + READING_SECONDS
        self._python_cases += 1
        self.cases_for_python -= 1

    def back_off(self, cases_done: int = 0) -> None:
        """Gives Python its turn after compiled code has stopped. The turns grow while that keeps happening early."""
        self.cases_for_python = 1 if cases_done >= WORTHWHILE_CASES else 2 * self._last_back_off + 1
        self._last_back_off = self.cases_for_python
