"""The answers of a batch as JSON Lines. As text they are a judge's words."""

import json
from collections.abc import Sequence

from perfectplay.model.move import Answer
from perfectplay.model.results import Method
from perfectplay.model.rules import Rules


def json_lines(answers: Sequence[Answer], first: int, method: Method, rules: Rules, grundy: bool) -> str:
    """Writes a line of JSON for each answer. `first` is the number of the first case."""
    known = {"method": method, "bounded": method == "search" and "bound" in rules.hooks}
    tails = {}  # All but the number of the case, made once for each answer.
    for answer in set(answers):
        fields = {"answer": "P1" if answer else "P2", "grundy": answer} if grundy else {"answer": answer}
        tails[answer] = json.dumps(fields | known).removeprefix("{")
    return "".join([f'{{"case": {number}, {tails[answer]}\n' for number, answer in enumerate(answers, first)])
