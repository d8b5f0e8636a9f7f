"""The function `play`, which starts a game against perfect play."""

from random import Random
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.notebook import with_picture
from perfectplay.api.options import OptionsLike, approach_of, as_options, budget_of
from perfectplay.model.game import Game
from perfectplay.solving.choice import choose_advisor
from perfectplay.solving.match import Match
from perfectplay.testing.generators.deal import deal


def play(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Match:
    """Start a game. With no input, one is dealt: at random, or from the option `seed`."""
    rules, options = find_rules(game), as_options(options)
    given = rules.given(inputs, parameters)
    budget = budget_of(options)
    needs_input = any(one.required and one.name not in given for one in rules.arguments.values())
    has_input = any(argument.name in given for argument in rules.inputs)

    def begin() -> Match:
        case = deal(rules, given, Random(options.seed)) if needs_input and not has_input else rules.complete(given)
        played = Game(rules, case)
        played.require_valid(case)
        advisor = choose_advisor(played, case, budget, approach_of(options), measured=True)
        return with_picture(Match(advisor, case, budget), rules, case)

    return budget.run(begin)
