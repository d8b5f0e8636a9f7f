"""A game in progress against perfect play."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import count, islice
from typing import Concatenate, ParamSpec, TypeVar

from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError
from perfectplay.model.move import Answer, Move, Position, State
from perfectplay.model.plain import plain
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case
from perfectplay.model.shown import Shown
from perfectplay.model.watchdog import require_uninterrupted
from perfectplay.model.wording import brief
from perfectplay.notation.boards import Boards
from perfectplay.notation.write import draw_state, write_state
from perfectplay.solving.advisor import Advisor, Standing, listing_limit
from perfectplay.solving.move_texts import move_named, texts_for
from perfectplay.solving.view import View

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
READ_MOVES = 100_000
"""A typed move is looked for among so many."""
VISITS = 3
"""So many visits to one position end the game, unless a player could still force something else."""


def _limited(
    method: Callable[Concatenate["Match", Arguments], Result],
) -> Callable[Concatenate["Match", Arguments], Result]:
    """Each step of a game has the whole of the limits to itself."""

    @wraps(method)
    def limited(match: "Match", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        def work() -> Result:
            if match._game.rules.leftovers:  # Another game of these rules may have started since.
                match._game.start(match.inputs)
            return method(match, *args, **kwargs)

        return match._budget.run(work)

    return limited


class Match(Shown):
    """A game in progress. `move` plays for whoever is to move, `reply` plays the best move."""

    def __init__(self, advisor: Advisor, inputs: Case, budget: Budget) -> None:
        self._budget = budget
        self.inputs = inputs
        """The inputs and parameters that it started from."""
        self.history: list[Advice] = []
        self._advisor = advisor
        self._game = advisor.game
        self._boards = Boards(self._game, inputs)
        self._of(self._game.rules, inputs)
        self._standings = [Standing(self._game.start(inputs))]

    def __repr__(self) -> str:
        return f"<Match of {self._game.rules.name}: {self}, {self.player} to move>"

    def __str__(self) -> str:
        return write_state(self._game, self._standings[-1].position)

    @property
    def picture(self) -> str:
        """The state for people, on several lines where it needs them."""
        return draw_state(self._game, self._standings[-1].position)

    @property
    def view(self) -> View:
        """For drawing. It is not part of the public interface."""
        return View(self._advisor, self._standings[-1], self._boards, self._typed_moves)

    @property
    def state(self) -> State:
        return self._standings[-1].position.state

    @property
    def player(self) -> str:
        return f"P{self._standings[-1].position.player}"

    @property
    def score(self) -> int:
        """P1's points minus P2's, so far."""
        return self._standings[-1].score

    @property
    @_limited
    def answer(self) -> Answer:
        """How the game ends with best play from here on."""
        return self._advisor.answer(self._standings[-1])

    @property
    @_limited
    def end(self) -> str | None:
        """None while play goes on; else "over", "settled" or "endless"."""
        position = self._standings[-1].position
        if isinstance(self._advisor.turn(position), int):
            return "over"
        if self._advisor.settled(position):
            return "settled"
        repeated = self._standings.count(self._standings[-1]) >= VISITS
        if repeated and self._advisor.value(position) == self._game.endless_value(position.player):
            return "endless" if self._advisor.distance(position) is None else None
        return None

    @_limited
    def choices(self, most: int | None = None) -> dict[str, str]:
        """What to type for each legal move, with its name."""
        listed = islice(self._typed_moves(), most or listing_limit(self._standings[-1]))
        return {text: self._name(move) for text, move in listed}

    @_limited
    def moves(self, most: int | None = None) -> dict[str, Advice]:
        """What to type for each legal move, with its value."""
        standing = self._standings[-1]
        value = self._advisor.value(standing.position)
        listed = islice(self._typed_moves(), most or listing_limit(standing))
        return {text: self._advisor.advice(standing, move, value) for text, move in listed}

    @_limited
    def hint(self) -> Advice:
        return self._advisor.advice(self._standings[-1], self._best())

    @_limited
    def move(self, text: str | int) -> Advice:
        """Play a move given as in `choices`, or by its name. An illegal one raises InputError."""
        self._require_unfinished()
        return self._play(self._read(str(text).strip()))

    @_limited
    def reply(self) -> Advice:
        return self._play(self._best())

    def undo(self) -> Advice:
        """Take back the last move."""
        if not self.history:
            raise InputError("there is no move to take back")
        self._standings.pop()
        return self.history.pop()

    def _name(self, move: Move) -> str:
        return self._advisor.name(self._standings[-1].position, move)

    def _require_unfinished(self) -> None:
        if self.end:
            raise InputError(f"the game is over, at {self}")

    def _best(self) -> Move:
        self._require_unfinished()
        move = self._advisor.best(self._standings[-1].position)
        assert move is not None
        return move

    def _play(self, move: Move) -> Advice:
        standing = self._standings[-1]
        advice = self._advisor.advice(standing, move, self._advisor.value(standing.position))
        require_uninterrupted()  # Else a step that ends in an error would have changed the game.
        self._standings.append(standing.after(move))
        self.history.append(advice)
        return advice

    def _typed_moves(self) -> Iterator[tuple[str, Move]]:
        position = self._standings[-1].position
        turn = self._advisor.turn(position)
        if isinstance(turn, int) or self.end:
            return iter(())
        texts = self._game.expert("choices", self._game.fields(position.state), position.player)
        if texts is not None:
            return zip(texts, turn, strict=False)
        if self._game.rules.expert:  # Its moves may be countless, and none is named by a number.
            return zip(map(str, count(1)), turn, strict=False)
        moves = list(islice(turn, READ_MOVES))
        if self._has_no_order(position, moves):
            moves.sort(key=lambda move: repr(plain(move.state)))
        return zip(texts_for(moves), moves, strict=True)

    def _has_no_order(self, position: Position, moves: list[Move]) -> bool:
        """In a set, None and a Move go by their addresses, which differ from run to run."""
        offered = self._game.call("moves", self._game.fields(position.state), position.player)
        if not isinstance(offered, set | frozenset):
            return False
        return any(isinstance(item, Move) for item in offered) or any("None" in repr(move.state) for move in moves)

    def _read(self, text: str) -> Move:
        standing = self._standings[-1]
        fields, player = self._game.fields(standing.position.state), standing.position.player
        refusal = None
        try:
            move: Move | None = self._game.expert("read_move", (text, *fields), player)
        except InputError as error:
            move, refusal = None, error
        try:
            move = move or self._listed_move(text, listing_limit(standing) if refusal else READ_MOVES, refusal)
        except InputError as error:
            raise InputError(f"{error} (in {self})") from None
        return move

    def _listed_move(self, text: str, most: int, refusal: InputError | None) -> Move:
        """What is listed for a move comes before any name, so that a listed text always plays its own move."""
        best = self._best()
        is_best = text == self._name(best)
        if is_best and self._game.rules.expert:  # It may be far down a long list.
            return best
        listed = {}
        for place, (typed, move) in enumerate(islice(self._typed_moves(), most), 1):
            if text == typed or (not refusal and text == f"#{place}"):
                return move
            # A built-in game's own texts, such as "a left", leave the numbers free to be places.
            if refusal and text == str(place) and not typed.isdigit():
                return move
            listed[typed] = move
        if is_best:
            return best
        if named := move_named(text, [(self._name(move), move) for move in listed.values()]):
            return named
        if refusal:
            raise refusal
        if list(listed) == [str(place) for place in range(1, len(listed) + 1)]:
            raise InputError(f"{brief(text)} is no legal move: type its number, 1 to {len(listed)}, or its name")
        raise InputError(f"{brief(text)} is no legal move: type one of {brief(list(listed))}")
