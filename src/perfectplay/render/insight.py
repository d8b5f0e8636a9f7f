"""What is known of a game without a formula, as text."""

from perfectplay.formats.display import write_case
from perfectplay.model.findings import Export, Guess
from perfectplay.model.move import answer_text
from perfectplay.model.rules import Rules
from perfectplay.render.text import LabelledLine, Lines

_SAID = {"P1": "P1 wins", "P2": "P2 wins", "draw": "a draw"}


def insight_lines(result: Guess | Export, rules: Rules) -> Lines:
    for fact in result.facts:
        yield LabelledLine("Fact", f"{fact.words} Known by: {fact.known_by}.")
    if miss := result.near_miss:
        yield LabelledLine("Near miss", f"{miss.words} That is right on {miss.right:,} of {miss.tried:,} inputs.")
        for inputs, answer in ((one.inputs, one.answer) for one in miss.unexplained):
            said = _SAID.get(answer, answer) if isinstance(answer, str) else f"the answer is {answer_text(answer)}"
            yield LabelledLine("But", f"{write_case(rules, inputs)}: {said}")


def next_lines(result: Guess | Export) -> Lines:
    if result.next:
        yield "Next:"
        yield from (f"  {command}" for command in result.next)
