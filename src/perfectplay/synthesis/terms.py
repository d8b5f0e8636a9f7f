"""The expressions, constants and letters of a game's own rules, which are the likeliest parts of its formula."""

import ast
import builtins
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import combinations, islice, permutations, product
from typing import Any, NamedTuple

from perfectplay.compiler.frontend.translator import translate_function
from perfectplay.compiler.syntax.quoting import quoted
from perfectplay.compiler.syntax.source import definition_of, function_from
from perfectplay.compiler.types import BOOL, INT, INTEGERS, Untranslatable
from perfectplay.model.budget import Budget
from perfectplay.model.expert import Array
from perfectplay.synthesis.columns import Feature
from perfectplay.synthesis.expr import INTEGER, TRUTH, Expr, Op, apply, blank_variable, substituted, variable
from perfectplay.synthesis.grammar import DIVIDE, MODULO, ONE_IF, SUBTRACT
from perfectplay.synthesis.library import graphs, lists, numbers, rows, strings, totals
from perfectplay.testing.generators.cases import PLAYING_HOOKS, Cases

TERM_COST = 2
HOLES = tuple(map(blank_variable, ("first hole", "second hole")))
MOST_TRIED, MOST_TERMS = 40, 10
"""How many of the rules' expressions are translated, and how many are kept."""
MOST_PARAMETERS = 4
TRIED_NUMBERS = (*range(10), *(3**power for power in range(3, 38)), 999_983, 999_999_937, 10**18 - 11, 10**18)
"""The numbers that a term is tried on. Primes are among them, as they take a search for divisors the longest."""
CALL_SECONDS, TERM_SECONDS = 0.002, 0.2
"""The most time for a term on one of those numbers, and on all."""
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


class Term(NamedTuple):
    """An integer expression with up to two holes, which inputs or the elements of lists may fill."""

    expr: Expr
    holes: int
    cost: int = TERM_COST

    def features(
        self, fillers: Sequence[Expr], column: Callable[[Expr], Array], is_whole: bool = False
    ) -> list[Feature]:
        """Fills the holes in each way. A term without holes counts only for a whole input."""
        ways = permutations(fillers, self.holes) if self.holes or is_whole else ()
        names = [hole.name for hole in HOLES]
        filled = (substituted(self.expr, dict(zip(names, way, strict=False))) for way in ways)
        return [Feature(expr, self.cost, column(expr)) for expr in filled]


def terms_of(cases: Cases) -> list[Term]:
    expressions = ((scope, node) for scope, node in _nodes(cases) if isinstance(node, _EXPRESSIONS))
    texts = dict.fromkeys(_with_holes(node, cases, scope) for scope, node in expressions)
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
    spelt = dict.fromkeys([*cases.literals.texts, *(_letters_in(node, scope) for scope, node in _nodes(cases))])
    texts = [text for text in spelt if set() < set(text) < set(alphabet)]
    if len(alphabet) > MOST_LETTERS:
        notable = [letter for letter in alphabet if not letter.isalnum() or letter in FIRST_LETTERS]
        alphabet = list(dict.fromkeys([*(text for text in texts if len(text) == 1), *notable]))[:MOST_LETTERS]
    return alphabet + [text for text in texts if 1 < len(text) == len(set(text))][:MOST_LETTERS]


def _letters_in(node: ast.AST, scope: dict[str, Any]) -> str:
    """Returns the letters of a string, or of a collection of single letters, that a node spells out or names."""
    value = scope.get(node.id) if isinstance(node, ast.Name) else None
    if isinstance(node, ast.Constant | ast.Set | ast.Tuple | ast.List):
        with suppress(ValueError, TypeError):
            value = ast.literal_eval(node)
    if isinstance(value, set | frozenset | tuple | list) and all(
        isinstance(one, str) and len(one) == 1 for one in value
    ):
        return "".join(sorted(value))
    return value if isinstance(value, str) else ""


def quoting(text: str, function: Callable[..., Any], takes: str, gives: str) -> Op:
    """Makes the operation for a function that returns an expression of the user's, which is also its phrase."""
    names = "|".join(function.__code__.co_varnames[: len(takes)])
    phrase = re.sub(rf"(?<![\w.'\"])({names})\b(?!['\"])", r"{\1}", " ".join(text.split()))
    phrase = phrase if re.fullmatch(r"\w+\([^()]*\)", phrase) else f"({phrase})"
    function.__doc__ = f"{phrase} is true" if gives == TRUTH else phrase
    return Op(f"{takes}>{gives}", None, function)


