"""What a rules file claims besides its formula: canonical, parts, and a built-in game's strategy.

Each is held to search without any of them, in the first MOST_POSITIONS that play reaches from an input.
"""

from collections.abc import Hashable
from dataclasses import replace

from perfectplay.api.options import Options
from perfectplay.checking.brute_force import BruteForce
from perfectplay.checking.findings import Counterexample
from perfectplay.model.errors import LimitError
from perfectplay.model.game import Game
from perfectplay.model.move import Answer, Position, State, backed_up
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief
from perfectplay.search.solver import Solver
from perfectplay.solving.advisor import Standing, for_p1
from perfectplay.solving.advisors import FormulaAdvisor
from perfectplay.solving.answers import has_formula

WORK = 100_000
MOST_POSITIONS = 3000
"""For one input."""


class Shortcuts:
    def __init__(self, rules: Rules, options: Options) -> None:
        self.rules = rules
        self.names = tuple(name for name in ("canonical", "parts") if name in rules.hooks)
        bare = replace(rules, hooks={name: hook for name, hook in rules.hooks.items() if name not in self.names})
        self.names += ("strategy",) * bool(rules.expert and rules.expert.strategy)
        self.truth = BruteForce(bare, replace(options, compile=False))
        self.positions = self.inputs = self._unfinished = 0
        self._seen: dict[Game, tuple[Game, set[Position], dict[Hashable, Position]]] = {}

    @property
    def spent(self) -> bool:
        """Whether inputs have grown past what search can do without the shortcuts."""
        return self._unfinished >= 3 or self.positions > 10 * MOST_POSITIONS

    def forget(self) -> None:
        self._seen.clear()

    def failure(self, case: Case) -> Counterexample | None:
        budget = self.truth.budget
        budget.max_work = budget.work + WORK
        bare = self.truth.answers.game(case)
        if bare not in self._seen:
            self._seen[bare] = Game(self.rules, case), set(), {}
        try:
            found = self._walk(case, self.truth.answers.solver(bare), *self._seen[bare])
        except LimitError:
            self._unfinished += 1
            return None
        self.inputs += 1
        return found

    def _walk(
        self, case: Case, plain: Solver, game: Game, seen: set[Position], keyed: dict[Hashable, Position]
    ) -> Counterexample | None:
        hooks = self.rules.hooks
        advisor = FormulaAdvisor(game) if "strategy" in self.names and has_formula(game, case, Options()) else None

        def worth(position: Position) -> int:
            return plain.grundy(position.state) if "parts" in hooks else plain.value(position)

        def answer(position: Position, value: int) -> Answer:
            return game.answer(for_p1(value, position))

        def found(kind: str, position: Position, got: int, detail: str, *others: State) -> Counterexample:
            expected = answer(position, plain.value(position))
            return Counterexample(case, expected, answer(position, got), kind, detail, states=(position.state, *others))

        def said(position: Position) -> str:
            if "parts" in hooks:
                return f"has Grundy value {worth(position)}"
            value = worth(position)
            return f"is worth {value}" if self.rules.scoring else f"is a {['draw', 'win', 'loss'][value]}"

        start = game.start(case)
        todo = [game.bounded(start)]
        for position in todo:
            same = position if self.rules.partisan else Position(position.state)
            if same in seen or len(todo) > MOST_POSITIONS:
                continue
            value = plain.value(position)
            state = brief(position.state)
            if "canonical" in hooks:
                twin = keyed.setdefault((game.key(same), same.player), same)
                if worth(twin) != worth(position):
                    detail = (
                        f"canonical gives {state} and {brief(twin.state)} the same key, but for the player to move "
                    )
                    detail += f"the first {said(position)} and the second {said(twin)}"
                    return found("canonical", position, plain.value(twin), detail, twin.state)
            if "parts" in hooks:
                parts, total = game.parts(position.state), 0
                for part in parts:
                    total ^= plain.grundy(part)
                if total != worth(position):
                    detail = f"{state} {said(position)}, but its parts {brief(parts)} add up to {total}"
                    return found("parts", position, 1 if total else -1, detail, *parts)
            turn = game.turn(position)
            moves = [] if isinstance(turn, int) else list(turn)
            if advisor:
                if advisor.value(position) != value:
                    return found("strategy", position, advisor.value(position), f"it misjudges {state}")
                if best := advisor.best(position):
                    got = backed_up(best, plain.value(position.after(best)))
                    if got != value or best.state not in [move.state for move in moves]:
                        detail = f"in {state} it plays to {brief(best.state)}, which is no best legal move"
                        return found("strategy", position, got, detail, best.state)
            seen.add(same)
            self.positions += 1
            todo += [game.bounded(position.after(move)) for move in moves]
        if advisor and self.rules.scoring:
            line, _ = advisor.line(Standing(start), 10_000)
            if (score := sum(move.gain for move in line)) != plain.value(start):
                return found("strategy", start, score, "it makes no progress: its own line falls short of the score")
        return None
