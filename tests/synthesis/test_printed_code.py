"""Printed code is exact over the range that it states, and compiles without a warning."""

import shutil
import subprocess

import pytest

from perfectplay.api.find import find_rules
from perfectplay.synthesis.expr import apply, variable
from perfectplay.synthesis.formula import Choice, Formula, Rule, Writer
from perfectplay.synthesis.grammar import ADD, GRAMMAR, MODULO, MULTIPLY
from perfectplay.synthesis.helpers import definitions

STRICT = "-std=c++17 -Wall -Wextra -pedantic -Werror -fsanitize=undefined,address -fno-sanitize-recover=all"
OPS = {op.python: op for op in GRAMMAR if op.signature[0] in "il"}


@pytest.fixture(params=["g++", "clang++"])
def run(request, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")

    def printed(source, call):
        main = f"#include <iostream>\nint main() {{ std::cout << {call}; }}\n"
        (tmp_path / "f.cpp").write_text(f"#include <cerrno>\n#include <cstdio>\n{source}{main}")
        subprocess.run([request.param, *STRICT.split(), "-o", tmp_path / "f", tmp_path / "f.cpp"], check=True)
        return subprocess.check_output([tmp_path / "f"], text=True, env={"ASAN_OPTIONS": "detect_leaks=0"})

    return printed


def writer_for(arguments, what="score", may_be_empty=()):
    scope = {}
    exec(f"def moves({arguments}): ...", scope)
    return Writer(find_rules(scope["moves"]), {}, what, may_be_empty)


def only(result):
    return Formula((Rule((), result),), 0)


def test_a_product_is_exact(run):
    source = writer_for("n: int, m: int").cpp(only(apply(MULTIPLY, variable("n"), variable("m"))))
    assert "up to 10^18" in source and run(source, f"formula({10**18}, -{10**18})") == str(-(10**36))


def test_a_sum_is_exact(run):
    source = writer_for("a: tuple[int, ...], unused: str").cpp(only(apply(OPS["sum({0})"], variable("a"))))
    assert run(source, f'formula(List(100, {10**18}), "")') == str(10**20)


def test_the_true_limit_is_stated():
    total = apply(OPS["sum({0})"], variable("a"))
    assert "up to 10^10 " in writer_for("a: tuple[int, ...]").cpp(only(apply(MULTIPLY, total, total)))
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
    largest = apply(OPS["max({0}, default=0)"], variable("a"))
    test = only(Choice(apply(OPS["{0} % 2 == 0"], largest), "P1", "P2"))
    assert writer_for("a: tuple[int, ...]", "winner", may_be_empty=["a"]).function(test)({"a": ()}) == "P1"


def test_every_helper_compiles_without_a_warning(run):
    head = "#include <algorithm>\n#include <string>\n#include <vector>\n__extension__ using Int = __int128;\n"
    head += "#include <map>\nusing List = std::vector<long long>;\nusing Rows = std::vector<List>;\n"
    source = head + "using Words = std::vector<std::string>;\n" + "\n".join(definitions("cpp").values()) + "\n"
    assert run(source, "int(inversions(List{3, 2, 1}))") == "3"
