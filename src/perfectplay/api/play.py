"""play: a game in progress against perfect play."""

from random import Random
from typing import Any

from perfectplay.api.find import GameLike, find_rules
from perfectplay.api.options import OptionsLike, approach_of, as_options, budget_of
from perfectplay.cases.deal import deal
from perfectplay.model.game import Game
from perfectplay.solving.choice import choose_advisor
from perfectplay.solving.match import Match


def play(game: GameLike, /, *inputs: Any, options: OptionsLike = None, **parameters: Any) -> Match:
    """Start a game. With no input, one is dealt: at random, or from the option `seed`."""
    rules, options = find_rules(game), as_options(options)
    given = rules.given(inputs, parameters)
    budget = budget_of(options)
    needs_input = any(
        one.required and one.name not in given for one in (rules.arguments.values() if rules.limits else rules.inputs)
    )
    has_input = any(argument.name in given for argument in rules.inputs)

    def begin() -> Match:
        case = deal(rules, given, Random(options.seed)) if needs_input and not has_input else rules.complete(given)
        played = Game(rules, case)
        played.require_valid(case)
        return Match(choose_advisor(played, case, budget, approach_of(options), measured=True), case, budget)

    return budget.run(begin)
