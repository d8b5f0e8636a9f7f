"""What a language must say of itself to be printed: how it spells each type and operation, and a whole file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from perfectplay.compiler.backends.names import cpp_spelling
from perfectplay.compiler.backends.readable.braces.snippets import Snippets
from perfectplay.compiler.backends.readable.braces.unit import LONG_LONG
from perfectplay.compiler.backends.readable.text import Level, Text, number
from perfectplay.compiler.types import Untranslatable

Forms = Mapping[str, str | Text]
"""Format strings by name. A bare string binds as tightly as a call. `{0:a}` brackets all but an atom, and `{0:s}` all
but the operand of a cast. An operation without a form gets an operator, or else its function in `support`.
"""
_CLASSES = ("Array", "BigInt", "BigInteger", "Boolean", "List", "Map", "Math", "Number", "Set", "Solution", "String")
_NEEDS = {"dict_type": "a map", "set_type": "a set", "maybe_type": "a value that may be None"}


class Features(NamedTuple):
    """What a program needs that changes how all of it is written."""

    is_wide: bool
    """Whether its numbers pass the language's `largest_plain`."""
    has_lists_in_keys: bool
    deepest: int
    """The most calls of one function that can be open at once."""


class RecordClass(NamedTuple):
    name: str
    fields: Mapping[str, str]
    """The type of each field, by its name."""
    is_a_key: bool


class WrittenMethod(NamedTuple):
    name: str
    parameters: Sequence[str]
    result: str
    value: str


class Dialect(ABC):
    title: ClassVar[str]
    reserved: ClassVar[Sequence[str]]
    """The keywords that C++ lacks, and the names that the forms use."""
    snippets: ClassVar[Snippets]
    largest_plain: ClassVar[int] = LONG_LONG
    largest: ClassVar[int | None] = None
    """The largest number that the language can hold at all, if there is one."""
    deepest_plain: ClassVar[int] = 2000
    """The most open calls that the language's usual stack is trusted with."""
    lists_move: ClassVar[bool] = False
    """Whether a list that grows may move, so that any second name for it is lost."""
    keeps_order_after_erasing: ClassVar[bool] = True
    """Whether a map still gives its keys in the order in which they were added, once one has been erased."""

    def __init__(self, features: Features) -> None:
        self.features = features
        self.forms = self._forms()

    def __contains__(self, name: str) -> bool:
        return name in self.forms

    def form(self, name: str, /, *operands: Text | str, **named: object) -> Text:
        if name not in self.forms:
            raise Untranslatable(f"it needs {_NEEDS.get(name, name.replace('_', ' '))}")
        found = self.forms[name]
        pattern = Text(found) if isinstance(found, str) else found
        return pattern._replace(text=pattern.text.format(*map(_Operand, operands), **named))

    def optional(self, name: str, operand: Text) -> Text:
        """Applies a conversion, if the language needs it."""
        return self.form(name, operand) if name in self else operand

    @classmethod
    def spelling(cls, name: str) -> str:
        spelt = cpp_spelling(name)
        return f"{spelt}_" if spelt in cls.reserved else spelt

    @classmethod
    def allows_a_method(cls, name: str) -> bool:
        """Whether a method may have this name, which must neither be a keyword nor hide what the forms use."""
        is_a_keyword = name.islower() and cls.global_spelling(cls.spelling(name)) != name
        return not is_a_keyword and name not in (*cls.snippets.names, *_CLASSES)

    @classmethod
    def global_spelling(cls, name: str) -> str:
        return name

    def declaration(self, kind: str, name: str) -> str:
        return f"{kind} {name}"

    def parameter(self, kind: str, name: str) -> str:
        return self.declaration(kind, name)

    def function_head(self, result: str, name: str, parameters: Sequence[str]) -> str:
        return f"static {self.declaration(result, name)}({', '.join(parameters)})"

    def global_variable(self, kind: str, name: str) -> str:
        return f"static {self.declaration(kind, name)};"

    def as_an_item(self, kind: str) -> str:
        """Returns the type that stands for a type inside a container."""
        return kind

    def maybe(self, kind: str) -> str:
        return self.form("maybe_type", self.as_an_item(kind)).text

    def integer(self, value: int) -> Text:
        text = number(value)
        return text if abs(value) < 2**31 else text._replace(text=f"{text}L")

    def quoted(self, text: str, quote: str = '"') -> str:
        """Writes a literal in which all but plain signs go by number, so that no text can become code."""
        return quote + "".join(map(_escaped, memoryview(text.encode("utf-16-le")).cast("H"))) + quote

    def record_class(self, record: RecordClass) -> str:
        """Returns the definition of a record's type, if the language needs one."""
        return ""

    def announcements(self, heads: Sequence[str]) -> list[str]:
        """Returns the declarations of functions that are called before they are defined."""
        return []

    @abstractmethod
    def _forms(self) -> Forms: ...

    @abstractmethod
    def program(self, blocks: Sequence[str], entry: str) -> str:
        """Returns a whole file that calls the entry."""

    @abstractmethod
    def solution(self, blocks: Sequence[str], method: WrittenMethod) -> str:
        """Returns a file in LeetCode's form."""

    def _with_snippets(self, blocks: Sequence[str]) -> list[str]:
        return [*self.snippets.needed_by(blocks).values(), *blocks]


def cast(pattern: str) -> Text:
    return Text(pattern, Level.SIGN)


class _Operand:
    def __init__(self, text: Text | str) -> None:
        self._text = Text(text) if isinstance(text, str) else text

    def __format__(self, specification: str) -> str:
        # Java and C# would take `(Name) -1` for a subtraction.
        is_signed = self._text.text.startswith("-")
        levels = {"": Level.CHOICE, "s": Level.ATOM if is_signed else Level.SIGN, "a": Level.ATOM}
        return self._text.within(levels[specification])


def _escaped(unit: int) -> str:
    # Java reads \u000a before it looks for strings, so these must not go by number.
    named = {"\n": r"\n", "\r": r"\r", "\\": r"\\", '"': r"\"", "'": r"\'"}
    return named.get(chr(unit)) or (chr(unit) if 32 <= unit < 127 else f"\\u{unit:04x}")
