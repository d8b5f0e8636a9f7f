"""What things are called in a printed program. A user's name stays, unless it is a keyword or hides something."""

import builtins
import itertools
import keyword
import re
from collections.abc import Callable, Iterable

_CPP_WORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do
    double dynamic_cast else enum explicit export extern false float for friend goto if inline int long main mutable
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast
    requires return short signed sizeof static static_assert static_cast std struct switch template this thread_local
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
"""
_LOWER_CASE_MACROS = "errno i386 linux major math_errhandling minor offsetof stderr stdin stdout unix"
_C_LIBRARY = """
    abort abs access acos alarm asin atan basename cbrt ceil clock clone close cos cosh daylight div dup erf exit exp
    exp2 fabs finite floor fma fmax fmin fmod fork free gamma hypot index kill labs link log log10 log2 nan nice open
    pause pipe pow printf puts raise rand random read remainder remove rename rewind rindex rint rlimit round scanf
    select signal sin sinh sleep sqrt swab sync system tan tanh time timeval timezone tm trunc wait write
""".split()  # noqa: SIM905
_RESERVED_IN_CPP = frozenset(f"{_CPP_WORDS} {_LOWER_CASE_MACROS}".split())
_SAFE_IN_CPP = re.compile(
    r"[a-z][A-Za-z0-9_]*|[A-HJ-Z][0-9]?|[A-Z_]*TABLE[0-9]*|INF|UNKNOWN|[A-Za-z][A-Za-z0-9_]*_[0-9]*"
)
"""The names that C++ leaves free. Others with capitals may be macros, as EOF and I are."""


class Names:
    def __init__(self, spelling: Callable[[str], str], taken: Iterable[str] = (), suffix: str = "") -> None:
        self.taken = set(taken)
        self._spelling, self._suffix = spelling, suffix
        self._given: dict[object, str] = {}

    def of(self, thing: object, wanted: str) -> str:
        return self.exactly(thing, self._spelling(wanted))

    def exactly(self, thing: object, stem: str) -> str:
        """Gives a thing a name that is known to be legal, with a number after it if it is taken."""
        if thing not in self._given:
            names = (f"{stem}{number if number > 1 else ''}{self._suffix}" for number in itertools.count(1))
            self._given[thing] = next(name for name in names if name not in self.taken)
            self.taken.add(self._given[thing])
        return self._given[thing]

    def inner(self, taken: Iterable[str] = ()) -> "Names":
        """Returns a new scope inside this one, such as that of a function's variables."""
        return Names(self._spelling, [*self.taken, *taken], self._suffix)


def is_in_the_c_library(name: str) -> bool:
    """Whether the standard headers may declare this name outside `std`, so that no global can have it."""
    return name in _C_LIBRARY or re.fullmatch(r"[jy][01n][fl]?|.*_t", name) is not None


def python_spelling(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in vars(builtins) else name


def cpp_spelling(name: str) -> str:
    if name.startswith("_"):
        name = name.strip("_") or "turn"
    if not re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9])*_?", name):
        return "input"
    return f"{name}_" if name in _RESERVED_IN_CPP or not _SAFE_IN_CPP.fullmatch(name) else name
