"""A game as a judge poses it: with a layout, limits and words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from perfectplay.compiler.intervals import Range, range_of
from perfectplay.formats.layouts import complete_layout
from perfectplay.formats.output_format import OutputFormat
from perfectplay.loading.limits import read_limits
from perfectplay.model.domain import HUGE, Span
from perfectplay.model.errors import InputError
from perfectplay.model.expert import Contest
from perfectplay.model.hook import Hook
from perfectplay.model.layout import OWN_LENGTH, Layout
from perfectplay.model.limits import CASES, Limits
from perfectplay.model.rules import REQUIRED, Argument, Case, Rules
from perfectplay.search.programs.plan import Question
from perfectplay.testing.formulas import expression_as_function
from perfectplay.testing.generators.argument_ranges import argument_range
from perfectplay.testing.generators.cases import Cases


@dataclass(frozen=True)
class Problem:
    rules: Rules
    """The rules without their formula, which search must never see."""
    output_format: OutputFormat
    formula: Hook | None
    contest: Contest | None = None
    """The judge of a built-in game."""
    language: str = "cpp"
    function: str | None = None
    """The name of the method that the judge calls, if it wants no whole program."""
    has_whole_answers: bool = False
    """Whether every answer that search has given is one whole number."""

    @property
    def limits(self) -> Limits:
        return self.rules.limits

    @property
    def layout(self) -> Layout:
        return self.limits.layout

    @property
    def layout_of_a_run(self) -> Layout:
        """What the program's logic gets at once: a judge's file, or the one case of a method's call."""
        return Layout(self.layout.text, body=self.layout.items) if self.function else self.layout

    @property
    def returns_a_truth(self) -> bool:
        return self.rules.asks_winner and set(self.output_format.spellings.values()) == {"true", "false"}

    @cached_property
    def held(self) -> Case:
        """The arguments that the judge's file leaves at their defaults."""
        return {name: one.default for name, one in self.rules.arguments.items() if name not in self.layout.names}

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.rules, self.held, self.layout)

    @property
    def arguments(self) -> list[Argument]:
        """The arguments that a program reads."""
        return self.cases.free

    @property
    def question(self) -> Question:
        layout = self.layout_of_a_run
        is_one_game = layout.names.intersection(self.rules.playing_parameters) <= {*layout.shared}
        passed = tuple(one.name for one in self.arguments)
        return Question(
            self.rules, passed, self.held, shares_a_game=layout.has_many_cases and is_one_game, is_exported=True
        )

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The range that the limits allow for each argument. A number with no limit may be any up to 10^18."""
        held = {name: range_of(value) for name, value in self.held.items()}
        return held | {one.name: argument_range(self.cases, one, Span(-HUGE, HUGE)) for one in self.arguments}


def problem_of(
    rules: Rules,
    say: Sequence[str] | str | None = None,
    prefix: str = "",
    expression: str | None = None,
    language: str = "cpp",
    function: str | None = None,
) -> Problem:
    """Builds the judge's problem, with `expression` as its formula. Raises InputError if the rules say too little."""
    formula, contest = rules.hooks.get("formula"), rules.expert.contest if rules.expert else None
    if contest:
        rules = replace(rules.without("cases"), say=contest.say, alphabet=contest.alphabet or rules.alphabet)
        rules = replace(rules, limits=read_limits(rules, contest.limits))
        formula = Hook.of("formula", contest.formula)
    if expression is not None:
        formula = Hook.of("formula", expression_as_function(rules, expression))
    if not rules.limits.each and not (rules.layout and rules.limits.apply and _has_a_fixed_size(rules.limits.layout)):
        raise InputError(_what_to_add(rules))
    limits, layout = rules.limits, complete_layout(rules, None, {})
    first = (
        layout.items[0].name if layout.items and not layout.has_many_cases and not layout.items[0].is_argument else None
    )
    if first and not any(first in length.names for item in layout.items for length in item.lengths):
        named = (limit.low.names | limit.high.names for limit in limits.each)
        if first.lower() in ("t", "tc", "tests", "q") and not any(first in names for names in named):
            raise InputError(f"LAYOUT begins with {first}, which nothing uses. If it counts the cases, call it T")
    for name, argument in rules.arguments.items():
        if name in layout.names and not argument.shape.plain_type:
            raise InputError(f"export must know the type of {name}: annotate it, as in `{name}: int`")
        if not rules.alphabets.get(name, "").isascii():
            raise InputError(f"the ALPHABET of {name} goes beyond ASCII, which an exported program cannot read")

    def varying(arguments: Sequence[Argument]) -> tuple[Argument, ...]:
        return tuple(replace(one, default=REQUIRED) if one.name in layout.names else one for one in arguments)

    rules = replace(rules.without_claims(), inputs=varying(rules.inputs), parameters=varying(rules.parameters))
    words = OutputFormat.of(rules, say, prefix)
    words = words.for_functions() if function else words
    return Problem(replace(rules, expert=None), words, formula, contest, language, function)


def _has_a_fixed_size(layout: Layout) -> bool:
    """Whether the layout alone says how large a case is, as in box[19]. A lone number may be what makes it large."""
    return all(
        len(item.lengths) >= max(1, item.shape.depth)
        and not any(length.names or length is OWN_LENGTH for length in item.lengths)
        for item in layout.items
    )


def _what_to_add(rules: Rules) -> str:
    if rules.expert:
        return (
            f"{rules.name} has no judge, and so no limits. Run `perfectplay new` for a rules file, and give it "
            "FORMAT = 2, LAYOUT and LIMITS."
        )
    layout = complete_layout(rules, None, {})
    names = [one.shape.limit_key(one.name) for one in layout.items]
    if layout.counted:
        names.insert(0, CASES)
    limits = "{" + ", ".join(f'"{name}": (1, 1000)' for name in names) + "}"
    lines = [] if rules.limits.apply else ["FORMAT = 2"]
    lines += [f'LAYOUT = "{layout.text}"', f"LIMITS = {limits}"]
    if rules.asks_winner and not rules.say:
        lines.append('SAY = ("First", "Second")')
    shown = "".join(f"\n    {line}" for line in lines)
    return f"export must know the judge's input and its limits. Put the statement's in {rules.name}, as in:{shown}"
