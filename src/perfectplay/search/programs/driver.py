"""The source of a search: the solvers that a game needs, with the functions that join them to its hooks."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from perfectplay.compiler.backends.names import Names
from perfectplay.compiler.syntax.effects import attributes_read_by, may_return_a_draw
from perfectplay.compiler.syntax.specialising import specialised
from perfectplay.compiler.syntax.standalone import WithoutAnnotations
from perfectplay.model.game import Game
from perfectplay.model.move import DRAW
from perfectplay.model.rules import OWN_POINTS, Rules
from perfectplay.search.programs import solvers
from perfectplay.search.programs.plan import Plan, Question

ENTRY = "solve_case"
"""The function that gives the answer, from the arguments that a program reads."""
_IMPORTS = {"deque": "collections", "heappop": "heapq", "heappush": "heapq", "SimpleNamespace": "types"}
_TIMED = {"distance", "best_move", "line"}


def may_iterate(rules: Rules) -> bool:
    """Whether value iteration could stand in for retrograde analysis, as it starts from draws and counts no moves."""
    return rules.endless == "draw" and not _is_timed(rules) and "parts" not in rules.hooks


def _is_timed(rules: Rules) -> bool:
    """Whether the answer depends on how long play lasts."""
    reads = attributes_read_by(rules.hooks["answer"]) if "answer" in rules.hooks else frozenset()
    return rules.ask == "length" or not reads.isdisjoint(_TIMED)


class Driver:
    """The source of a search. It calls the hooks by their names, and needs `Move`."""

    def __init__(self, question: Question, plan: Plan) -> None:
        self._question, self._rules, self._plan = question, question.rules, plan
        hooks = self._rules.hooks
        self.reads = attributes_read_by(hooks["answer"]) if "answer" in hooks else frozenset()
        self.is_a_sum = "parts" in hooks or plan.split_field is not None
        self._numbers = {name: number for number, name in enumerate(self._rules.arguments)}

    def statements(self) -> list[ast.stmt]:
        """Returns the imports and the functions that the entry needs, the callees first."""
        constants, definitions = _solvers()
        constants = constants | self._constants()
        written = ast.parse("\n".join(self._adapters())).body
        definitions = definitions | {one.name: one for one in written if isinstance(one, ast.FunctionDef)}
        needed: dict[str, ast.stmt] = {}
        seen: set[str] = set()

        def add(name: str) -> None:
            seen.add(name)
            is_written = definitions[name] in written  # It may name a parameter as a solver names a constant.
            function = definitions[name] if is_written else specialised(definitions[name], constants)
            for used in _free_names(function):
                if used in definitions and used not in seen:
                    add(used)
                elif used in _IMPORTS:
                    needed[used] = ast.ImportFrom(_IMPORTS[used], [ast.alias(used)], 0)
            needed[name] = function

        add(ENTRY)
        return sorted(needed.values(), key=lambda statement: isinstance(statement, ast.FunctionDef))

    def _constants(self) -> dict[str, Any]:
        rules = self._rules
        game = Game(rules, dict.fromkeys(rules.arguments))
        stuck = [game.value_when_both_pass(one) if rules.stuck == "pass" else game.stuck_value() for one in (1, 2)]
        asks_often = "answer" in rules.hooks or rules.ask in ("moves", "length", *OWN_POINTS)
        may_end_in_a_draw = "outcome" in rules.hooks and may_return_a_draw(rules.hooks["outcome"])
        return {
            "IS_PARTISAN": rules.partisan,
            "IS_SCORING": rules.scoring,
            "PASSES": rules.stuck == "pass",
            "MAY_DRAW": DRAW in stuck or may_end_in_a_draw or self._plan.iterates,
            "MAY_REPEAT": self._plan.iterates,
            "STUCK_FOR_FIRST": stuck[0],
            "STUCK_FOR_SECOND": stuck[1],
            "ENDLESS": {"draw": 0, "P1": 1, "P2": -1}[rules.endless],
            "KEEPS_RESULTS": self._question.shares_a_game or asks_often,
            "CHECKS_RULES": not self._question.is_exported,
            "SPLITS_ITEMS": self._plan.split_field is not None,
            "IS_A_SUM": self.is_a_sum,
            "HAS_CYCLES": self._plan.has_cycles and not self._plan.iterates,
            "MEASURES": _is_timed(rules) and not rules.scoring and not self.is_a_sum,
            "ASK": rules.ask,
            "READS": self.reads,
        }

    def _adapters(self) -> Iterator[str]:
        hooks, fields = self._rules.hooks, [f"state[{at}]" for at in range(len(self._rules.fields))]
        fields = fields if len(fields) > 1 else ["state"]
        yield f"def moves_of(game, state, player): return {self._on_state('moves')}"
        yield f"def outcome_of(game, state, player): return {self._on_state('outcome') if 'outcome' in hooks else None}"
        yield "def reduced(game, state, player):"
        yield from (f"    state = {self._on_state(name)}" for name in ("bound", "canonical") if name in hooks)
        in_order = (f"tuple(sorted({one}))" if at in self._plan.sorted_fields else one for at, one in enumerate(fields))
        yield f"    return {', '.join(in_order)}"
        parts = self._on_state("parts") if "parts" in hooks else "(state,)"
        if (split := self._plan.split_field) is not None:
            part = ", ".join("item" if at == split else field for at, field in enumerate(fields))
            parts = f"(({part}) for item in {fields[split]})"
            whole = ", ".join(f"({one},)" if at == split else one for at, one in enumerate(fields))
            yield f"def state_of(state): return {whole}"
        yield f"def parts_of(game, state, player): return {parts}"
        yield from self._packing(fields)
        yield from self._entry()

    def _packing(self, fields: list[str]) -> Iterator[str]:
        has_player, steady = (
            self._rules.partisan or self._rules.scoring,
            [fields[at] for at in self._plan.steady_fields],
        )
        packed = [one for one in fields if one not in steady]
        if has_player:
            packed.append("player")
        places = {one: f"position[{at}]" if packed[1:] else "position" for at, one in enumerate(packed)}
        state = ", ".join(places.get(one, one) for one in fields)
        yield f"def packed(state, player): return {', '.join(packed)}"
        yield f"def unpacked(position, state): return ({state}), {places.get('player', 1)}"
        yield f"def steady_part(state): return ({''.join(f'{one}, ' for one in steady)})"

    def _on_state(self, name: str) -> str:
        values = {one: f"game[{at}]" for at, one in enumerate(self._rules.playing_parameters)}
        return self._call(name, ["*state" if len(self._rules.fields) > 1 else "state"], values | {"player": "player"})

    def _call(self, name: str, first: list[str], values: Mapping[str, str]) -> str:
        named = [f"{keyword}={values[keyword]}" for keyword in self._rules.hooks[name].keywords if keyword in values]
        return f"{name}({', '.join([*first, *named])})"

    def _entry(self) -> Iterator[str]:
        rules, names = self._rules, Names(str, self._rules.arguments)
        solved, solve = names.of("solved", "solved"), names.of("solve", "solve")
        values = {name: names.of(number, f"argument{number}") for name, number in self._numbers.items()}
        yield f"def {solved}({', '.join(values.values())}):"
        if "answer" in rules.hooks:
            yield from (f"    {value} = as_tuples({value})" for value in values.values())
        if rules.global_state and "valid" in rules.hooks:
            yield f"    {self._on_inputs('valid', [], values)}"
        inputs = ", ".join(values[one.name] for one in rules.inputs)
        yield f"    state = {self._on_inputs('start', [], values) if 'start' in rules.hooks else inputs}"
        game = [*(values[name] for name in rules.playing_parameters), *(["object()"] if rules.global_state else [])]
        question = "solution" if "answer" in rules.hooks else self._question.wanted
        yield f"    return {question}(({''.join(f'{one}, ' for one in game)}), state)"
        yield f"def {ENTRY}({', '.join(values[name] for name in self._question.passed)}):"
        values |= {name: f"({value!r})" for name, value in self._question.held.items()}
        if "answer" not in rules.hooks:
            yield f"    return {solved}({', '.join(values.values())})"
            return
        yield f"    def {solve}({', '.join(f'{name}=None' for name in values)}):"
        passed = ", ".join(f"{value} if {name} is None else {name}" for name, value in values.items())
        yield f"        return {solved}({passed})"
        yield f"    return {self._on_inputs('answer', [solve], values)}"

    def _on_inputs(self, name: str, first: list[str], values: Mapping[str, str]) -> str:
        rules = self._rules
        inputs = [one.name for one in rules.inputs] if name == "start" else rules.inputs_of(rules.hooks[name])
        return self._call(name, [*first, *(values[one] for one in inputs)], {**values, "player": "1"})


def _free_names(function: ast.FunctionDef) -> list[str]:
    nodes = list(ast.walk(function))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return [node.id for node in nodes if isinstance(node, ast.Name) and node.id not in own]


@cache
def _solvers() -> tuple[dict[str, Any], dict[str, ast.FunctionDef]]:
    """Returns the constants and the functions of all the solvers, by name."""
    constants, definitions = dict[str, Any](), dict[str, ast.FunctionDef]()
    for path in sorted(Path(solvers.__file__).parent.glob("[!_]*.py")):
        module = import_module(f"{solvers.__name__}.{path.stem}")
        constants |= {name: value for name, value in vars(module).items() if name.isupper()}
        tree = WithoutAnnotations().visit(ast.parse(path.read_text()))
        definitions |= {one.name: one for one in tree.body if isinstance(one, ast.FunctionDef)}
    return constants, definitions
