"""A problem setter's job: tests, the solutions held to them, and the package around both."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from perfectplay.checking.claim import Solved
from perfectplay.checking.large import SOLUTION_SECONDS, Oracle
from perfectplay.checking.programs import ProgramClaim
from perfectplay.checking.selection import Group, Selection
from perfectplay.ir.standalone import standalone_source
from perfectplay.judge.package import Package
from perfectplay.judge.statement import problem_yaml, statement
from perfectplay.judge.submissions import FOLDERS, source_of_command
from perfectplay.judge.validator import rejection, validator
from perfectplay.judge.words import JudgeWords
from perfectplay.judge.writer import write_cases
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.findings import Counterexample, WrittenTests
from perfectplay.model.move import Answer, answer_order, as_words
from perfectplay.model.wording import brief
from perfectplay.notation.write import write_case


class Setter:
    def __init__(self, selection: Selection, package: Package, words: JudgeWords) -> None:
        self.selection, self.package, self.words = selection, package, words
        self.rules, self.layout, self.tell = selection.rules, selection.layout, selection.tell

    def write(self, oracle: Oracle, wrong: Sequence[ProgramClaim], size: int | None) -> WrittenTests:
        if oracle.solution:
            self._require_right(oracle.solution)
        groups = self.selection.groups(oracle, size)
        groups += [Group("against", defeat) for program in wrong if (defeat := self.selection.defeating(program))]
        files = self._add_tests(groups)
        if oracle.solution:
            self._add_solution(oracle.solution, files)
        defeats = {program.subject: self._add_wrong(program, files) for program in wrong}
        counts = Counter(answer for solved in files.values() for _, answer in solved)
        self._add_description(files, counts)
        return WrittenTests(
            files={name: len(solved) for name, solved in files.items()},
            counts={answer: counts[answer] for answer in sorted(counts, key=answer_order)},
            undefeated=tuple(subject for subject, failed in defeats.items() if not failed),
            defeats=defeats,
            others=self.package.write(self.tell),
        )

    def _require_right(self, solution: ProgramClaim) -> None:
        result = self.selection.check(solution)
        if found := result.counterexample:
            raise self._wrong(solution, found)
        if not result:
            raise LimitError(f"check could not confirm {solution.subject}, so no test was written. Run check --run.")

    def _wrong(self, solution: ProgramClaim, found: Counterexample) -> InputError:
        said = found.detail if found.got is None else f"it gives {as_words(found.got)}"
        return InputError(
            f"{solution.subject} is wrong on {brief(write_case(self.rules, found.inputs), 200)}: "
            f"the answer is {as_words(found.expected)}, and {said}. No test was written."
        )

    def _add_tests(self, groups: Iterable[Group]) -> dict[str, Sequence[Solved]]:
        files, texts = {}, set()
        for kind, solved in groups:
            solved = self._filled(solved)
            cases, answers = zip(*solved, strict=True)
            text = write_cases(self.layout, cases)
            if text not in texts or self.rules.format == 1:
                files[self.package.add_test(kind, text, self.words.lines(answers))] = solved
            texts.add(text)
        return files

    def _filled(self, solved: Sequence[Solved]) -> Sequence[Solved]:
        """Repeated, where T has a lower limit."""
        least = self.rules.limits.cases.low if self.rules.limits and self.layout.counted else 1
        return list(islice(itertools.cycle(solved), max(least, len(solved))))

    def _add_solution(self, solution: ProgramClaim, files: Mapping[str, Sequence[Solved]]) -> None:
        for solved in files.values():
            if failure := solution.judge(solved, max(solution.timeout, SOLUTION_SECONDS)):
                raise self._wrong(solution, failure.counterexample)
        self._add_source(solution, "accepted")

    def _add_wrong(self, program: ProgramClaim, files: Mapping[str, Sequence[Solved]]) -> list[str]:
        """Returns the files that defeat it."""
        failures = {name: failure for name, solved in files.items() if (failure := program.judge(solved))}
        if failures:
            self._add_source(program, FOLDERS[next(iter(failures.values())).counterexample.kind])
        return list(failures)

    def _add_source(self, program: ProgramClaim, folder: str) -> None:
        source = source_of_command(program.command)
        if source is None:
            self.tell(f"found no source file for {program.subject}: put it in submissions/{folder} yourself")
        elif not source.resolve().is_relative_to((self.package.folder / "submissions").resolve()):
            self.package.add_file(f"submissions/{folder}/{source.name}", source.read_bytes())

    def _add_description(self, files: Mapping[str, Sequence[Solved]], answers: Collection[Answer]) -> None:
        rules, layout = self.rules, self.layout
        held = {name: value for name, value in self.selection.cases.held.items() if name not in layout.names}
        self.package.add_file("problem.yaml", problem_yaml(rules, answers))
        self.package.add_file(
            "problem_statement/problem.en.tex", statement(rules, layout, self.words, held, "draw" in answers)
        )
        valid = standalone_source(rules.hooks["valid"]) if "valid" in rules.hooks else None
        if "valid" in rules.hooks and not valid and not rules.expert:
            self.tell("the validator leaves out valid, which needs more than its own file and Python's library")
        source = validator(rules, layout, held, valid)
        first = next(iter(files.values()))
        if why := rejection(source, write_cases(layout, [case for case, _ in first])):
            self.tell(f"no validator was written, as it would reject the first sample ({why})")
        else:
            self.package.add_file("input_validators/validate.py", source)
