"""A game's rules as one self-contained file for Numba. Equal text means equal rules, so it is safe to cache.

The file defines _moves, and where the game has them _outcome and _pass. Each takes (given, out, room), where `given`
is the player, the fields, the parameters, and the rest of the sieve that `rows.emit` describes. _moves and _pass write
a `Row` for each move into `out`, and return their tally. _outcome returns 0 and the final value, or GOES_ON.
"""

import ast
import builtins
import inspect
import math
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from perfectplay.ir.source import source_of
from perfectplay.model.errors import RulesError
from perfectplay.model.faults import place
from perfectplay.model.hook import Hook, signature_of
from perfectplay.model.move import Move
from perfectplay.model.rules import Rules
from perfectplay.model.wording import brief
from perfectplay.search.compiled.rewrite import Rewriter, Uncompilable, statements

ENDED, WON, FULL, FAULT = -1, -2, -3, -4
ENTRIES = ("_outcome", "_moves", "_pass")
_MATH = {"isqrt": "_rt.isqrt", "gcd": "math.gcd", "sqrt": "math.sqrt", "floor": "_rt.floor", "ceil": "_rt.ceil"}
_HEAD = (
    "import math\nimport numba\nimport numpy\nfrom perfectplay.search.compiled import rows as _rows, runtime as _rt\n"
)
_BARE = "no_cpython_wrapper=True, no_cfunc_wrapper=True"
_HELPER, _ENTRY = f"@numba.njit({_BARE})", f"@numba.njit(_rows.ENTRY, cache=_CACHE, {_BARE})"


class Row(NamedTuple):
    """A move's words: the fields, the key's if it differs, the gain and the turn if moves have any, and a spare."""

    width: int
    key_at: int
    gain_at: int
    """0 if there is none."""
    stride: int


class Translation(NamedTuple):
    source: str
    row: Row
    places: dict[int, str]
    """The user's file and line for lines of the source."""


def translate(rules: Rules) -> Translation:
    if hook := rules.hooks.get("parts"):
        raise refusal(place(hook.file, hook.line), "parts cannot be compiled. It is usually the faster of the two")
    # Whether rows need gains shows only once the rules have been read.
    translator = _Translator(rules, rules.scoring)
    translation = translator.translation()
    return _Translator(rules, True).translation() if translator.uses_move and not rules.scoring else translation


def refusal(where: str, why: str) -> RulesError:
    return RulesError(f"{where}: {why}; or leave out --compile.")


