"""Bare answers for many cases of one game."""

from perfectplay.rules.game import Game
from perfectplay.rules.move import Answer
from perfectplay.rules.options import Options
from perfectplay.rules.record import Case, Rules


class Answers:
    def __init__(self, rules: Rules, options: Options) -> None:
        self.rules = rules
        self.options = options
        self.method = "formula"

    def game(self, case: Case) -> Game:
        return Game(self.rules, case)

    def answer(self, case: Case) -> Answer:
        return self.game(case).formula(case)
