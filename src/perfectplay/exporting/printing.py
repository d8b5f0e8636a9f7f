"""One lowered program in each language that is wanted: C++, Python and the judge's own."""

from collections.abc import Callable, Sequence

from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.names import cpp_spelling
from perfectplay.compiler.backends.readable.braces.unit import INT128
from perfectplay.compiler.backends.readable.cpp.source import CppSource
from perfectplay.compiler.backends.readable.dialects.c import C
from perfectplay.compiler.backends.readable.dialects.csharp import CSharp
from perfectplay.compiler.backends.readable.dialects.dialect import Dialect
from perfectplay.compiler.backends.readable.dialects.java import Java
from perfectplay.compiler.backends.readable.dialects.javascript import JavaScript
from perfectplay.compiler.backends.readable.dialects.source import dialect_source
from perfectplay.compiler.backends.readable.python import PythonSource
from perfectplay.compiler.passes.string_building import build_strings
from perfectplay.compiler.tree import Function, called_from
from perfectplay.compiler.types import Untranslatable
from perfectplay.exporting.method import method_of
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.submission import Sources
from perfectplay.model.errors import InputError
from perfectplay.model.languages import LANGUAGES
from perfectplay.search.programs.translation import SOLVER

DIALECTS: dict[str, type[Dialect]] = {"c": C, "java": Java, "csharp": CSharp, "javascript": JavaScript}


def require_a_free_name(problem: Problem) -> None:
    """Raises InputError if the judge's language does not allow the method's name."""
    name, language = problem.function, problem.language
    if name is None or language == "python":
        return
    is_free = (
        DIALECTS[language].allows_a_method(name) if language in DIALECTS else cpp_spelling(name.lower()) == name.lower()
    )
    if not is_free:
        raise InputError(f"{name} means something else in {LANGUAGES[language].title}: give the function another name")


def with_braces(problem: Problem, main: Function, is_optimised: bool) -> Sources:
    """Writes the languages with braces. This changes `main`, so any Python must be written first."""
    sources, language = Sources(), problem.language

    def add(name: str, write: Callable[[], str]) -> None:
        try:
            sources.texts[name] = write()
        except Untranslatable as error:
            sources.refusals[name] = str(error)

    if language in DIALECTS:
        ranges = Ranges.as_far_as_known(main)
        add(language, lambda: dialect_source(DIALECTS[language], main, ranges, method_of(problem, main)))
    for function in called_from(main):
        build_strings(function)
    ranges = Ranges.as_far_as_known(main)
    add("cpp", lambda: CppSource(main, ranges, method=method_of(problem, main)).program())
    if (place := ranges.first_place_beyond(INT128)) is not None:
        where = f" at {place}" if place and not place.startswith((SOLVER, "library.py")) else ""
        # The passes take it that no number does, so even big integers would be no help to an optimised program.
        for name in ("cpp", language) if is_optimised and language in DIALECTS else ("cpp",):
            sources.overflows[name] = (
                f"it is right only while no number passes 128 bits, and the limits do not rule that out{where}"
            )
    return sources


def refused(problem: Problem, error: Untranslatable) -> Sources:
    """Returns the sources of rules or a formula that only Python can run."""
    return Sources(refusals={name: str(error) for name in ("cpp", problem.language) if name != "python"})


def in_python(
    problem: Problem,
    main: Function,
    keeps_tuples: bool,
    before: Sequence[str] = (),
    taken: Sequence[str] = (),
    recurses: bool = False,
) -> str:
    """Writes the Python, after the blocks `before`, which define the names that are `taken`."""
    method = method_of(problem, main)
    source = PythonSource(method.function if method else main, taken, keeps_tuples, is_whole=True)
    return source.program(before, recurses, method)
