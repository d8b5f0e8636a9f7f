"""C, Java, C# and JavaScript against Python, value for value. $PERFECTPLAY_FUZZ_SEEDS asks for all the forms."""

import inspect
import os
import re
import runpy
import warnings
from contextlib import suppress
from itertools import groupby
from random import Random
from signal import SIGABRT
from subprocess import CalledProcessError

import pytest
from generated.forms import PRELUDE
from generated.programs import Writer, function_text, variable_types
from programs import in_any_language

from perfectplay.compiler import tree
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.readable.dialects.source import dialect_source
from perfectplay.compiler.builders import literal, local
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.primitives import primitive
from perfectplay.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    INTEGERS,
    NONE,
    STR,
    DictOf,
    FrozenSetOf,
    Maybe,
    Record,
    SetOf,
    Slot,
    TupleOf,
    Untranslatable,
)
from perfectplay.exporting.printing import DIALECTS

pytestmark = pytest.mark.slow
SEEDS = int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0"))
PARTS, IN_A_PROGRAM, CALLS = 8, 8, 25
BATCHES = [(seed, part) for seed in range(SEEDS) for part in range(PARTS)] or [(0, 3)]
NUMBERS = 24
GIVING_UP = r"IllegalStateException|InvalidOperationException: Operation is not valid|\nError\n"
VALUES = {
    **{name: f"z[{at}]" for at, name in enumerate("abxy")},
    "s": "word[1:]",
    "c": "word[1 + z[4] % 4 :]",
    "t": "z[5 : 5 + z[5] % 6]",
    "u": "z[11 : 11 + z[11] % 4]",
    "v": "list(z[13 : 13 + z[15] % 6])",
    "w": "list(z[19 : 19 + z[20] % 4])",
    "q": "z[21] > 2",
    "o": "(z[22] if z[23] > 1 else None)",
    "p": "(z[6], z[7])",
    "r": "tuple([(z[at], z[at + 1]) for at in range(z[8] % 5)])",
    "f": "frozenset(z[2 : 2 + z[9] % 6])",
    "g": "frozenset([(z[at], z[at + 2]) for at in range(z[10] % 4)])",
    "m": "set(z[7 : 7 + z[12] % 6])",
    "d": "{z[at]: z[at + 9] for at in range(z[14] % 5)}",
}
"""How each variable of a generated function is made from a word and a list of numbers."""


def shown(value, kind, depth=0):
    """The Python that writes a value of a type as text."""
    item = f"item{depth}"
    if kind in INTEGERS or kind == FLOAT:
        return f"str(int({value}{' * 64' * (kind == FLOAT)}))"
    if isinstance(kind, Maybe):
        return f"('None' if {value} is None else {shown(value, kind.value, depth)})"
    if isinstance(kind, Record):
        return " + ';' + ".join(["'('", *(shown(f"{value}[{at}]", one, depth) for at, one in enumerate(kind.fields))])
    if isinstance(kind, DictOf):
        return shown(f"list({value}.items())", TupleOf(Record(kind.inner)), depth)
    if kind.inner:
        items = f"sorted({value})" if isinstance(kind, SetOf | FrozenSetOf) else value
        return f"'[' + ','.join([{shown(item, kind.inner[0], depth + 1)} for {item} in {items}])"
    return value if kind == STR else "'?'"


def module_of(text, folder):
    path = folder / f"functions{len(list(folder.iterdir()))}.py"  # Python remembers the source of each name.
    path.write_text(text, encoding="utf-8")
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        return runpy.run_path(str(path))


def shown_function(name, body, folder):
    """The source of a function of a word and some numbers, which gives a generated function's result as text."""
    text = function_text(f"{name}_inner", body)
    function = module_of(PRELUDE + text, folder)[f"{name}_inner"]
    names = list(inspect.signature(function).parameters)
    kind = translate_function(function, *map(variable_types().get, names)).functions[0].result.type
    call = f"{name}_inner({', '.join(map(VALUES.get, names))})"
    return f"{text}def {name}(word, z):\n    result = {call}\n    return {shown('result', kind)}\n"


