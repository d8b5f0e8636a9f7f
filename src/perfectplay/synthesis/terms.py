"""The expressions, constants and letters of a game's own rules, which are the likeliest parts of its formula."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.source import definition_of, function_from
from perfectplay.compiler.types import BOOL, INTEGERS, Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.errors import LimitError
from perfectplay.model.expert import Array
from perfectplay.synthesis.columns import Feature
from perfectplay.synthesis.expr import INTEGER, TRUTH, TYPES, Expr, Op, apply, blank_variable, substituted, variable
from perfectplay.synthesis.grammar import DIVIDE, MODULO, ONE_IF, SUBTRACT
from perfectplay.synthesis.library import graphs, lists, numbers, rows, strings, totals
from perfectplay.testing.generators.cases import PLAYING_HOOKS, Cases

TERM_COST = 2
HOLES = tuple(map(blank_variable, ("first hole", "second hole")))
MOST_TRIED, MOST_TERMS = 40, 10
"""How many of the rules' expressions are translated, and how many are kept."""
TERM_SECONDS = 0.5
"""A term that takes longer on the samples would be too slow for a formula."""
LARGEST_IN_GRAMMAR = 10
MOST_CONSTANTS = 4
CONSTANT_COSTS = {MODULO: 2, SUBTRACT: 3, DIVIDE: 3}
MOST_LETTERS = 4
"""The most letters that are each tried. Among more, no single one is likely to matter."""
FIRST_LETTERS = "0aA"
"""The letters that stand for the digits, the small letters and the capitals of a large alphabet."""
_EXPRESSIONS = ast.BinOp | ast.Compare | ast.BoolOp | ast.Call
_PRINTED_NAMES = {"formula", "branch", "solve", "main"}.union(
    *map(dir, (graphs, lists, numbers, rows, strings, totals))
)
_FAILURES = (LimitError, ArithmeticError, LookupError, ValueError, TypeError, AssertionError)


class Term(NamedTuple):
    """An integer expression with up to two holes, which inputs or the elements of lists may fill."""

    expr: Expr
    holes: int
    cost: int = TERM_COST

    def features(
        self, fillers: Sequence[Expr], column: Callable[[Expr], Array], is_whole: bool = False
    ) -> list[Feature]:
        """Fills the holes in each way. A term without holes counts only for a whole input, and one that fails never."""
        ways = permutations(fillers, self.holes) if self.holes or is_whole else ()
        filled = [
            substituted(self.expr, {hole.name: one for hole, one in zip(HOLES, way, strict=False)}) for way in ways
        ]
        found: list[Feature] = []
        for expr in filled:
            with suppress(*_FAILURES):  # The rules never meant it for these values.
                found.append(Feature(expr, self.cost, Budget(seconds=TERM_SECONDS).run(partial(column, expr))))
        return found


def terms_of(cases: Cases) -> list[Term]:
    texts = dict.fromkeys(_with_holes(node, cases, scope) for scope, node in _expressions(cases))
    tried = islice(filter(None, texts), 0 if cases.rules.global_state or cases.rules.memos else MOST_TRIED)
    translated = (_term(f"term{number}", text, holes, cases) for number, (text, holes) in enumerate(tried, 1))
    return [*islice(filter(None, translated), MOST_TERMS), *terms_of_constants(cases.literals.numbers)]


def terms_of_constants(constants: Sequence[int]) -> list[Term]:
    """Returns terms for likely periods: most often one more than the longest move, or the sum of two moves."""
    large = sorted({abs(one) for one in constants if abs(one) > LARGEST_IN_GRAMMAR})[-MOST_CONSTANTS:]
    small = sorted({one for one in constants if 1 < one <= LARGEST_IN_GRAMMAR})[-MOST_CONSTANTS:]
    sums = [a + b + by for a, b in combinations([*small, *large], 2) for by in (0, -1) if b in large]
    periods = dict.fromkeys([*(one + by for by in (1, 0, -1, 2) for one in large), *sums])
    return [Term(apply(op, HOLES[0], one), 1, cost) for op, cost in CONSTANT_COSTS.items() for one in periods]


def letters_of(cases: Cases) -> list[str]:
    """Returns the letters that are worth counting, and then the sets of letters that the rules spell out."""
    alphabet = [letter for letter in cases.letters if letter.isascii() and letter.isprintable()]
    texts = [text for text in cases.literals.texts if set() < set(text) < set(alphabet)]
    if len(alphabet) > MOST_LETTERS:
        notable = [letter for letter in alphabet if not letter.isalnum() or letter in FIRST_LETTERS]
        alphabet = list(dict.fromkeys([*(text for text in texts if len(text) == 1), *notable]))[:MOST_LETTERS]
    return alphabet + [text for text in texts if 1 < len(text) == len(set(text))][:MOST_LETTERS]


