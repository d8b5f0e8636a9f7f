"""A problem setter's job: tests, the solutions held to them, and the package around both."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from perfectplay.compiler.syntax.standalone import standalone_source
from perfectplay.exporting.package.folder import Package
from perfectplay.exporting.package.large_tests import SOLUTION_SECONDS, Oracle
from perfectplay.exporting.package.package_format import Contents, Solution, Test
from perfectplay.exporting.package.selection import Group, Selection
from perfectplay.exporting.package.statement import statement
from perfectplay.exporting.package.submissions import file_name_for, source_of_command, with_plain_line_ends
from perfectplay.exporting.package.validator import rejection, validator
from perfectplay.formats.display import write_case
from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.writer import write_cases
from perfectplay.model.errors import InputError, LimitError
from perfectplay.model.findings import Counterexample, WrittenTests
from perfectplay.model.move import Answer, answer_order, answer_text
from perfectplay.model.rules import Case
from perfectplay.model.wording import brief, plural
from perfectplay.testing.claim import Solved
from perfectplay.testing.programs import ProgramClaim


class ProblemSetter:
    def __init__(self, selection: Selection, package: Package, output_format: OutputFormat) -> None:
        self.selection, self.package, self.output_format = selection, package, output_format
        self.rules, self.layout, self.tell = selection.rules, selection.layout, selection.tell
        self._solutions: dict[str, Solution] = {}

    def write(self, oracle: Oracle, wrong: Sequence[ProgramClaim], size: int | None) -> WrittenTests:
        if oracle.solution:
            self._require_right(oracle.solution)
        groups = self.selection.groups(oracle, size)
        groups += [Group("against", defeat) for program in wrong if (defeat := self.selection.defeating(program))]
        self.selection.brute_force.report("validating the tests, and running the solutions on them")
        validator_source = self._validator(groups[0].solved)
        files = self._add_tests(groups, validator_source)
        if oracle.solution:
            self._add_solution(oracle.solution, files)
        defeats = {program.subject: self._add_wrong(program, files) for program in wrong}
        counts = Counter(answer for solved in files.values() for _, answer in solved)
        self._add_description(counts, validator_source)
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
        said = found.detail if found.got is None else f"it gives {answer_text(found.got)}"
        return InputError(
            f"{solution.subject} is wrong on {brief(write_case(self.rules, found.inputs), 200)}: "
            f"the answer is {answer_text(found.expected)}, and {said}. No test was written."
        )

    def _add_tests(self, groups: Sequence[Group], validator_source: str | None) -> dict[str, Sequence[Solved]]:
        """Adds the tests that the validator accepts, each once, and returns the cases of each file."""
        files, texts, rejections = {}, set(), []
        smallest = min(
            (one for group in groups[:2] for one in group.solved), key=lambda one: self.rules.size_of(one[0])
        )
        least = self.rules.limits.cases.low if self.layout.has_many_cases else 1
        for kind, some in groups:
            solved = [*some, *[some[0] if self.layout.shared else smallest] * (least - len(some))]
            cases, answers = zip(*solved, strict=True)
            text = write_cases(self.layout, cases, self.rules.limits)
            if text in texts:
                continue
            texts.add(text)
            if validator_source and (why := rejection(validator_source, text)):
                rejections.append(why)
            else:
                files[self.package.add_test(Test(kind, text, self.output_format.lines(answers)))] = solved
        if not files:
            raise InputError(f"no test could be made within the limits of {self.rules.name} ({rejections[0]})")
        if rejections:
            self.tell(f"left out {plural(len(rejections), 'test')} that the validator rejects ({rejections[0]})")
        return dict(files)

    def _add_solution(self, solution: ProgramClaim, files: Mapping[str, Sequence[Solved]]) -> None:
        for solved in files.values():
            if failure := solution.judge(solved, max(solution.timeout, SOLUTION_SECONDS)):
                raise self._wrong(solution, failure.counterexample)
        self._add_source(solution, failures=())

    def _add_wrong(self, program: ProgramClaim, files: Mapping[str, Sequence[Solved]]) -> list[str]:
        """Adds a wrong solution, and returns the files that defeat it."""
        failures = {name: failure for name, solved in files.items() if (failure := program.judge(solved))}
        if failures:
            self._add_source(program, {failure.counterexample.kind for failure in failures.values()})
        return list(failures)

    def _add_source(self, program: ProgramClaim, failures: Collection[str]) -> None:
        package, source = self.package, source_of_command(program.command)
        solution = Solution(file_name_for(source) if source else "", failures)
        path = package.format.path_of_solution(solution)
        if source is None:
            self.tell(f"found no source file for {program.subject}: put it in {path} yourself")
        elif source.resolve().is_relative_to((package.folder / package.format.solutions_folder).resolve()):
            self._solutions[source.resolve().relative_to(package.folder.resolve()).as_posix()] = solution
        else:
            self._solutions[package.add_file(path, with_plain_line_ends(source))] = solution

    def _add_description(self, answers: Collection[Answer], validator_source: str | None) -> None:
        parts = (part for answer in answers for part in (answer if isinstance(answer, tuple) else [answer]))
        contents = Contents(
            self.rules,
            self.layout,
            self._held,
            statement(self.rules, self.layout, self.output_format, self._held, can_be_drawn="draw" in answers),
            validator_source,
            self.package.tests,
            self._solutions,
            has_fractions=any(isinstance(part, float) for part in parts),
        )
        for name, text in self.package.format.description(contents).items():
            self.package.add_file(name, text)

    def _validator(self, sample: Sequence[Solved]) -> str | None:
        rules = self.rules
        valid = standalone_source(rules.hooks["valid"]) if "valid" in rules.hooks else None
        if "valid" in rules.hooks and not valid and not rules.expert:
            self.tell("the validator leaves out valid, which needs more than its own file and Python's library")
        source = validator(rules, self.layout, self._held, valid)
        cases = [case for case, _ in sample]
        if not rules.limits.apply and (why := rejection(source, write_cases(self.layout, cases))):
            self.tell(f"no validator was written, as the shapes of the inputs are not known well enough ({why})")
            return None

        return source

    @property
    def _held(self) -> Case:
        """The arguments that are the same in every test, and stand in no file."""
        return {
            name: value
            for name, value in self.selection.cases.held.items()
            if name not in self.layout.names and not self.rules.arguments[name].is_varied
        }