def _nodes(cases: Cases) -> Iterator[tuple[dict[str, Any], ast.AST]]:
    """Yields the syntax of the hooks that play and of their helpers, with the names of their module."""
    functions = [hook.definition for name, hook in cases.rules.hooks.items() if name in PLAYING_HOOKS]
    for function in functions:
        definition, scope = definition_of(function), getattr(function, "__globals__", {})
        for node in ast.walk(definition) if definition else ():
            yield scope, node
            helper = scope.get(node.id) if isinstance(node, ast.Name) else None
            if getattr(helper, "__globals__", None) is scope and helper not in functions:
                functions.append(helper)  # type: ignore[arg-type]


def _with_holes(node: ast.expr, cases: Cases, scope: dict[str, Any]) -> tuple[str, tuple[str, ...]] | None:
    """Returns an expression's text and its holes' names. Each local name and each item of a list becomes a hole."""
    bound = {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    constants = {name: value for name, value in (cases.held | {"player": 1}).items() if name not in bound}
    known = {*bound, *cases.rules.arguments, *scope, *vars(builtins)}
    holes: dict[str, str] = {}
    spare = [name for name in ("x", "y", "z", "u", "v", "w", "x_", "y_") if name not in known]

    class Holes(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if isinstance(node, ast.Name) and node.id in constants:
                return ast.parse(repr(constants[node.id]), mode="eval").body
            is_item = isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice) and not bound
            if is_item or (isinstance(node, ast.Name) and node.id not in known):
                return ast.Name(holes.setdefault(ast.unparse(node), spare[len(holes) % len(spare)]))
            return self.generic_visit(node)

    changed = Holes().visit(deepcopy(node))
    operations = sum(isinstance(part, _EXPRESSIONS) for part in ast.walk(changed))
    calls_a_helper = isinstance(node, ast.Call) and ast.unparse(node.func) in scope
    if len(holes) > len(HOLES) or (operations < 2 and not calls_a_helper):
        return None
    return ast.unparse(changed), tuple(holes.values())


def _term(name: str, text: str, holes: Sequence[str], cases: Cases) -> Term | None:
    used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    inputs = [one for one in cases.free if one.name in used]
    parameters = [*holes, *(one.name for one in inputs)]
    if not 0 < len(parameters) <= MOST_PARAMETERS or any(one.shape.grammar_type != INTEGER for one in inputs):
        return None
    source = f"def {name}({', '.join(parameters)}): return {text}"
    function = function_from(source, name, "the rules", cases.rules.hooks["moves"].scope)
    try:
        translated = translate_function(function, *[INT] * len(parameters)).functions
    except Untranslatable:
        return None
    gives = translated[0].result.type
    if gives not in INTEGERS or any(one.is_recursive or one.is_cached for one in translated):
        return None
    if not _works_as_printed(function, len(parameters), cases):
        return None
    op = quoting(text, function, INTEGER * len(parameters), TRUTH if gives == BOOL else INTEGER)
    total = replace(op, definition=partial(_or_zero, function), builder=op.build)
    expr = apply(total, *HOLES[: len(holes)], *(variable(one.name) for one in inputs))
    return Term(apply(ONE_IF, expr) if gives == BOOL else expr, len(holes))


def _works_as_printed(function: Callable[..., Any], arity: int, cases: Cases) -> bool:
    """Whether the code that a formula would print runs, and at once, on numbers from all over the inputs' range.

    The rules may call a helper only on some of those. The numbers rise slowly, as no clock can stop a huge power.
    """
    spans = [domain.numbers for domain in cases.space.loosest.values()]
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    tried = sorted({max(low, min(sign * number, high)) for number in TRIED_NUMBERS for sign in (1, -1)}, key=abs)

    def run(scope: dict[str, Any]) -> bool:
        for number in tried:
            began = time.thread_time()
            for arguments in product({number, tried[0]}, repeat=arity):
                scope[function.__name__](*arguments)
            if time.thread_time() - began > CALL_SECONDS:
                return False
        return True

    with suppress(Exception):
        imports, definitions = quoted([function])
        is_standard = all(line.split()[1] in sys.stdlib_module_names for line in imports)
        if is_standard and _PRINTED_NAMES.union(cases.rules.arguments).isdisjoint(definitions):
            scope: dict[str, Any] = {}
            exec("\n".join([*imports, *definitions.values()]), scope)
            return Budget(seconds=TERM_SECONDS).run(partial(run, scope))
    return False


def _or_zero(function: Callable[..., int], *arguments: int) -> int:
    """Calls a term for the fit. Where it fails, so does a formula that uses it, and the tests then refuse that."""
    try:
        return function(*arguments)
    except Exception:
        return 0
