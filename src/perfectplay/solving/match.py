"""A game in progress against perfect play."""

from collections.abc import Callable, Iterator
from functools import wraps
from itertools import count, islice
from typing import Concatenate, ParamSpec, TypeVar

from perfectplay.formats.display import draw_state, write_state
from perfectplay.model.budget import Budget
from perfectplay.model.errors import InputError, UnknownMove
from perfectplay.model.move import Answer, Move, Position, State
from perfectplay.model.plain import plain
from perfectplay.model.results import Advice
from perfectplay.model.rules import Case
from perfectplay.model.shown import Shown
from perfectplay.model.watchdog import require_uninterrupted
from perfectplay.model.wording import brief
from perfectplay.solving.advisor import Advisor, ScoredPosition, listing_limit
from perfectplay.solving.boards import Boards
from perfectplay.solving.move_texts import move_named, texts_for
from perfectplay.solving.view import PositionView

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
READ_MOVES = 100_000
"""How many moves a typed move is looked for among."""
VISITS = 3
"""The number of visits to one position that ends the game, unless a player could still force something else."""


def _limited(
    method: Callable[Concatenate["Match", Arguments], Result],
) -> Callable[Concatenate["Match", Arguments], Result]:
    """Decorates a step of a match, so that it has the whole budget to itself."""

    @wraps(method)
    def limited(match: "Match", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        def work() -> Result:
            if match._game.rules.global_state:  # Another game of these rules may have started since.
                match._game.start(match.inputs)
            return method(match, *args, **kwargs)

        return match._budget.run(work)

    return limited


class Match(Shown):
    """A game in progress. `move` plays for whoever is to move, `reply` plays the best move."""

    def __init__(self, advisor: Advisor, inputs: Case, budget: Budget) -> None:
        self._budget = budget
        self.inputs = inputs
        """The inputs and parameters that the match started from."""
        self.history: list[Advice] = []
        self._advisor = advisor
        self._game = advisor.game
        self._boards = Boards(self._game, inputs)
        self._positions = [ScoredPosition(self._game.start(inputs))]

    def __repr__(self) -> str:
        return f"<Match of {self._game.rules.name}: {self}, {self.player} to move>"

    def __str__(self) -> str:
        return write_state(self._game, self._positions[-1].position)

    @property
    def picture(self) -> str:
        """The state for people, on several lines where it needs them."""
        return draw_state(self._game, self._positions[-1].position)

    @property
    def view(self) -> PositionView:
        """The position as the page and notebooks draw it. This is not part of the public interface."""
        return PositionView(self._advisor, self._positions[-1], self._boards, self._typed_moves)

    @property
    def state(self) -> State:
        return self._positions[-1].position.state

    @property
    def player(self) -> str:
        return f"P{self._positions[-1].position.player}"

    @property
    def score(self) -> int:
        """P1's points minus P2's, so far."""
        return self._positions[-1].score

    @property
    @_limited
    def answer(self) -> Answer:
        """How the game ends with best play from here on."""
        return self._advisor.answer(self._positions[-1])

    @property
    @_limited
    def end(self) -> str | None:
        """Why play has ended: "over", "settled" or "endless". It is None while play goes on."""
        position = self._positions[-1].position
        if isinstance(self._advisor.turn(position), int):
            return "over"
        if self._advisor.settled(position):
            return "settled"
        repeated = self._positions.count(self._positions[-1]) >= VISITS
        if repeated and self._advisor.value(position) == self._game.endless_value(position.player):
            return "endless" if self._advisor.distance(position) is None else None
        return None

    @_limited
    def choices(self, most: int | None = None) -> dict[str, str]:
        """Returns what to type for each legal move, with its name."""
        listed = islice(self._typed_moves(), most or listing_limit(self._positions[-1]))
        return {text: self._name(move) for text, move in listed}

    @_limited
    def moves(self, most: int | None = None) -> dict[str, Advice]:
        """Returns what to type for each legal move, with its value."""
        scored = self._positions[-1]
        value = self._advisor.value(scored.position)
        listed = islice(self._typed_moves(), most or listing_limit(scored))
        return {text: self._advisor.advice(scored, move, value) for text, move in listed}

    @_limited
    def hint(self) -> Advice:
        return self._advisor.advice(self._positions[-1], self._best())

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
        self._positions.pop()
        return self.history.pop()

    def _name(self, move: Move) -> str:
        return self._advisor.name(self._positions[-1].position, move)

    def _require_unfinished(self) -> None:
        if self.end:
            raise InputError(f"the game is over, at {self}")

    def _best(self) -> Move:
        self._require_unfinished()
        move = self._advisor.best(self._positions[-1].position)
        assert move is not None
        return move

    def _play(self, move: Move) -> Advice:
        scored = self._positions[-1]
        advice = self._advisor.advice(scored, move, self._advisor.value(scored.position))
        require_uninterrupted()  # Else a step that ends in an error would have changed the game.
        self._positions.append(scored.after(move))
        self.history.append(advice)
        return advice

    def _typed_moves(self) -> Iterator[tuple[str, Move]]:
        position = self._positions[-1].position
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
        """Whether the order of the moves differs from run to run, as it does in a set that holds None or a Move."""
        offered = self._game.call("moves", self._game.fields(position.state), position.player)
        if not isinstance(offered, set | frozenset):
            return False
        return any(isinstance(item, Move) for item in offered) or any("None" in repr(move.state) for move in moves)

    def _read(self, text: str) -> Move:
        scored = self._positions[-1]
        fields, player = self._game.fields(scored.position.state), scored.position.player
        refusal = None
        try:
            move: Move | None = self._game.expert("read_move", (text, *fields), player)
        except InputError as error:
            move, refusal = None, error
        try:
            move = move or self._listed_move(text, listing_limit(scored) if refusal else READ_MOVES, refusal)
        except InputError as error:
            raise type(error)(f"{error} (in {self})") from None
        return move

    def _listed_move(self, text: str, most: int, refusal: InputError | None) -> Move:
        """Finds a typed move. A text from the list comes before any name, so it always plays its own move."""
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
            raise UnknownMove(f"{brief(text)} is no legal move: type its number, 1 to {len(listed)}, or its name")
        raise UnknownMove(f"{brief(text)} is no legal move: type one of {brief(list(listed))}")
