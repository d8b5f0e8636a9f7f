"""What the rules mean: the one definition that every solver and command is held to."""

import math
import operator
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain
from typing import Any, NoReturn, cast

from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.faults import fault, raised
from perfectplay.model.hook import Hook
from perfectplay.model.move import DRAW, LOSS, WIN, Answer, Move, Position, State
from perfectplay.model.rules import Case, Rules
from perfectplay.model.wording import brief

OUTCOMES = {"win": WIN, "draw": DRAW, "loss": LOSS}
WINNERS = {WIN: "P1", DRAW: "draw", LOSS: "P2"}
FREE_ANSWERS = "a number, a string, or a tuple or list of those"


class _Solving(BaseException):
    """Stops `answer` at its first call of `solve`, and carries what that was given."""


class Game:
    """Rules with their parameters fixed. Every call into the user's code is checked here."""

    def __init__(self, rules: Rules, case: Mapping[str, Any]) -> None:
        self.rules = rules
        self._case = case
        self._given = {argument.name: case[argument.name] for argument in rules.parameters}
        self.width = len(rules.fields)
        self._bound: dict[tuple[str, int], Callable[..., Any]] = {}

    @cached_property
    def parameters(self) -> Case:
        is_open = any(one.is_varied and self._given[one.name] is None for one in self.rules.parameters)
        played = self._played(self._case) if is_open else self._given
        return {name: played[name] for name in self._given}

    def _played(self, case: Mapping[str, Any]) -> Mapping[str, Any]:
        """Fills in what only `answer` varies, from the first game that it solves."""
        unset = [name for name, one in self.rules.arguments.items() if one.is_varied and case.get(name) is None]
        if not unset:
            return case

        def solve(*inputs: Any, **parameters: Any) -> NoReturn:
            raise _Solving(self.rules.given(inputs, parameters))

        try:
            self.call("answer", (solve, *self.inputs(case, "answer")))
        except _Solving as first:
            return {**case, **first.args[0]}
        raise RulesError(f"{self.rules.name}: answer solves no game here, so there is none to play. Give {unset[0]}.")

    def plays(self, case: Mapping[str, Any]) -> bool:
        """Whether the case has this game's parameters."""
        return all(case[name] is value or case[name] == value for name, value in self._given.items())

    def function(self, name: str, player: int = 1) -> Callable[..., Any]:
        """Returns a hook with its parameters and player filled in. Calls to it are not checked."""
        if (name, player) not in self._bound:
            parameters = self._given if name in ("valid", "formula", "answer") else self.parameters
            bound, order = self.rules.hooks[name].bind({**parameters, "player": player}), self.rules.set_order
            self._bound[name, player] = order.checked(name, bound) if order and name in order.HOOKS else bound
        return self._bound[name, player]

    def call(self, name: str, arguments: tuple[Any, ...], player: int = 1) -> Any:
        try:
            return self.function(name, player)(*arguments)
        except (Exception, SystemExit) as error:
            raise raised(self.rules.hooks[name], arguments, error) from None

    def expert(self, name: str, arguments: tuple[Any, ...], player: int = 1) -> Any:
        """Calls one of a built-in game's claims, or returns None if the game makes no such claim."""
        function = getattr(self.rules.expert, name, None)
        if function is None:
            return None
        if (name, player) not in self._bound:
            self._bound[name, player] = _expert_hook(function).bind({**self.parameters, "player": player})
        return self._bound[name, player](*arguments)

    def fields(self, state: State) -> tuple[Any, ...]:
        return (state,) if self.width == 1 else state

    def inputs(self, case: Mapping[str, Any], hook: str = "") -> tuple[Any, ...]:
        """Returns a case's inputs in their order, or those that a hook takes."""
        if hook and "answer" in self.rules.hooks:
            return tuple([case[name] for name in self.rules.inputs_of(self.rules.hooks[hook])])
        return tuple([case[argument.name] for argument in self.rules.inputs])

    def valid(self, case: Case) -> bool:
        return (not self.rules.limits.apply or self.rules.limits.allow(case)) and self._passes_valid(case)

    def takes(self, inputs: tuple[Any, ...]) -> bool:
        """Whether these inputs are valid together with the game's parameters."""
        if not self.rules.limits.apply:
            return bool(self.call("valid", inputs))
        return self.valid(
            {one.name: value for one, value in zip(self.rules.inputs, inputs, strict=True)} | self.parameters
        )

    def _passes_valid(self, case: Case) -> bool:
        return "valid" not in self.rules.hooks or bool(self.call("valid", self.inputs(case, "valid")))

    def require_valid(self, case: Case) -> None:
        if self.rules.limits.apply:
            self.rules.limits.require(case)
        if not self._passes_valid(case):
            shown = " ".join(f"{name}={brief(value)}" for name, value in case.items() if value is not None)
            raise self.expert("fault", self.inputs(case)) or InputError(
                f"{shown} does not meet the constraints of {self.rules.name}: valid, on line "
                f"{self.rules.hooks['valid'].line}, refuses it"
            )

    def start(self, case: Case) -> Position:
        global_state, memos, caches = self.rules.global_state, self.rules.memos, self.rules.caches
        if self.rules.handles_exceptions:
            caches.clear_if_interrupted()
        if memos and memos.restore_for(self.parameters):
            caches.clear()
        state = self._first_state(case)
        if global_state and global_state.have_changed():
            caches.clear()
            if memos:  # They may hold some of what `start` has just left, so it runs once more.
                memos.restore()
                state = self._first_state(case)
                global_state.have_changed()
        return Position(state)

    def _first_state(self, case: Case) -> State:
        if self.rules.global_state:
            self._passes_valid(case)  # It may have been asked about another case since.
        inputs = self.inputs(self._played(case) if "answer" in self.rules.hooks else case)
        if "start" in self.rules.hooks:
            return self._returned("start", inputs, 1)
        state = inputs[0] if self.width == 1 else inputs
        if problem := self.misshapen(state):
            raise InputError(f"the input is {problem}")
        return state

    def require_fresh_moves(self, position: Position) -> None:
        """Raises RulesError if a decorator that remembers results hands out a generator that is spent."""
        fields = self.fields(position.state)
        for hook in (self.rules.hooks.get("moves"), self.rules.hooks.get("parts")):
            if hook and hook.function is not hook.definition and self.outcome(position) is None:
                first, second = (self.call(hook.name, fields, position.player) for _ in range(2))
                if first is second and isinstance(first, Iterator):
                    raise fault(hook, fields, "gave the same generator twice. Return a list, or remove its decorator.")

    def turn(self, position: Position) -> int | Iterator[Move]:
        """Returns the final value if play is over, and otherwise the legal moves: at least one, perhaps a pass."""
        final = self.outcome(position)
        if final is not None:
            return final
        moves = self.moves(position)
        first = next(moves, None)
        return self.stuck(position) if first is None else chain((first,), moves)

    def stuck(self, position: Position) -> int | Iterator[Move]:
        """Returns the final value, or a pass, for a player who has no move."""
        if self.rules.stuck != "pass":
            return self.stuck_value()
        other = Position(position.state, 3 - position.player)
        if self.outcome(other) is None and next(self.moves(other), None) is None:
            return self.value_when_both_pass(position.player)
        return iter((Move(position.state, name="pass"),))

    def stuck_value(self) -> int:
        return 0 if self.rules.scoring else OUTCOMES.get(self.rules.stuck, DRAW)

    def value_when_both_pass(self, player: int) -> int:
        """A scoring game is then over, and any other is endless."""
        return 0 if self.rules.scoring else self.endless_value(player)

    def endless_value(self, player: int) -> int:
        """Returns what endless play is worth. Who wins it in a scoring game has an infinite score."""
        if self.rules.endless == "draw":
            return DRAW
        value = WIN if self.rules.endless == f"P{player}" else LOSS
        return cast(int, value * math.inf) if self.rules.scoring else value

    def outcome(self, position: Position) -> int | None:
        if "outcome" not in self.rules.hooks:
            return None
        result = self.call("outcome", self.fields(position.state), position.player)
        return None if result is None else self.outcome_value(position.state, position.player, result)

    def outcome_value(self, state: State, player: int, result: Any) -> int:
        if self.rules.scoring:
            if hasattr(result, "__index__"):
                return operator.index(result)
            wanted = "None, or whole points for the player to move, as the game keeps a score"
        elif isinstance(result, str) and result in OUTCOMES:
            return OUTCOMES[result]
        elif result in ("P1", "P2") and self.rules.partisan:
            return WIN if result == f"P{player}" else LOSS
        else:
            wanted = 'None, "win", "loss" or "draw", for the player to move'
            if result in ("P1", "P2"):
                wanted += ". To name the winner, give it the argument `*, player`"
        hook = self.rules.hooks["outcome"]
        raise fault(hook, self.fields(state), f"returned {brief(result)}. It must return {wanted}.")

    def moves(self, position: Position) -> Iterator[Move]:
        """Yields what the `moves` hook offers, whatever `outcome` says."""
        hook, fields = self.rules.hooks["moves"], self.fields(position.state)
        for item, source in self._each(hook, fields, position.player):
            move = item if type(item) is Move else Move(item)
            problem = self.misshapen(move.state) or self._misgained(move)
            if problem:
                frame = getattr(source, "gi_frame", None)
                raise fault(hook, fields, f"yielded {problem}", frame and frame.f_lineno)
            yield move

    def parts(self, state: State) -> list[State]:
        if "parts" not in self.rules.hooks:
            return [state]
        hook, fields = self.rules.hooks["parts"], self.fields(state)
        parts = [part for part, _ in self._each(hook, fields, 1)]
        for part in parts:
            if problem := self.misshapen(part):
                raise fault(hook, fields, f"yielded {problem}")
        return parts

    def bounded(self, position: Position) -> Position:
        """Returns the position that search explores in place of this one, according to `bound`."""
        if "bound" not in self.rules.hooks:
            return position
        return Position(self._returned("bound", self.fields(position.state), position.player), position.player)

    def key(self, position: Position) -> Hashable:
        """Returns the key of a position in a transposition table, according to `canonical`."""
        if "canonical" not in self.rules.hooks:
            return position.state  # type: ignore[no-any-return]
        fields = self.fields(position.state)
        key: Hashable = self.call("canonical", fields, position.player)
        problem = "None. It must return a state." if key is None else _unhashable(key)
        if problem:
            raise fault(self.rules.hooks["canonical"], fields, f"returned {problem}")
        return key

    def answer(self, value: int) -> Answer:
        """Turns a value for P1 into the answer that is shown. For an infinite score, that is its winner."""
        if self.rules.scoring and self.rules.ask != "winner" and abs(value) != math.inf:
            return value
        return "P1" if value > 0 else "P2" if value < 0 else "draw"

    def claimed(self, result: Any) -> Answer | None:
        """The answer that a formula's result stands for, or None if it stands for none."""
        if self.rules.has_free_answers:
            return free_answer(result)
        if isinstance(result, str):
            words = ("P1", "P2", "draw") if self.rules.asks_winner else ("P1", "P2") if self.rules.scoring else ()
            return result if result in words else None
        if hasattr(result, "item"):
            result = result.item()
        if isinstance(result, float) and result.is_integer():
            result = int(result)
        if not isinstance(result, int):
            return None
        return ("P1" if result else "P2") if self.rules.asks_winner else int(result)

    def formula(self, case: Case) -> Answer:
        inputs = self.inputs(case, "formula")
        result = self.call("formula", inputs)
        answer = self.claimed(result)
        if answer is None:
            wanted = '"P1", "P2", "draw" or a truth value' if self.rules.asks_winner else "a whole score"
            wanted = FREE_ANSWERS if self.rules.has_free_answers else wanted
            raise fault(self.rules.hooks["formula"], inputs, f"returned {brief(result)}, not {wanted}.")
        return answer

    def misshapen(self, state: State) -> str | None:
        """Says what is wrong with a state, or returns None."""
        if problem := _unhashable(state):
            return problem
        if state is None:
            return "None, which is no state."
        if self.width > 1 and not (isinstance(state, tuple) and len(state) == self.width):
            return f"{brief(state)}, but a state is a tuple of {self.width}: ({', '.join(self.rules.fields)})."
        return None

    def _misgained(self, move: Move) -> str | None:
        if not hasattr(move.gain, "__index__"):
            return f"a gain of {brief(move.gain)}. Gains are whole numbers; a name goes in name=."
        if move.gain and not self.rules.scoring:
            return f"a gain of {move.gain}, but the game keeps no score. Add SCORING = True."
        move.gain = operator.index(move.gain)
        return None

    def _returned(self, name: str, arguments: tuple[Any, ...], player: int) -> State:
        state = self.call(name, arguments, player)
        if problem := self.misshapen(state):
            raise fault(self.rules.hooks[name], arguments, f"returned {problem}")
        return state

    def _each(self, hook: Hook, arguments: tuple[Any, ...], player: int) -> Iterator[tuple[Any, Any]]:
        source = self.call(hook.name, arguments, player)
        if source is None:
            raise fault(hook, arguments, "returned None. Yield the states, or return a list, [] for none.")
        if isinstance(source, str) or not hasattr(source, "__iter__"):
            raise fault(hook, arguments, f"returned {brief(source)}. Yield the states, or return a list.")
        try:
            for item in source:
                yield item, source
        except (Exception, SystemExit) as error:
            raise raised(hook, arguments, error) from None


def free_answer(result: Any) -> Answer | None:
    """Turns what an `answer` hook returned into an Answer, or into None if it is no answer."""
    if hasattr(result, "tolist"):
        result = result.tolist()
    if isinstance(result, tuple | list):
        parts = tuple(map(free_answer, result))
        words = tuple(part for part in parts if isinstance(part, str | int | float))
        return words if len(words) == len(parts) else None
    if isinstance(result, bool):
        return "P1" if result else "P2"
    if isinstance(result, float) and result.is_integer():
        return int(result)
    return result if isinstance(result, str | int | float) else None


def _unhashable(state: State) -> str | None:
    try:
        hash(state)
    except TypeError:
        return f"the {type(state).__name__} {brief(state)}. States must be hashable: use tuples."
    return None


@cache
def _expert_hook(function: Callable[..., Any]) -> Hook:
    return Hook.of(function.__name__, function)
