"""A package's statement in LaTeX, from the rules' docstring, layout and limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from perfectplay.formats.output_format import OutputFormat
from perfectplay.formats.writer import lines_of
from perfectplay.model.layout import OWN_LENGTH, Item, Layout
from perfectplay.model.limits import CASES, Limit
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import QUESTIONS, RESULTS, as_a_power

_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
LONGEST_TITLE = 80


class Statement(NamedTuple):
    title: str
    """The title as plain text. The other parts are LaTeX."""
    legend: str
    input: str
    output: str


def statement(rules: Rules, layout: Layout, output_format: OutputFormat, held: Case, can_be_drawn: bool) -> Statement:
    legend = [
        escaped(rules.doc),
        "Two players move by turns, and both play perfectly." + (" P1 moves first." if "P1" in rules.doc else ""),
        *(f"Throughout, {_code(f'{name} = {rules.arguments[name].write(value)}')}." for name, value in held.items()),
    ]
    output = _output(rules, layout, output_format, can_be_drawn)
    return Statement(title_of(rules), "\n\n".join(filter(None, legend)), "\n\n".join(_input(rules, layout)), output)


def title_of(rules: Rules) -> str:
    """Returns the docstring's first phrase, which ends at a colon or else with its sentence, or the file's name."""
    opening = " ".join(re.split(r"\n\s*\n", rules.doc)[0].split())
    for end in (r":\s", r"[.;](\s|$)|$"):
        phrase = re.sub(r"\s*\([^()]*[0-9][^()]*\)$", "", re.split(end, opening)[0])  # Brackets name the source.
        if phrase and re.search(end, opening) and len(phrase) <= LONGEST_TITLE and not re.search(r"\w{4}\. ", phrase):
            return phrase
    return " ".join(re.sub(r"[\W_]", " ", rules.name.removesuffix(".py")).split()).capitalize() or "Game"


def _input(rules: Rules, layout: Layout) -> Iterator[str]:
    if len(layout.head) == 1 and layout.counted:
        yield f"The first line holds {_code(CASES)}, the number of cases. Each case has:"
    elif layout.head:
        yield "The input begins with:"
        yield _listed(map(_in_words, lines_of(layout.head)))
        yield f"Then come {_code(CASES) if layout.counted else 'the'} cases. Each has:"
    else:
        yield "The input has several cases. Each has:" if layout.closing else "The input has:"
    yield _listed(map(_in_words, lines_of(layout.body)))
    if layout.closing:
        yield f"The line {_code(' '.join(layout.closing))} follows the last case."
    if limits := [*map(_limit, rules.limits.each), *map(_alphabet, rules.limits.alphabets.items())]:
        yield "The limits are:"
        yield _listed(limits)


def _in_words(items: Sequence[Item]) -> str:
    item, names = items[0], " and ".join(map(_named, items))
    lengths = [_code(length.text) for length in item.lengths]
    if item.columns:
        return f"{lengths[0]} lines, each with one value of {names}"
    if not item.shape.dimensions or item.words:
        return f"a line with {names}" + (f", of length {lengths[0]}" if lengths else "")
    if OWN_LENGTH in item.lengths:
        where = f"{lengths[0]} lines, each with the length of a row and then its values"
    elif item.shape.token == "text" and not item.shape.label:
        where = f"{lengths[0]} lines, each with a string" + (f" of length {lengths[1]}" if lengths[1:] else "")
    elif len(lengths) == 1:
        where = f"a line of {lengths[0]} values"
    else:
        where = f"{' times '.join(lengths[:-1])} lines of {lengths[-1]} values"
    return f"{where}: {names}, {item.shape}"


def _named(item: Item) -> str:
    return f"the text {_code(' '.join(item.words))}" if item.words else _code(item.name)


def _limit(limit: Limit) -> str:
    low, high = (_code(end.text) if end.names else _typeset(end.value({})) for end in (limit.low, limit.high))
    subject = _code(limit.subject.text)
    if limit.is_for_rows:
        subject = f"the length of each row of {_code(min(limit.subject.names))}"
    return f"{f'the sum of {subject} over all cases' if limit.is_summed else subject} is from {low} to {high}"


def _typeset(number: int) -> str:
    return "$" + as_a_power(number, power="10^{{{}}}", times=r" \cdot ") + "$"


def _alphabet(entry: tuple[str, str]) -> str:
    return f"{_code(entry[0])} has only the characters {_code(entry[1])}"


def _output(rules: Rules, layout: Layout, output_format: OutputFormat, can_be_drawn: bool) -> str:
    wanted = QUESTIONS.get(rules.question)
    if wanted is None:
        results = [
            result for result in RESULTS if result != "draw" or can_be_drawn or result in output_format.spellings
        ]
        wanted = ", or ".join(f"{_code(output_format.spelled(result))} if {RESULTS[result]}" for result in results)
    text = f"{'For each case, print' if layout.has_many_cases else 'Print'} a line with {wanted}."
    if output_format.prefix:
        text += f" Start it with {_code(output_format.prefix.replace('{case}', 'x').strip())}"
        text += f", where {_code('x')} counts the cases from 1." if "{case}" in output_format.prefix else "."
    return text


def _listed(items: Iterable[str]) -> str:
    return "\n".join([r"\begin{itemize}", *(rf"\item {item}" for item in items), r"\end{itemize}"])


def _code(text: str) -> str:
    return rf"\texttt{{{escaped(text)}}}"


def escaped(text: str) -> str:
    return text.translate(str.maketrans(_ESCAPES))
