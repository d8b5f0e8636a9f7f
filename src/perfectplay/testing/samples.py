"""Checking the rules against a judge's sample inputs and answers."""

import os
import time
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from perfectplay.formats.files import open_file
from perfectplay.formats.input_stream import InputStream
from perfectplay.formats.layouts import is_numeric
from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.reader import LayoutReader
from perfectplay.model.errors import InputError
from perfectplay.model.findings import Check, Counterexample
from perfectplay.model.game import Game
from perfectplay.model.layout import Layout
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.testing.brute_force import BruteForce
from perfectplay.testing.claim import Solved
from perfectplay.testing.generators.extents import Extents


class Samples(NamedTuple):
    name: str
    solved: list[Solved]


def read_samples(
    rules: Rules,
    path: str | os.PathLike[str],
    layout: Layout,
    output_format: OutputFormat,
    given: Case,
    tell: Callable[[str], None],
) -> Samples:
    def validated(case: Case) -> Case:
        Game(rules, case).require_valid(case)
        return case

    with open_file(path) as stream:
        source = InputStream(stream, os.fspath(path), is_numeric(rules, layout), tell)
        cases = list(chain.from_iterable(LayoutReader(rules, source, given, validated).read(layout)))
    answer_path = _answer_path(Path(path))
    with open_file(answer_path) as stream:
        source = InputStream(stream, str(answer_path), numeric=False, tell=tell)
        said, rest = output_format.split("".join(map(source.text, source.chunks())), len(cases), rules)
    answers = []
    for number, word in enumerate(said, 1):
        answer = output_format.read(word, rules)
        if answer is None:
            raise InputError(
                f"{answer_path}: {brief(word)}, for case {number}, is no answer. Name the judge's words with --say."
            )
        answers.append(answer)
    if len(said) < len(cases) or rest:
        how = f"goes on with {brief(rest)} after" if rest else "ends after"
        raise InputError(
            f"{answer_path} {how} {plural(len(said), 'answer')}, but {path} has {plural(len(cases), 'case')}"
        )
    return Samples(str(answer_path), list(zip(cases, answers, strict=True)))


def check_samples(brute_force: BruteForce, samples: Samples, output_format: OutputFormat, seconds: float) -> Check:
    sizes = [brute_force.rules.size_of(case) for case, _ in samples.solved]
    checked: list[int] = []
    extents = Extents(brute_force.rules.arguments.values())
    found = None

    def compare() -> None:
        nonlocal found
        for at in sorted(range(len(sizes)), key=sizes.__getitem__):  # So time runs out on the largest.
            brute_force.report(f"checked {len(checked):,} of {len(sizes):,} samples")
            case, judged = samples.solved[at]
            answer = brute_force.answer(case)
            if answer is not None:
                checked.append(at)
                extents.add(case)
                if not output_format.same(answer, judged):
                    found = Counterexample(case, judged, answer, "sample", f"case {at + 1} of {samples.name}")
                    return

    brute_force.until(time.monotonic() + seconds, compare)
    left_out = 0 if found else len(sizes) - len(checked)
    return Check(
        verdict="refuted" if found else "agrees" if checked and not left_out else "unknown",
        subject=samples.name,
        checked=len(checked),
        counterexample=found,
        largest_size=max((sizes[at] for at in checked), default=0),
        unfinished=left_out,
        left_out=left_out,
        covered=extents.by_name,
    )


def _answer_path(inputs: Path) -> Path:
    paths = [inputs.with_suffix(suffix) for suffix in (".ans", ".out")]
    for path in paths:
        if path.exists():
            return path
    raise InputError(f"the answers to {inputs} belong in {paths[0]} or {paths[1]}, and neither exists")
