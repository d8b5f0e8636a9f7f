"""The ranges of a whole game: of every state that play can reach, and of all that the rules compute there."""

from collections.abc import Mapping, Sequence

from perfectplay.compiler.analysis.interpreter import GAINS
from perfectplay.compiler.analysis.ranges import SLACK, Ranges
from perfectplay.compiler.intervals import ZERO, Range, joined, record_of
from perfectplay.compiler.typed_rules import TypedAnswer, TypedRules
from perfectplay.model.rules import Rules

LONGEST_LINE = 2**22
"""The most moves in a line of play. A search that went deeper would not fit in a judge's memory."""
_STATES = "states"


class GameRanges(Ranges):
    """The ranges of a game, from those of its `arguments`. The rules must be translated with their `start`."""

    def __init__(
        self,
        rules: Rules,
        typed: TypedRules,
        arguments: Mapping[str, Range],
        answer: TypedAnswer | None = None,
    ) -> None:
        functions = [*typed.program.functions, *(answer.program.functions if answer else ())]
        super().__init__(functions, {constant: arguments[name] for constant, name in typed.parameters.items()})
        self._rules, self._hooks, self._arguments, self._answer = rules, typed.hooks, arguments, answer
        self.is_endless = True
        self.stand_ins = dict.fromkeys(answer.stand_ins if answer else (), self._solved)
        ends = {end for found in arguments.values() for end in (found.high, found.largest)}
        self.settle(self._one_move, sorted({-1, 0, *(end + SLACK for end in ends)}))

    @property
    def scores(self) -> Range:
        peak = (self.summary(GAINS) or ZERO).peak * LONGEST_LINE + (self.summary("outcome") or ZERO).peak
        return Range(-peak, peak)

    def _one_move(self) -> None:
        inputs = [self._arguments[one.name] for one in self._rules.inputs]
        if self._answer:
            named = [self._arguments[name] for name in self._rules.hooks["answer"].keywords]
            self.call(self._answer.program.functions[0], [*inputs, *named])
        else:
            self._solved(inputs)
        state = self.summary(_STATES)
        players = (1, 2) if state else ()
        for name, player in ((name, player) for name in self._hooks if name != "start" for player in players):
            result = self.call(self._hooks[name], [state or ZERO, Range(player, player)])
            if result and name in ("moves", "parts", "bound"):
                self.summary(_STATES, result if name == "bound" else result.item)
            elif result and name == "outcome" and self._rules.scoring:
                self.summary("outcome", result)

    def _solved(self, inputs: Sequence[Range]) -> Range:
        """Start a game from these inputs. Returns a range for its answer, be that a word, a number or a pair."""
        if "start" in self._hooks:
            self.summary(_STATES, self.call(self._hooks["start"], inputs))
        else:
            self.summary(_STATES, inputs[0] if len(self._rules.fields) == 1 else record_of(inputs))
        number = joined(self.scores, Range(0, LONGEST_LINE))
        return number._replace(item=number)
