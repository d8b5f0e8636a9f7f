"""Printed code is exact over the range that it states, and compiles without a warning."""

import shutil
from random import Random

import numpy as np
import pytest
from programs import built, literal

from perfectplay.api.find import find_rules
from perfectplay.compiler.analysis.ranges import Ranges
from perfectplay.compiler.backends.readable.cpp.source import CppSource
from perfectplay.compiler.builders import record
from perfectplay.compiler.frontend.tidying import tidy
from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.intervals import Range
from perfectplay.compiler.passes.simplifying import lowered
from perfectplay.compiler.tree import called_from
from perfectplay.compiler.types import INT, ListOf, Slot
from perfectplay.synthesis.bank import Bank
from perfectplay.synthesis.comprehensions import Kind, comprehension
from perfectplay.synthesis.conditions import Conditions
from perfectplay.synthesis.expr import TYPES, Expr, apply, blank_variable, opposite, variable
from perfectplay.synthesis.features import Features
from perfectplay.synthesis.formula import Formula, WinnerChoice
from perfectplay.synthesis.frames import letter_counts, of_each_row
from perfectplay.synthesis.grammar import (
    ADD,
    AROUND,
    AT_EACH_PLACE,
    GRAMMAR,
    IS_EVEN,
    LENGTH,
    MODULO,
    MULTIPLY,
    ONE_IF,
    SUBTRACT,
    SUM,
)
from perfectplay.synthesis.vocabulary import Vocabulary
from perfectplay.synthesis.writer import Writer
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.sampler import Sampler

OPS = {op.definition.__name__: op for op in GRAMMAR}


