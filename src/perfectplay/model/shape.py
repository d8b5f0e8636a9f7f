"""What every kind of input can do. `shapes` has the classes, and no other code asks what kind a value is."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from perfectplay.model.board import Panel
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span, Style
from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief

_NEEDS_A_MARK = re.compile(r"'*[=+\-@\t\r]")
ShapeOf = Callable[[object], "Shape"]
VERTEX_DEPTH = -1
"""In place of the depth of a length: the number of a graph's vertices."""


class Shape(ABC):
    """The defaults suit a value that is typed as one word."""

    noun: str
    """For messages: "a whole number"."""
    plural_noun: str
    examples: ClassVar[tuple[object, ...]]
    """Annotations that stand for this class. The tests that every shape passes run on each."""

    numeric = False
    """Whether it is written with whole numbers alone, so that a file of it may be tidied as numbers."""
    textual = False
    """Whether it holds free text, which must stay as typed."""
    token = "text"
    """What a validator takes one word of it for: "text", "integer" or "truth"."""
    is_number = False
    """Whether it is one integer, and so can be a length in a layout or an axis of a table."""
    takes_several = False
    """Whether it may be typed as several words."""
    bracketed = False
    """Whether it may be typed in brackets."""
    derivable = True
    """Whether a format 1 file gets cases for it without a `cases` hook."""
    has_free_numbers = False
    """Whether its numbers may be any within their limits, unlike the vertices of a tree."""
    has_structure = False
    """Whether a value of the right type may still have a `flaw`. Such a shape needs format 2."""
    needs_vertices = False
    has_equal_rows = False
    usual_length: str | None = None
    """Its length in a layout that the file does not spell."""
    grammar_type: str | None = None
    """Its letter in the signatures of guess's grammar. None if guess cannot use it."""
    plain_type: Any = None
    """The type of its values as the rules get them, such as `tuple[int, ...]`. None if only a value can tell."""
    styles: tuple[Style, ...] = ()
    """The ways in which a value can be large, where there are several."""
    dimensions: tuple[int | None, ...] = ()
    """The lengths that a layout must give, outermost first: each a number if it is fixed."""
    spare_dimensions = 0
    """How many more a layout may give, as for the length of a string."""

    @classmethod
    @abstractmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> "Shape | None":
        """The shape that an annotation stands for, if it is of this class. `shape_of` gives those of its parts."""

    def __str__(self) -> str:
        return self.noun

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.noun)

    # Validating.

    @abstractmethod
    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        """The value as the rules get it, hashable. Raises `self.misfit(...)` if it is not of this shape."""

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        """The element that breaks the structure, and how. `n` counts the vertices, if anything does.

        Validators quote its source, so it may use no library.
        """
        return None

    def misfit(self, value: Any, name: str, index: int | None = None) -> InputError:
        where = name if index is None else f"position {index + 1} of {name}"
        return InputError(f"{where} must be {self}, not {brief(value)}", name, index)

    # Reading.

    @abstractmethod
    def read_token(self, word: str, name: str) -> Any:
        """What one word stands for. `conform` gets the result, so an unreadable word may be returned as it is."""

    def read(self, words: Sequence[str], name: str) -> Any:
        """The value that these words were typed for."""
        return self.conform(self.read_token(" ".join(words), name), name)

    def read_cell(self, cell: str, name: str) -> Any:
        """The value in a cell of a CSV file."""
        return self.read(self.split(unmarked(cell)), name)

    def read_inside(self, word: str, name: str) -> Any:
        """Like `read_token`, for a word in a typed list."""
        return self.read_token(word, name)

    def split(self, text: str) -> list[str]:
        """The words for `read`, from a line or a field that holds this value alone."""
        return text.split()

    def take_words(self, words: deque[str], name: str, earlier: int, later: int) -> list[str]:
        """Take this input's share of the bare words. So many inputs stand before and after it."""
        return [words.popleft()]

    @property
    def leaf(self) -> "Shape":
        """The shape of one token in a judge's file."""
        return self

    def fills(self, word: str, length: int) -> bool:
        """Whether this one token holds all of a spare dimension, as a string does."""
        return False

    # Writing.

    def write(self, value: Any) -> str:
        """One word that `read` reads back."""
        return str(value)

    def write_inside(self, value: Any) -> str:
        """As an element of a list."""
        return self.write(value)

    def write_field(self, value: Any) -> str:
        """For a field of the page."""
        return self.write(value)

    def write_cell(self, value: Any) -> str:
        """For a CSV file. A spreadsheet would run text that starts like a formula."""
        text = self.write(value)
        return f"'{text}" if _NEEDS_A_MARK.match(text) else text

    def lines(self, value: Any) -> list[list[str]]:
        """The tokens on each line of a judge's file."""
        return [[self.write(value)]]

    def shares_line(self, value: Any) -> bool:
        """Whether a judge's file has it on one line with its neighbours, as it has single numbers."""
        return True

    def panel(self, name: str, value: Any, marks: Mapping[Any, str]) -> Panel | None:
        """How a board draws it. None if it is drawn as it looks."""
        return None

    def show(self, value: Any, marks: Mapping[Any, str]) -> str | None:
        """For people, on one line or several. None if it reads well enough as it is typed."""
        return None

    # Making cases.

    @abstractmethod
    def size(self, value: Any) -> int:
        """0 or more. Cases are ordered by the sum of their values' sizes."""

    def within(self, value: Any, domain: Domain) -> bool:
        """Whether its numbers and lengths are those of the domain."""
        return True

    def sizes(self, domain: Domain) -> Span:
        """Outside these, `of_size` yields nothing."""
        return Span(0)

    @abstractmethod
    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        """Every value of this size, each once."""

    @abstractmethod
    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        """A value of about this scale. Those that break formulas should be common: ties, runs, symmetry."""

    def random_items(self, rng: Random, count: int, scale: Scale, domain: Domain) -> list[Any]:
        """The elements of a random list."""
        return [self.random(rng, scale._replace(size=scale.row or scale.length), domain) for _ in range(count)]

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        """A value that differs a little, and is more often larger than smaller."""
        size = self.size(value) + 1
        return self.random(rng, Scale(size=size, length=size, top=size), domain)

    def alike(self, value: Any, rng: Random, domain: Domain) -> Any:
        """A value for another input of this shape. Formulas often change where two inputs meet."""
        return self.near(value, rng, domain)

    @abstractmethod
    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        """Values one step simpler, and none of them larger. Taking step after step must come to an end."""

    def larger(self, value: Any, step: int, most: int, rng: Random, domain: Domain) -> Iterator[Any]:
        """Ways to raise a number or a length in the value by about `step`, and not past `most`."""
        return iter(())

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        """Values of this length with a form that a setter tries, and that is hardly ever drawn."""
        return iter(())

    # Changing a length that several inputs share. Its `depth` is 0 for the outermost.

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        return scale.length

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        """Ways to do without element, or vertex, number `at` from 0."""
        return iter(())

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        """With one more element, or vertex."""
        return value

    # Aiming cases at what the rules mention, and saying what was covered.

    def collect(self, value: Any, contents: Contents) -> None:  # noqa: B027
        """Add the value's numbers, lengths and letters."""

    def map_numbers(self, value: Any, change: Callable[[int], int]) -> Any:
        """The same value with each of its numbers changed."""
        return value

    def with_number(self, value: Any, number: int) -> Iterator[Any]:
        """Values like this one that hold the number."""
        return iter(())

    def with_length(self, value: Any, length: int) -> Iterator[Any]:
        """Values like this one that have the length."""
        return iter(())

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        """Values like this one that hold the text."""
        return iter(())


def unmarked(cell: str) -> str:
    """Without the ' that keeps a spreadsheet from running it."""
    return cell.removeprefix("'") if _NEEDS_A_MARK.match(cell) else cell
