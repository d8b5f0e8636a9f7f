"""The C++ against Python, value for value. $PERFECTPLAY_FUZZ_SEEDS asks for more programs."""

import copy
import inspect
import os
import runpy
import shutil
import warnings
from collections import Counter
from random import Random

import pytest
from generated.forms import PRELUDE
from generated.programs import Writer, function_text, random_value, variable_types
from generated.sanitized import GAVE_UP, Sanitized

from perfectplay.compiler.frontend.translator import translate_function

MORE_SEEDS = range(2, 2 + int(os.environ.get("PERFECTPLAY_FUZZ_SEEDS", "0")))
PARTS = 4
BATCHES = [
    pytest.param(seed, part, marks=[pytest.mark.slow] if seed or part else [])
    for seed in (0, 1, *MORE_SEEDS)
    for part in range(PARTS)
]
CALLS = 60
RAISED = object()


def is_python(text):
    try:
        compile(text, "", "exec")
    except SyntaxError:  # An assignment expression where none may stand.
        return False
    return True


def in_python(function, arguments):
    try:
        return function(*copy.deepcopy(arguments))
    except (
        ArithmeticError,
        LookupError,
        ValueError,
        TypeError,
        NameError,
        RuntimeError,
        AssertionError,
        StopIteration,
    ):
        return RAISED


def comparable(value):
    """Equal only if the values are, in their classes and the order of their dicts too."""
    if isinstance(value, dict):
        return "dict", comparable(tuple(value.items()))
    if isinstance(value, tuple | list):
        return type(value), tuple(map(comparable, value))
    if isinstance(value, range):
        return range, tuple(value)
    return int if isinstance(value, bool) else type(value), value


def hold_to_python(bodies, compiler, rng, folder):
    if not shutil.which(compiler):
        pytest.skip(f"it needs {compiler}")
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        texts = list(filter(is_python, (function_text(f"f{number}", body) for number, body in enumerate(bodies))))
        (folder / "functions.py").write_text("\n".join([PRELUDE, *texts]), encoding="utf-8")
        names = runpy.run_path(str(folder / "functions.py"))
    functions = [names[text[len("def ") : text.index("(")]] for text in texts]
    types = [list(map(variable_types().get, inspect.signature(function).parameters)) for function in functions]
    calls = [
        (number, is_extreme, [random_value(kind, rng, is_extreme) for kind in kinds])
        for number, kinds in enumerate(types)
        for is_extreme in [False, False, True] * (CALLS // 3)
    ]
    programs = [translate_function(function, *kinds) for function, kinds in zip(functions, types, strict=True)]
    results = Sanitized(programs, compiler, folder).results([(number, given) for number, _, given in calls])
    counts = Counter()
    for (number, is_extreme, arguments), native in zip(calls, results, strict=True):
        if native is not GAVE_UP:
            plain = in_python(functions[number], arguments)
            assert comparable(native) == comparable(plain), f"{texts[number]}at {arguments}"
            counts["agreed"] += 1
        elif not is_extreme and in_python(functions[number], arguments) is not RAISED:
            counts["gave up needlessly"] += 1
    assert counts["agreed"] > len(calls) / 4
    assert counts["gave up needlessly"] < len(calls) / 10


@pytest.mark.parametrize(("seed", "part"), BATCHES)
def test_expressions(seed, part, tmp_path):
    rng = Random(seed)
    bodies = list(Writer(rng).of_every_expression(depth=min(seed, 1 + seed % 2)))[part::PARTS]
    hold_to_python(bodies, ["g++", "clang++"][seed % 2], rng, tmp_path)


@pytest.mark.parametrize(("seed", "part"), BATCHES)
def test_statements(seed, part, tmp_path):
    rng = Random(seed)
    bodies = list(Writer(rng).of_every_statement(depth=min(seed, 1)))[part::PARTS]
    hold_to_python(bodies, ["clang++", "g++"][seed % 2], rng, tmp_path)