def quoting(text: str, function: Callable[..., Any], takes: str, gives: str) -> Op:
    """Makes the operation for a function that returns an expression of the user's, which is also its phrase."""
    names = "|".join(function.__code__.co_varnames[: len(takes)])
    phrase = re.sub(rf"(?<![\w.'\"])({names})\b(?!['\"])", r"{\1}", " ".join(text.split()))
    function.__doc__ = f"({phrase}) is true" if gives == TRUTH else f"({phrase})"
    return Op(f"{takes}>{gives}", None, function)


def _expressions(cases: Cases) -> Iterator[tuple[dict[str, Any], ast.expr]]:
    """Yields the expressions of the hooks that play and of their helpers, with the names of their module."""
    functions = [hook.definition for name, hook in cases.rules.hooks.items() if name in PLAYING_HOOKS]
    for function in functions:
        definition, scope = definition_of(function), getattr(function, "__globals__", {})
        for node in ast.walk(definition) if definition else ():
            if isinstance(node, _EXPRESSIONS):
                yield scope, node
            helper = scope.get(node.id) if isinstance(node, ast.Name) else None
            if getattr(helper, "__globals__", None) is scope and helper not in functions:
                functions.append(helper)  # type: ignore[arg-type]


def _with_holes(node: ast.expr, cases: Cases, scope: dict[str, Any]) -> tuple[str, tuple[str, ...]] | None:
    """Returns an expression's text and its holes' names. Each local name and each item of a list becomes a hole."""
    parts = list(ast.walk(node))
    bound = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    known = {*bound, *cases.rules.arguments, *scope, *vars(builtins), "player"}
    holes: dict[str, str] = {}
    spare = [name for name in ("x", "y", "z", "u", "v", "w", "x_", "y_") if name not in known]

    class Holes(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            is_item = isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice) and not bound
            if is_item or (isinstance(node, ast.Name) and node.id not in known):
                return ast.Name(holes.setdefault(ast.unparse(node), spare[len(holes) % len(spare)]))
            return self.generic_visit(node)

    changed = Holes().visit(deepcopy(node))
    operations = sum(isinstance(part, _EXPRESSIONS) for part in ast.walk(changed))
    calls_a_helper = isinstance(node, ast.Call) and ast.unparse(node.func) in scope
    if len(holes) > len(HOLES) or (operations < 2 and not calls_a_helper) or any(map(_may_explode, parts)):
        return None
    return ast.unparse(changed), tuple(holes.values())


def _may_explode(node: ast.AST) -> bool:
    """Whether a power or a shift could take for ever on a large input, where no clock can stop it."""
    is_power = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow | ast.LShift)
    return is_power and not isinstance(node.right, ast.Constant)  # type: ignore[attr-defined]


def _term(name: str, text: str, holes: Sequence[str], cases: Cases) -> Term | None:
    used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    inputs = [one for one in cases.free if one.name in used]
    takes = INTEGER * len(holes) + "".join(str(one.shape.grammar_type) for one in inputs)
    if not takes or (holes and set(takes) != {INTEGER}) or not set(takes) <= TYPES.keys():
        return None
    source = f"def {name}({', '.join([*holes, *(one.name for one in inputs)])}): return {text}"
    scope = cases.rules.hooks["moves"].scope | cases.held | {"player": 1}
    function = function_from(source, name, "the rules", scope)
    try:
        translated = translate_function(function, *(TYPES[letter] for letter in takes)).functions
    except Untranslatable:
        return None
    gives = translated[0].result.type
    if gives not in INTEGERS or any(one.is_recursive or one.is_cached for one in translated):
        return None
    imports, definitions = quoted([function])  # The formula's Python quotes it, with all that it uses.
    if not _PRINTED_NAMES.union(cases.rules.arguments.keys() - cases.held).isdisjoint(definitions):
        return None
    if any(line.split()[1] not in sys.stdlib_module_names for line in imports):
        return None
    op = quoting(text, function, takes, TRUTH if gives == BOOL else INTEGER)
    expr = apply(op, *HOLES[: len(holes)], *(variable(one.name) for one in inputs))
    return Term(apply(ONE_IF, expr) if gives == BOOL else expr, len(holes))
