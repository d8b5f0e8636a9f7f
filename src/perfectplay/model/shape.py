"""The interface of a shape, which is a kind of input. Each module of `shapes` implements it for one kind."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from random import Random
from typing import Any, ClassVar, Literal, TypeVar

from perfectplay.model.board import Panel
from perfectplay.model.coverage import Contents
from perfectplay.model.domain import Domain, Scale, Span, Style
from perfectplay.model.errors import InputError
from perfectplay.model.wording import brief

_NEEDS_A_MARK = re.compile(r"'*[=+\-@\t\r]")
Token = Literal["integer", "truth", "text", "any"]
Folded = TypeVar("Folded")
ShapeOf = Callable[[object], "Shape"]
FlawFinder = Callable[[Any, Any], tuple[int, str] | None]
MANY_ITEMS = 5000
VERTEX_DEPTH = -1
"""The depth that stands for the number of a graph's vertices, where other depths stand for lengths."""


class Shape(ABC):
    """A kind of input. The default methods suit a value that is typed as one token."""

    noun: str
    """The shape's name in messages, such as "a whole number"."""
    plural_noun: str
    examples: ClassVar[tuple[object, ...]]
    """Annotations that stand for this class. The tests that every shape passes run on each."""

    token: Token = "text"
    """What each token of a value is in a file. Numbers may be tidied, but text must stay as it was typed."""
    depth = 0
    """How many lengths a value has: 0 for a number, 1 for a string or a flat list, and 2 for a list of strings."""
    takes_several = False
    """Whether a value may be typed as several tokens."""
    bracketed = False
    has_free_numbers = False
    """Whether a value's numbers may be any within their limits, unlike the vertices of a tree."""
    has_structure = False
    """Whether a value of the right type may still have a `flaw`."""
    needs_vertices = False
    has_equal_rows = False
    is_a_tree = False
    """Whether a value is the edges of a tree."""
    label: "Shape | None" = None
    """The shape of the weight or the letter that ends each edge, where edges have one."""
    grammar_type: str | None = None
    """The shape's letter in the signatures of guess's grammar, or None if guess cannot use it."""
    plain_type: Any = None
    """The type that the rules get, such as `tuple[int, ...]`, or None if only a value can tell."""
    styles: tuple[Style, ...] = ()
    """The ways in which a value can be large, where there are several."""
    dimensions: tuple[int | None, ...] = ()
    """The lengths that a layout must give, outermost first: each a number if it is fixed."""
    spare_dimensions = 0
    """How many further lengths a layout may give, such as the length of a string."""

    @classmethod
    @abstractmethod
    def for_annotation(cls, annotation: object, shape_of: ShapeOf) -> "Shape | None":
        """Returns the shape that an annotation stands for, if it is of this class."""

    def __str__(self) -> str:
        return self.noun

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.noun)

    def fold(self, number: Folded, text: Folded, list_of: Callable[[Folded], Folded]) -> Folded:
        """Builds the counterpart of this shape, such as its C++ type, from those of a number, a string and a list."""
        return number

    def limit_key(self, name: str) -> str:
        """Returns the key of LIMITS that bounds an input of this shape."""
        return name

    def default_lengths(self, name: str) -> tuple[str, ...]:
        """Returns the lengths that an input of this shape has in the default layout."""
        return ()

    # Validating.

    @abstractmethod
    def conform(self, value: Any, name: str, index: int | None = None) -> Any:
        """Returns a value as the rules get it, hashable. Raises InputError if it is not of this shape."""

    @staticmethod
    def flaw(value: Any, n: Any) -> tuple[int, str] | None:
        """The element that breaks the structure, and how. `n` counts the vertices, if anything does.

        Validators quote its source, so it may use no library.
        """
        return None

    @property
    def flaw_finders(self) -> tuple[FlawFinder, ...]:
        """The functions like `flaw` that a value must pass in turn. They see no weights or letters of edges."""
        return (self.flaw,)

    def flaw_in(self, value: Any, vertices: Any) -> tuple[int, str] | None:
        bare = [edge[:2] for edge in value] if self.label else value
        return next(filter(None, (finder(bare, vertices) for finder in self.flaw_finders)), None)

    def misfit(self, value: Any, name: str, index: int | None = None) -> InputError:
        where = name if index is None else f"position {index + 1} of {name}"
        return InputError(f"{where} must be {self}, not {brief(value)}", name, index)

    # Reading.

    @abstractmethod
    def read_token(self, token: str, name: str) -> Any:
        """Reads one token. An unreadable one may be returned as it is, for `conform` to refuse."""

    def read(self, tokens: Sequence[str], name: str) -> Any:
        """Reads the value that was typed as these tokens."""
        return self.conform(self.read_token(" ".join(tokens), name), name)

    def read_cell(self, cell: str, name: str) -> Any:
        return self.read(self.split(unmarked(cell)), name)

    def read_inside(self, token: str, name: str) -> Any:
        """Reads one token of a typed list."""
        return self.read_token(token, name)

    def split(self, text: str) -> list[str]:
        """Splits a line or a field that holds this value alone into the tokens for `read`."""
        return text.split()

    def take_tokens(self, tokens: deque[str], name: str, earlier: int, later: int) -> list[str]:
        """Takes this input's share of a command's tokens, given how many inputs stand before and after it."""
        return [tokens.popleft()]

    @property
    def leaf(self) -> "Shape":
        """The shape of one token in a judge's file."""
        return self

    def fills(self, token: str, length: int) -> bool:
        """Whether one token holds a whole spare dimension, as a string does."""
        return False

    # Writing.

    def write(self, value: Any) -> str:
        """Writes a value as one token that `read` reads back."""
        return str(value)

    def write_inside(self, value: Any) -> str:
        """Writes a value as an element of a list."""
        return self.write(value)

    def write_field(self, value: Any) -> str:
        return self.write(value)

    def write_cell(self, value: Any) -> str:
        """Writes a value for a CSV file, so that no spreadsheet takes it for a formula."""
        text = self.write(value)
        return f"'{text}" if _NEEDS_A_MARK.match(text) else text

    def lines(self, value: Any) -> list[list[str]]:
        """Returns the tokens on each line that a value takes in a judge's file."""
        return [[self.write(value)]]

    def texts(self, value: Any) -> Iterable[str]:
        """Returns the tokens of a value that are free text, and so may be empty or hold a space."""
        return () if self.token == "integer" else chain.from_iterable(self.lines(value))

    def shares_line(self, value: Any) -> bool:
        """Whether a judge's file has the value on one line with its neighbours, as it has single numbers."""
        return True

    def panel(self, name: str, value: Any, marks: Mapping[Any, str]) -> Panel | None:
        """Returns the value as a part of a board, or None if it is drawn as it looks."""
        return None

    def show(self, value: Any, marks: Mapping[Any, str]) -> str | None:
        """Writes a value for people, or returns None if it reads well enough as it is typed."""
        return None

    # Making cases.

    @abstractmethod
    def size(self, value: Any) -> int:
        """Returns a value's size, which is 0 or more. Cases are ordered by the sum of their values' sizes."""

    def letters(self, domain: Domain) -> str:
        """Returns the letters that values in the domain are made of. A shape without text has none."""
        return ""

    def table_axis(self, span: Span, count: int) -> range | None:
        """Returns the first values of the span as an axis of a table, or None if the values are no range."""
        return None

    def within(self, value: Any, domain: Domain) -> bool:
        return True

    def sizes(self, domain: Domain) -> Span:
        """Returns the sizes for which `of_size` may yield a value."""
        return Span(0)

    @abstractmethod
    def of_size(self, size: int, domain: Domain) -> Iterator[Any]:
        """Yields every value of this size, each once."""

    @abstractmethod
    def random(self, rng: Random, scale: Scale, domain: Domain) -> Any:
        """Draws a value of about this scale. Ties, runs and symmetry, which break formulas, should be common."""

    def random_items(self, rng: Random, count: int, scale: Scale, domain: Domain) -> list[Any]:
        if self.depth == 1 and count > MANY_ITEMS:
            return self.random_pieces(rng, count, scale, domain)
        return [self.random(rng, scale._replace(size=scale.row or scale.length), domain) for _ in range(count)]

    def random_pieces(self, rng: Random, count: int, scale: Scale, domain: Domain) -> list[Any]:
        """Draws many strings or flat lists as the pieces of one long one, which is far quicker."""
        longest = domain.length.clamp(max(1, scale.row or scale.length))
        shortest = domain.length.clamp(rng.choice((1, longest // 2, longest)))
        ends = list(accumulate(rng.choices(range(shortest, longest + 1), k=count), initial=0))
        whole = self.random(rng, scale, domain._replace(lengths=(Span(ends[-1], ends[-1]),)))
        return [whole[start:end] for start, end in pairwise(ends)]

    def near(self, value: Any, rng: Random, domain: Domain) -> Any:
        """Draws a value that differs a little, and is more often larger than smaller."""
        size = self.size(value) + 1
        return self.random(rng, Scale(size=size, length=size, top=size), domain)

    def alike(self, value: Any, rng: Random, domain: Domain) -> Any:
        """Draws a related value for another input of this shape. Formulas often change where two inputs meet."""
        return self.near(value, rng, domain)

    @abstractmethod
    def smaller(self, value: Any, domain: Domain) -> Iterator[Any]:
        """Yields the values that are one step simpler. Taking step after step must come to an end."""

    def larger(self, value: Any, step: int, most: int, rng: Random, domain: Domain) -> Iterator[Any]:
        """Yields values with a number or a length raised by about `step`, and not past `most`."""
        return iter(())

    def special_values(self, value: Any, rng: Random, domain: Domain) -> Iterator[Any]:
        """Yields values of the same length in the forms that a setter tries, which are hardly ever drawn."""
        return iter(())

    # Changing a length that several inputs share. Its `depth` is 0 for the outermost.

    def random_length(self, rng: Random, scale: Scale, domain: Domain, depth: int) -> int:
        return scale.length

    def dropped(self, value: Any, at: int, depth: int) -> Iterator[Any]:
        """Yields the value without its element, or vertex, number `at` from 0."""
        return iter(())

    def extended(self, value: Any, depth: int, rng: Random, domain: Domain) -> Any:
        """Returns the value with one more element, or vertex."""
        return value

    # Aiming cases at what the rules mention, and saying what was covered.

    def collect(self, value: Any, contents: Contents) -> None:  # noqa: B027
        """Add the value's numbers, lengths and letters."""

    def map_numbers(self, value: Any, change: Callable[[int], int]) -> Any:
        return value

    def with_number(self, value: Any, number: int) -> Iterator[Any]:
        return iter(())

    def with_length(self, value: Any, length: int) -> Iterator[Any]:
        return iter(())

    def with_text(self, value: Any, text: str) -> Iterator[Any]:
        return iter(())


def unmarked(cell: str) -> str:
    """Removes from a cell the ' that keeps a spreadsheet from running it."""
    return cell.removeprefix("'") if _NEEDS_A_MARK.match(cell) else cell
