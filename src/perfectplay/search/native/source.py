"""The C++ file for one game and one method."""

from collections.abc import Iterator
from pathlib import Path

from perfectplay.compiler.backends.lines import indented
from perfectplay.compiler.backends.native.cpp import RUNTIME, CppProgram
from perfectplay.compiler.typed_rules import TypedRules
from perfectplay.model.game import Game
from perfectplay.search.algorithm import Algorithm

CORE = Path(__file__).with_name("core")
INCLUDED = (RUNTIME, CORE)
METHODS: dict[Algorithm, tuple[str, str]] = {
    "winner": ("depth_first", "DepthFirst<Rules, Winner>"),
    "distance": ("depth_first", "DepthFirst<Rules, Distance>"),
    "score": ("depth_first", "DepthFirst<Rules, Score>"),
    "grundy": ("grundy", "Grundy<Rules>"),
    "graph": ("graph", "Graph<Rules>"),
}


def search_source(game: Game, typed: TypedRules, algorithm: Algorithm) -> str:
    """Writes the C++ of a search, which is the same for any values of the game's parameters."""
    program = program_of(typed)
    header, method = METHODS[algorithm]
    rules = _rules_struct(game, typed, program)
    lines = [f'#include "{header}.hpp"', "", "namespace pp {", "", program.text, *rules, ""]
    return "\n".join([*lines, f"using Chosen = {method};", "", "}", "", '#include "requests.hpp"', ""])


def program_of(typed: TypedRules) -> CppProgram:
    return CppProgram(typed.program, [typed.hooks[name] for name in ("moves", "parts") if name in typed.hooks])


def _rules_struct(game: Game, typed: TypedRules, program: CppProgram) -> list[str]:
    """Writes the struct through which the algorithms in `core` call a game's rules."""
    return ["struct Rules {", *indented(_members(game, typed, program)), "};"]


def _members(game: Game, typed: TypedRules, program: CppProgram) -> Iterator[str]:
    rules = game.rules
    yield f"using State = {program.type_name(typed.state)};"
    truths = {
        "is_scoring": rules.scoring,
        "is_partisan": rules.partisan,
        "passes": rules.stuck == "pass",
        "has_parts": "parts" in typed.hooks,
        "follows_set_order": typed.program.follows_set_order,
        "reduces": "bound" in typed.hooks or "canonical" in typed.hooks,
    }
    for name, holds in truths.items():
        yield f"static constexpr bool {name} = {'true' if holds else 'false'};"
    yield f"static constexpr Int stuck_value = {game.stuck_value()}, endless_value = {game.value_when_both_pass(1)};"
    results = {"outcome": "Maybe<Int>{}", "bound": "state", "canonical": "state"}
    hooks = {name: hook for name, hook in typed.hooks.items() if name != "start"}
    results |= {name: f"{program.name(hook)}(state, player)" for name, hook in hooks.items()}
    for name, result in results.items():
        yield f"static ALWAYS_INLINE auto {name}(const State& state, Int player) {{ return {result}; }}"