def main_around(function, largest):
    which, word, numbers = (
        tree.Variable(name, Slot(kind)) for name, kind in (("which", INT), ("word", STR), ("z", TupleOf(INT)))
    )
    entry = translate_function(function, INT, STR, TupleOf(INT)).functions[0]
    body = [
        tree.Read(
            (tree.Input(which, Range(0, largest)), tree.Input(word, Range(1, 9, letters=frozenset("_aB01-")))), []
        ),
        tree.Read((tree.Input(numbers, Range(NUMBERS, NUMBERS, Range(-3, 8))),), [literal(NUMBERS)]),
        tree.Write(tree.Call(STR, entry, list(map(local, (which, word, numbers))))),
    ]
    return lowered(tree.Function("main", [], [tree.While(primitive("has_input", BOOL), body)], Slot(NONE)))


def dispatching(functions, folder):
    branches = "".join(f"    if which == {at}: return {name}(word, z)\n" for at, name in enumerate(functions))
    return module_of(
        f"{PRELUDE}{''.join(functions.values())}def run(which, word, z):\n{branches}    return ''\n", folder
    )["run"]


def printable(bodies, folder):
    """The functions that each language can print, apart by whether they need big integers."""
    groups = {}
    for number, body in enumerate(bodies):
        with suppress(SyntaxError, Untranslatable):
            function = {f"f{number}": shown_function(f"f{number}", body, folder)}
            main = main_around(dispatching(function, folder), 9)
            ranges = Ranges.as_far_as_known(main)
            for language, dialect in DIALECTS.items():
                with suppress(Untranslatable):
                    dialect_source(dialect, main, ranges)
                    groups.setdefault((language, ranges.largest_number > 2**53), {}).update(function)
    return groups


def hold_to_python(language, functions, largest, rng, folder):
    run, given, wanted = dispatching(functions, folder), [], []
    for which in list(range(len(functions))) * CALLS:
        word = "_" + "".join(rng.choices(rng.choice(["a0", "01", "aB1-"]), k=rng.choice([0, 1, 2, 3, 5, 8])))
        numbers = tuple(rng.randint(-3, 8) for _ in range(NUMBERS))
        with suppress(Exception):  # What a program does where Python raises is not defined.
            wanted.append(run(which, word, numbers))
            given.append(" ".join(map(str, (which, word, *numbers))))
    main = main_around(run, largest)
    with suppress(Untranslatable):  # Together, two functions may need what neither does alone.
        source = dialect_source(DIALECTS[language], main, Ranges.as_far_as_known(main))
        return agreeing(in_any_language(language, source, folder), list(zip(given, wanted, strict=True)), functions)
    return 0


def agreeing(program, calls, functions):
    """How many of the functions ran to the end. The translation gives up on a few corners, such as finding ""."""
    try:
        got = program("\n".join(line for line, _ in calls)).split("\n")
    except CalledProcessError as error:
        assert error.returncode == -SIGABRT or re.search(GIVING_UP, error.stderr), error.stderr
        each = [list(some) for _, some in groupby(sorted(calls), lambda call: call[0].split()[0])]
        return sum(agreeing(program, some, functions) for some in each) if each[1:] else 0
    for (line, wanted), one in zip(calls, got, strict=False):
        assert one == wanted, f"{list(functions.values())[int(line.split()[0])]} at {line}"
    assert len(got) > len(calls)
    return len({line.split()[0] for line, _ in calls})


@pytest.mark.parametrize(("seed", "part"), BATCHES)
@pytest.mark.parametrize("kind", ["expression", "statement"])
def test_generated_functions(kind, seed, part, compiler, tmp_path):
    rng = Random(seed)
    bodies = list(getattr(Writer(rng), f"of_every_{kind}")(depth=min(seed, 1)))[part::PARTS]
    tested = dict.fromkeys(DIALECTS, 0)
    for (language, _), functions in printable(bodies, tmp_path).items():
        for at in range(0, len(functions), IN_A_PROGRAM):
            some = dict(list(functions.items())[at : at + IN_A_PROGRAM])
            largest = 10**20 if (at // IN_A_PROGRAM + seed) % 2 else 9  # One large input makes all integers big.
            tested[language] += hold_to_python(language, some, largest, rng, tmp_path)
    assert min(tested.values()) > len(bodies) / 8
