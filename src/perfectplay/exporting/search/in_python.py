"""A search in Python: the rules as they were written, and one of `solvers`."""

import re
from collections.abc import Iterator

from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.names import Names, python_spelling
from perfectplay.compiler.frontend.rules import SEARCH_HOOKS
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.standalone import has_recursion, names_in, standalone_source
from perfectplay.exporting.problem import Problem
from perfectplay.exporting.reading import OWN_NAMES, PythonMain
from perfectplay.exporting.search import solvers
from perfectplay.exporting.search.plan import Plan
from perfectplay.exporting.submission import python_file
from perfectplay.model.game import OUTCOMES, Game

MOVE = """class Move:
    def __init__(self, state, gain=0, name=None, again=False):
        self.state, self.gain, self.again = state, gain, again"""
_INNER_NAMES = """
    position state player final value move after at steps turn key_of parts_of part value_of root known solved
"""
"""The local names of the functions that are written here."""


def python_search(problem: Problem, plan: Plan) -> str | None:
    """Writes a search in Python, or returns None if the rules need more than the standard library."""
    hooks = [hook for name, hook in problem.rules.hooks.items() if name in ("start", "answer", *SEARCH_HOOKS)]
    if problem.rules.global_state and "valid" in problem.rules.hooks:
        hooks.append(problem.rules.hooks["valid"])
    found = [hook for hook in hooks if hook.name == "parts" and plan.has_hidden_parts]  # It has a source of its own.
    sources = [
        standalone_source(*(hook for hook in hooks if hook not in found), has_move=True),
        *map(standalone_source, found),
    ]
    if None in sources:
        return None
    source = "\n\n\n".join(filter(None, sources))
    names = Names(python_spelling, [*OWN_NAMES, *names_in(source), *vars(solvers)])
    searched, solve, tables = (names.of(name, name) for name in ("searched", "solve", "tables"))
    writer = _SolveWriter(problem, plan, names)
    search = writer.searched(searched, tables)
    used = [value for name, value in vars(solvers).items() if f"{name}(" in search and name.islower()]
    definitions = quoted([*used, solvers.spelt]).definitions
    spelling = {name: names.of(("solver", name), name) for name in definitions.keys() & names_in(source)}

    def apart_from_the_users(text: str) -> str:
        return re.sub(r"\w+", lambda word: spelling.get(word[0], word[0]), text)

    functions = list(map(apart_from_the_users, [*definitions.values(), f"{tables} = {{}}", search]))
    functions.append(writer.solve(solve, searched, apart_from_the_users("spelt")))
    main = PythonMain(problem, names.inner(), solve).blocks(recurses=has_recursion(source))
    imports = ["from types import SimpleNamespace"] if "answer" in problem.rules.hooks else []
    return python_file(imports, [MOVE, source, *functions, *main])


