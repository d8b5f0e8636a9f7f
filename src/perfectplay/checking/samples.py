"""The rules themselves against a judge's answers."""

import os
import time
from itertools import chain
from pathlib import Path

from perfectplay.api.options import Options
from perfectplay.cases.source import size_of
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.findings import Check, Counterexample
from perfectplay.judge.layout import layout_of
from perfectplay.judge.words import JudgeWords
from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief, plural
from perfectplay.notation.source import Source, open_file


def check_samples(
    truth: BruteForce, path: str | os.PathLike[str], given: Case, options: Options, seconds: float
) -> Check:
    rules, deadline = truth.rules, time.monotonic() + seconds
    cases = _read_cases(truth, path, given, options)
    name, judged = _read_answers(rules, Path(path), len(cases), options)
    found: list[Counterexample] = []
    sizes: list[int] = []

    def compare() -> None:
        for at in sorted(range(len(cases)), key=lambda at: size_of(cases[at])):  # So time runs out on the largest.
            if options.progress:
                options.progress(f"checked {len(sizes):,} of {len(cases):,} samples")
            answer = truth.answer(cases[at], 10**15)
            if answer is not None:
                sizes.append(size_of(cases[at]))
                if answer != judged[at]:
                    found.append(Counterexample(cases[at], judged[at], answer, "sample", f"case {at + 1} of {name}"))
                    return

    truth.until(deadline, compare)
    return Check(
        verdict="refuted" if found else "agrees" if sizes else "unknown",
        subject=name,
        checked=len(sizes),
        counterexample=found[0] if found else None,
        largest_size=max(sizes, default=0),
        unfinished=0 if found else len(cases) - len(sizes),
    )


def _read_cases(truth: BruteForce, path: str | os.PathLike[str], given: Case, options: Options) -> list[Case]:
    from perfectplay.judge.reader import Reader

    def checked(case: Case) -> Case:
        truth.answers.game(case).require_valid(case)
        return case

    with open_file(path) as stream:
        source = Source(stream, os.fspath(path), truth.rules.numeric, options.tell)
        layout = layout_of(truth.rules, options.layout, given)
        return list(chain.from_iterable(Reader(truth.rules, source, given, checked).by_layout(layout)))


def _read_answers(rules: Rules, inputs: Path, count: int, options: Options) -> tuple[str, list[Answer]]:
    paths = [inputs.with_suffix(suffix) for suffix in (".ans", ".out")]
    path = next((path for path in paths if path.exists()), None)
    if path is None:
        raise InputError(f"the answers to {inputs} belong in {paths[0]} or {paths[1]}, and neither exists")
    with open_file(path) as stream:
        source = Source(stream, str(path), False, options.tell)
        text = "".join(map(source.text, source.chunks()))
    voice = JudgeWords(options.say, options.prefix)
    words, rest = voice.split(text, count)
    answers = []
    for number, word in enumerate(words, 1):
        answer = voice.hear(word, rules)
        if answer is None:
            raise InputError(
                f"{path}: {brief(word)}, for case {number}, is no answer. Name the judge's words with --say."
            )
        answers.append(answer)
    if len(words) < count or rest:
        held = f"goes on with {brief(rest)} after" if rest else "ends after"
        raise InputError(f"{path} {held} {plural(len(words), 'answer')}, but {inputs} has {plural(count, 'case')}")
    return str(path), answers