class _Translator:
    def __init__(self, rules: Rules, gains: bool) -> None:
        self.rules, self.uses_move = rules, False
        width = len(rules.fields)
        key_at = width * ("canonical" in rules.hooks)
        self.row = Row(width, key_at, (key_at + width) * gains, key_at + width + 2 * gains + 1)
        self._names: dict[int, str] = {}
        self._held: list[object] = []  # Keeps the ids in _names from being reused.
        self._blocks: list[tuple[str, list[ast.stmt]]] = []

    def translation(self) -> Translation:
        for name in ("bound", "canonical", "outcome", "moves"):
            if name in self.rules.hooks:
                self._function(self.rules.hooks[name].function, f"_{name}", self.rules.hooks[name])
        source, places = _HEAD, {}
        for file, block in self._blocks:
            text = ast.unparse(ast.fix_missing_locations(ast.Module(block, []))) + "\n"
            for written, original in zip(ast.walk(ast.parse(text)), ast.walk(ast.Module(block, [])), strict=False):
                if isinstance(written, ast.stmt) and isinstance(original, ast.stmt):
                    places[source.count("\n") + written.lineno] = place(file, original.lineno)
            source += text
        if self.rules.stuck == "pass":
            source += self._pass()
        return Translation(source, self.row, places)

    def _emit(self) -> str:
        """The source that hands over one move, and updates _tally."""
        row, hooks = self.row, self.rules.hooks
        fields, keys = (", ".join(f"_{letter}{at}" for at in range(row.width)) for letter in "fk")
        lines = [f"{fields} = _STATE", *["_again = _AGAIN != 0"] * bool(row.gain_at)]
        mover = "_player if _again else 3 - _player" if row.gain_at else "3 - _player"
        if "bound" in hooks:
            lines.append(f"{fields} = _bound({fields}, {mover}, _given)")
        if row.key_at:
            lines.append(f"{keys} = _canonical({fields}, {mover}, _given)")
        sides = "_player - 1, 2 - _player" if self.rules.partisan else "0, 0"
        parts = sides, f"{fields},", f"{keys}," * bool(row.key_at), "_GAIN, _again" * bool(row.gain_at)
        lines.append(f"_tally = _rows.emit(_out, _sieve, _tally, {', '.join(f'({part})' for part in parts)})")
        return "\n".join(lines)

    def _before_emitting(self) -> list[str]:
        first = 1 + self.row.width + len(self.rules.parameters)
        sieve = ", ".join(f"_given[{first + at}]" for at in range(1 + 2 * self.row.width))
        return [f"_sieve = _room, {sieve}", "_tally = 0, 0", "_player = _given[0]"]

    def _pass(self) -> str:
        state = ", ".join(f"_given[{1 + at}]" for at in range(self.row.width))
        emit = self._emit().replace("_STATE", state).replace("_GAIN", "0").replace("_AGAIN", "0")
        lines = [*self._before_emitting(), *emit.split("\n"), "return _tally"]
        return f"{_ENTRY}\ndef _pass(_given, _out, _room):\n" + "".join(f"    {line}\n" for line in lines)

    def _function(self, function: Callable[..., Any], name: str, hook: Hook | None = None) -> None:
        function = inspect.unwrap(function)
        file, node = _definition(function)
        closure = dict(
            zip(function.__code__.co_freevars, (c.cell_contents for c in function.__closure__ or ()), strict=True)
        )
        scope = function.__globals__ | closure
        emit = f"{self._emit()}\nif _tally[0] < 0: return _tally" if name == "_moves" else ""
        rewriter = Rewriter(
            hook.name if hook else "helper", lambda n, line: self._outside(scope, n, line), self.rules.scoring, emit
        )
        try:
            positional = [argument.arg for argument in node.args.posonlyargs + node.args.args]
            taken = signature_of(function).parameters
            defaults = {
                n: self._value(p.default, n, node.lineno)
                for n, p in taken.items()
                if p.default is not p.empty and not (hook and n in hook.keywords)
            }
            if hook:
                fields, player = positional[: self.row.width], "_given[0]" if name in ENTRIES else "_player"
                given = {a.name: f"_given[{at}]" for at, a in enumerate(self.rules.parameters, 1 + len(fields))}
                setup = [f"{n} = {player if n == 'player' else given[n]}" for n in hook.keywords]
                setup += [f"{n} = {defaults[n]}" for n in positional[len(fields) :]]
                if name in ENTRIES:
                    signature = "_given, _out, _room"
                    setup += [f"{field} = _given[{at}]" for at, field in enumerate(fields, 1)]
                    setup += self._before_emitting() * bool(emit)
                else:
                    signature = ", ".join([*fields, "_player", "_given"])
            else:
                signature, setup = ", ".join(f"{n}={defaults[n]}" if n in defaults else n for n in taken), []
            body = rewriter.body(node)
        except Uncompilable as error:
            raise refusal(place(file, error.line), str(error)) from None
        block = statements(f"{_ENTRY if name in ENTRIES else _HELPER}\ndef {name}({signature}): pass", node)
        assert isinstance(block[0], ast.FunctionDef)
        block[0].body = statements("\n".join(setup), node) + body
        self._blocks.append((file, block))

    def _outside(self, scope: dict[str, Any], name: str, line: int) -> str | None:
        head, _, attribute = name.partition(".")
        if head not in scope:
            if attribute or not hasattr(builtins, head):
                raise Uncompilable(line, f"{name} cannot be compiled. Write it with integers, tuples and loops")
            return None
        if attribute and not isinstance(scope[head], ModuleType):
            return f"{self._value(scope[head], head, line)}.{attribute}"
        return self._value(getattr(scope[head], attribute, scope[head]) if attribute else scope[head], name, line)

    def _value(self, value: Any, name: str, line: int) -> str:
        """Source for something that the rules use from outside a function."""
        if value is Move:
            self.uses_move = True
            return "_rt.Step"
        if (
            getattr(math, getattr(value, "__name__", ""), None) is value
            and value is not None
            and value.__name__ in _MATH
        ):
            return _MATH[value.__name__]
        if isinstance(value, range):
            return repr(value)
        if id(value) not in self._names:
            self._held.append(value)
            code = getattr(inspect.unwrap(value), "__code__", None) if callable(value) else None
            own = code is not None and value.__module__.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}
            literal = None if own else _literal(value)
            if literal and not isinstance(value, tuple | list):
                return literal
            if not own and not literal:
                what = f"{name}, a {type(value).__name__}," if not callable(value) else name
                raise Uncompilable(
                    line, f"{what} cannot be compiled. Use 64-bit integers, tuples of them, and plain functions"
                )
            self._names[id(value)] = spelled = f"_g{len(self._names)}"
            if own:
                self._function(value, spelled)
            else:
                self._blocks.append(("", ast.parse(f"{spelled} = {literal}").body))
        return self._names[id(value)]


def _literal(value: Any) -> str | None:
    if isinstance(value, tuple | list | set | frozenset):
        items = [_literal(item) for item in value]
        if None in items:
            return None
        if len(items) > 64 and all(type(item) is int for item in value):  # Numba compiles long tuples slowly.
            return f"numpy.array({list(value)!r}, numpy.int64)"
        return f"({''.join(f'{item}, ' for item in items)})"
    fits = (isinstance(value, int) and abs(value) < 2**63) or (isinstance(value, float) and math.isfinite(value))
    return f"({value!r})" if fits or value is None or isinstance(value, str) else None


def _definition(function: Callable[..., Any]) -> tuple[str, ast.FunctionDef]:
    code = getattr(function, "__code__", None)
    if code is None:
        raise refusal(brief(function), "only a plain function can be compiled")
    source = source_of(code.co_filename, function.__globals__)
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and node.lineno == code.co_firstlineno:
            body = ast.copy_location(ast.Return(node.body), node)
            definition = statements("def _(): pass", node)[0]
            assert isinstance(definition, ast.FunctionDef)
            definition.args, definition.body = node.args, [body]
            found.append(definition)
        elif isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            found += [node] * (
                min([node.lineno, *(line.lineno for line in node.decorator_list)]) == code.co_firstlineno
            )
    if len(found) != 1:
        raise refusal(
            place(code.co_filename, code.co_firstlineno),
            f"the source of {code.co_name} is not to be found. Put it in a file",
        )
    for decorator in found[0].decorator_list:
        if not ast.unparse(decorator).partition("(")[0].endswith("cache"):
            raise refusal(place(code.co_filename, decorator.lineno), "a decorator cannot be compiled. Remove it")
    return code.co_filename, found[0]