@pytest.fixture(params=["g++", "clang++"])
def run(request, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")

    def printed(source, call):
        main = f"#include <iostream>\nint main() {{ std::cout << {call}; }}\n"
        return built(f"#include <cerrno>\n#include <cstdio>\n{source}{main}", tmp_path, request.param)()

    return printed


def writer_for(arguments):
    scope = {}
    exec(f"def moves({arguments}): ...", scope)
    return Writer(find_rules(scope["moves"]), {})


def only(result):
    return Formula.of(result, 0)


def test_a_product_is_exact(run):
    source = writer_for("n: int, m: int").cpp(only(apply(MULTIPLY, variable("n"), variable("m"))))
    assert "up to 10^18" in source and run(source, f"formula({10**18}, -{10**18})") == str(-(10**36))


def test_a_sum_is_exact(run):
    source = writer_for("a: tuple[int, ...], unused: str").cpp(only(apply(SUM, variable("a"))))
    assert run(source, f'formula(List(100, {10**18}), "")') == str(10**20)


def test_the_true_limit_is_stated():
    total = apply(SUM, variable("a"))
    assert "up to 10^11 " in writer_for("a: tuple[int, ...]").cpp(only(apply(MULTIPLY, total, total)))
    assert "long long formula" in writer_for("n: int").cpp(only(apply(ADD, variable("n"), 1)))


def test_any_names(run):
    names = ["int", "mod", "mod_", "EOF", "errno", "not_eq", "formula", "x", "v", "item", "é", "__n", "Int", "abs"]
    total = variable(names[0])
    for name in names[1:]:
        total = apply(ADD, total, variable(name))
    formula, writer = only(apply(MODULO, total, 100)), writer_for(", ".join(f"{name}: int" for name in names))
    assert run(writer.cpp(formula), f"formula({', '.join('2' * len(names))})") == "28"
    assert writer.function(formula)(dict.fromkeys(names, 2)) == 28


def test_a_list_that_may_be_empty():
    test = only(WinnerChoice(apply(IS_EVEN, apply(OPS["largest"], variable("a"))), "P1", "P2"))
    assert writer_for("a: tuple[int, ...]").function(test)({"a": ()}) == "P1"


def test_only_the_helpers_that_are_used_are_printed():
    writer, formula = writer_for("n: int"), only(WinnerChoice(apply(OPS["is_prime"], variable("n")), "P1", "P2"))
    assert writer.words(formula) == "P1 wins exactly when n is prime."
    for source in (writer.cpp(formula), writer.python(formula)):
        assert "is_prime(" in source and "sorted(" not in source and "gcd" not in source


def test_every_entry_takes_lists_as_well_as_tuples():
    """A function's form for whichever of the two comes first serves for both."""
    for op in (op for op in GRAMMAR if "l" in op.takes):
        types = (ListOf(Slot(INT)) if letter == "l" else TYPES[letter] for letter in op.takes)
        *functions, _ = called_from(translate_function(op.definition, *types).functions[0])
        for function in functions:
            tidy(function)
        ranges = [Range(0, 9, Range(0, 9)) if letter == "l" else Range(1, 9) for letter in op.takes]
        entry = lowered(functions[-1])
        assert CppSource(entry, Ranges.of_call(entry, ranges), ranges).definitions()


def numbers_from_every_entry():
    """Terms over the arguments of `EVERY_TYPE`."""
    n, m = variable("n"), variable("m")
    firsts = {"i": apply(SUBTRACT, n, m), "l": variable("a"), "s": variable("s"), "p": variable("p")}
    firsts |= {"e": variable("e"), "r": variable("e"), "w": variable("w")}
    later = {"i": apply(ADD, m, 1), "l": variable("b"), "c": "a", "v": apply(ADD, apply(MODULO, m, 6), 1)}
    for op in GRAMMAR:
        operands = [[value] for value in list(op.constants)[-1:]]
        if op.cost is not None:
            operands.append([later[letter] for letter in op.takes[1:]])
        for expr in (apply(op, firsts[op.takes[0]], *others) for others in operands):
            yield from {
                "i": [expr],
                "b": [apply(ONE_IF, expr), apply(ONE_IF, opposite(expr))],
                "l": [apply(OPS["alternating_sum"], expr), apply(LENGTH, expr)],
                "s": [apply(OPS["alternating_sum"], apply(OPS["letter_runs"], expr))],
                "e": [apply(OPS["longest_path"], expr)],
            }[op.gives]


def comprehensions_of_every_kind():
    a, x, y = variable("a"), blank_variable("x"), blank_variable("y")
    for lists in ({"x": a, "y": variable("b")}, {"x": a, "y": a}, *({"x": a, "y": apply(op, a)} for op in AROUND)):
        value, test = apply(SUBTRACT, apply(ADD, x, apply(SUM, a)), y), apply(IS_EVEN, apply(SUBTRACT, x, y))
        for made in (comprehension(Kind.MAPPED, lists, value), comprehension(Kind.SELECTED, lists, value, test)):
            yield apply(OPS["alternating_sum"], made)
        yield from (comprehension(kind, lists, test=test) for kind in (Kind.COUNTED, Kind.LEADING))
    for op in AT_EACH_PLACE:
        body = apply(op, x, *[list(op.constants)[-1] if op.constants else 3][: len(op.takes) - 1])
        yield apply(SUM, comprehension(Kind.MAPPED, {"x": a}, apply(ONE_IF, body) if op.gives == "b" else body))
    yield from (count for count, _ in letter_counts(variable("s"), ["a", "ae"], "xy"))
    yield from (apply(OPS["alternating_sum"], made) for made, _ in of_each_row(variable("e"), "xy"))


EVERY_TYPE = "n: int, m: int, a: list[int], b: list[int], s: str, e: list[list[int]], w: list[str], p: list[int]"


CALLING = """
#include <type_traits>
template <class To, class From> To as(const From& given) {
    if constexpr (std::is_convertible_v<From, To>) return given;
    else { To items; for (auto& item : given) items.push_back(as<typename To::value_type>(item)); return items; }
}
template <class Result, class... Taken, class... Given>
Result call(Result (*function)(Taken...), const Given&... given) {
    return function(as<std::decay_t<Taken>>(given)...);
}
"""
"""C++ that calls a formula, whose lists hold either 64 or 128 bits."""


def random_cases(rng):
    for top in (1, 3, 9, 50, 10**6, 10**9) * 4:
        lists = [tuple(rng.randint(-top, top) for _ in range(rng.randint(0, 7))) for _ in range(2)]
        text = "".join(rng.choices("aab?7e", k=rng.randint(1, 9)))
        edges = tuple((rng.randint(1, 6), rng.randint(1, 6)) for _ in range(rng.randint(0, 7)))
        parents = tuple(rng.randint(1, child) for child in range(1, rng.randint(1, 7)))
        values = rng.randint(0, top), rng.randint(0, top), *lists, text, edges, (text, "ba", text[::-1]), parents
        yield dict(zip("nmabsewp", values, strict=True))


@pytest.mark.slow
def test_every_entry_means_the_same_in_python_and_cpp(run):
    writer, terms, cases = (
        writer_for(EVERY_TYPE),
        [*numbers_from_every_entry(), *comprehensions_of_every_kind()],
        [*random_cases(Random(2))],
    )
    cases += [cases[0] | {"n": big, "m": 0} for big in (10**18, 2**59, 10**18 - 11, 679891637638612258)]
    groups = [terms[at : at + 20] for at in range(0, len(terms), 20)]
    formulas = [only(Expr(None, tuple(group), made=lambda *parts: record(parts))) for group in groups]
    sources = [writer.cpp(formula) for formula in formulas]
    source = "".join(sorted({f"{line}\n" for text in sources for line in text.splitlines() if line.startswith("#")}))
    source += "".join(f"namespace group{at} {{\n{text}}}\n" for at, text in enumerate(sources))
    source += CALLING + "template <class... Given>\nchar all(const Given&... given) {\n"
    for at in range(len(groups)):
        each = "[](auto... parts) { ((std::cout << (unsigned long long)parts << ' '), ...); }"
        source += f"std::apply({each}, call(group{at}::formula, given...));\n"
    source += "return ' '; }\nusing List = std::vector<long long>;\n"
    types = "long long, long long, List, List, std::string, std::vector<List>, std::vector<std::string>, List"
    calls = " << ".join(f"all<{types}>({', '.join(map(literal, case.values()))})" for case in cases)
    functions = list(map(writer.function, formulas))
    wanted = [part % 2**64 for case in cases for function in functions for part in function(case)]
    assert list(map(int, run(source, calls).split())) == wanted


def every_type(n: int, m: int, a: tuple[int, ...], b: tuple[int, ...], s: str):
    """Rules only in name: they give the writer one argument of each type."""


@pytest.mark.slow
def test_columns_equal_the_printed_python():
    rules, rng = find_rules(every_type), Random(3)
    writer, cases = Writer(rules, {}), Cases(rules, {})
    samples = [Sampler(cases, rng).valid_case(12) for _ in range(70)]
    bank = Bank(Features(Vocabulary.of(cases), samples, 3).found, 6000)
    for row in rng.sample(range(bank.count), 120):
        assert np.array_equal(list(map(writer.function(only(bank.expr(row))), samples)), bank.rows[row])
    truths = Conditions(bank, 40_000)
    for number in rng.sample(range(len(truths.bits)), 120):
        formula = writer.function(only(WinnerChoice(truths.expr(number), "P1", "P2")))
        assert sum((formula(case) == "P1") << at for at, case in enumerate(samples)) == truths.bits.mask(number)


def test_a_mapped_list_keeps_numbers_past_64_bits(run):
    x = blank_variable("x")
    cubes = comprehension(Kind.MAPPED, {"x": variable("a")}, apply(MULTIPLY, apply(MULTIPLY, x, x), x))
    source = writer_for("a: tuple[int, ...]").cpp(only(apply(SUM, cubes)))
    assert "up to 10^6 " in source and run(source, f"formula(List(100, {10**6}))") == str(10**20)