class _SolveWriter:
    def __init__(self, problem: Problem, plan: Plan, names: Names) -> None:
        self._problem, self._rules, self._plan = problem, problem.rules, plan
        self._game = Game(self._rules, dict.fromkeys(self._rules.arguments))
        inner = Names(python_spelling, [*names.taken, *_INNER_NAMES.split()])
        self._values = {name: inner.of(name, name) for name in self._rules.arguments}

    def searched(self, name: str, tables: str) -> str:
        """Writes the function that gives the game's own answer from all its arguments."""
        lines = [*self._turn(), "", *self._key(), "", *self._table(tables), "", *self._answer()]
        return "\n".join([f"def {name}({', '.join(self._values.values())}):", *indented(lines)])

    def solve(self, name: str, searched: str, spelt_by: str) -> str:
        """Writes the function that gives the judge's line from the arguments that are read."""
        problem, rules, values = self._problem, self._rules, self._values
        lines = [f"{values[one]} = {value!r}" for one, value in problem.held.items()]
        if "answer" in rules.hooks:
            defaults = ", ".join(f"{spelt}={spelt}" for spelt in values.values())
            lines.append(f"def solved({defaults}):")
            lines += [f"    return SimpleNamespace(answer={searched}({', '.join(values.values())}))", ""]
            inputs = ", ".join(["solved", *(values[one.name] for one in rules.inputs)])
            lines.append(f"value = {self._call('answer', inputs)}")
        else:
            lines.append(f"value = {searched}({', '.join(values.values())})")
        lines.append(f"return {spelt_by}(value, {problem.output_format.for_winners!a})")
        head = f"def {name}({', '.join(values[one.name] for one in problem.arguments)}):"
        return "\n".join([head, *indented(lines)])

    def _call(self, name: str, first: str | None = None, player: str = "player") -> str:
        if first is None:
            first = "*state" if len(self._rules.fields) > 1 else "state"
        values = self._values | {"player": player}
        named = [f"{keyword}={values[keyword]}" for keyword in self._rules.hooks[name].keywords if keyword in values]
        return f"{name}({', '.join(filter(None, [first, *named]))})"

    def _position(self, state: str, player: str) -> str:
        if "bound" not in self._rules.hooks:
            return f"({state}, {player})"
        return f"({self._call('bound', ('*' if len(self._rules.fields) > 1 else '') + state, player)}, {player})"

    def _turn(self) -> Iterator[str]:
        rules = self._rules
        yield "def steps(state, player):"
        yield f"    for move in {self._call('moves')}:"
        yield "        move = move if isinstance(move, Move) else Move(move)"
        yield "        after = player if move.again else 3 - player"
        yield f"        yield move.gain, move.again, {self._position('move.state', 'after')}"
        yield ""
        yield "def turn(position):"
        yield "    state, player = position"
        if "outcome" in rules.hooks:
            values = repr(OUTCOMES)
            if rules.partisan:
                values = f"{values[:-1]}, 'P1': 3 - 2 * player, 'P2': 2 * player - 3}}"
            yield f"    final = {self._call('outcome')}"
            yield "    if final is not None:"
            yield f"        return {'int(final)' if rules.scoring else f'{values}[final]'}"
        yield "    if next(steps(state, player), None):"
        yield "        return steps(state, player)"
        if rules.stuck != "pass":
            yield f"    return {self._game.stuck_value()}"
            return
        can_go_on = "next(steps(state, 3 - player), None)"
        if "outcome" in rules.hooks:
            can_go_on = f"{self._call('outcome', player='3 - player')} is not None or {can_go_on}"
        yield f"    if {can_go_on}:"
        yield f"        return [(0, False, {self._position('state', '3 - player')})]"
        yield f"    return {self._game.endless_value(1)} if player == 1 else {self._game.endless_value(2)}"

    def _key(self) -> Iterator[str]:
        key = self._call("canonical") if "canonical" in self._rules.hooks else "state"
        if self._plan.sorted_fields:
            fields = [f"state[{at}]" for at in range(len(self._rules.fields))] if self._rules.fields[1:] else ["state"]
            for at in self._plan.sorted_fields:
                fields[at] = f"tuple(sorted({fields[at]}))"
            key = ", ".join(fields)
        yield "def key_of(position):"
        yield "    state, player = position"
        yield f"    return {key}{', player' if self._rules.partisan else ''}"

    def _table(self, tables: str) -> Iterator[str]:
        rules = self._rules
        if rules.global_state and "valid" in rules.hooks:
            yield self._call("valid", ", ".join(self._values[one.name] for one in rules.inputs))
        if rules.global_state or self._plan.algorithm == "graph":
            yield "known = {}"
            return
        parameters = "".join(f"{self._values[one.name]}, " for one in rules.parameters).strip()
        yield f"if ({parameters}) not in {tables}:  # The table is kept for as long as the game stays the same."
        yield f"    {tables}.clear()"
        yield f"known = {tables}.setdefault(({parameters}), {{}})"

    def _start(self, changed: dict[str, str]) -> str:
        inputs = ", ".join((self._values | changed)[one.name] for one in self._rules.inputs)
        return self._call("start", inputs, "1") if "start" in self._rules.hooks else f"({inputs})"

    def _by_grundy(self) -> Iterator[str]:
        rules, plan = self._rules, self._plan
        yield "def parts_of(state):"
        if "outcome" in rules.hooks:
            yield f"    if {self._call('outcome', player='1')} is not None:"
            yield "        return []"
        parts = self._call("parts", player="1") if "parts" in rules.hooks else "[state]"
        yield f"    return [{self._position('part', '1')} for part in {parts}]"
        yield ""
        lone = {name: f"{self._values[name]}[at : at + 1]" for name in plan.items} | dict.fromkeys(plan.lengths, "1")
        value = f"search_grundy({self._start(lone)}, turn, key_of, known, parts_of)"
        if plan.items:
            value = f"xor_of_all({value} for at in range(len({self._values[plan.items[0]]})))"
        yield f'return "P1" if {value} else "P2"'

    def _answer(self) -> Iterator[str]:
        kind = self._plan.algorithm
        if kind == "grundy":
            yield from self._by_grundy()
            return
        ceiling = {"winner": "1", "distance": "FAR"}.get(kind, 'float("inf")')
        yield "def value_of(position):"
        if kind == "graph":
            yield f"    return search_backwards(position, turn, key_of, {self._game.endless_value(1)})"
        else:
            yield f"    return search_depth_first(position, turn, key_of, known, {ceiling})"
        yield ""
        yield f"state = {self._start({})}"
        yield f"root = {self._position('state', '1')}"
        points = "points_in_best_game(root, turn, value_of)"
        yield from {
            "winner": ["value = value_of(root)", 'return "P1" if value > 0 else "P2" if value < 0 else "draw"'],
            "score": ["return value_of(root)"],
            "moves": ["return count_winning_moves(root, turn, value_of)"],
            "length": ["value = value_of(root)", 'return FAR - abs(value) if value else "draw"'],
            "first": [f"return {points}[0]"],
            "second": [f"return {points}[1]"],
            "both": [f"return tuple({points})"],
        }[self._rules.without("answer").question]
