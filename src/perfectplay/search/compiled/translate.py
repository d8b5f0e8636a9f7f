"""A game's rules as one self-contained file for Numba. Equal text means equal rules, so it is safe to cache.

The file defines expand(given, out, room). `given` is the player, the fields, the parameters, and the values that
Game gives to being stuck and to endless play. It writes a row for each move into `out`, as `Row` describes, and
returns how many; or ENDED with the final value in out[0], FULL if there is no room, or FAULT.
"""

import ast
import builtins
import inspect
import math
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from perfectplay.rules.errors import RulesError, brief
from perfectplay.rules.faults import place
from perfectplay.rules.move import Move
from perfectplay.rules.record import Hook, Rules, source_of
from perfectplay.search.compiled.rewrite import GOES_ON, Rewriter, Uncompilable, statements

ENDED, FULL, FAULT = -1, -2, -3
_MATH = {"isqrt": "_rt.isqrt", "gcd": "math.gcd", "sqrt": "math.sqrt", "floor": "_rt.floor", "ceil": "_rt.ceil"}
_HEAD = "import math\nimport numba\nimport numpy\nfrom perfectplay.search.compiled import runtime as _rt\n"
_JIT = "numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)"
_POINTER = "numba.types.CPointer(numba.int64)"


class Row(NamedTuple):
    """A move's words: the fields, then the key's if it differs, then the gain and the turn if moves have any."""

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
        self.row = Row(width, key_at, (key_at + width) * gains, key_at + width + 2 * gains)
        self._extras = "".join(f", _p{at}" for at in range(len(rules.parameters)))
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
        return Translation(source + self._expand(), self.row, places)

    def _emit(self, full: str) -> str:
        """The source that writes one row."""
        row, hooks = self.row, self.rules.hooks
        fields, keys = (", ".join(f"_{letter}{at}" for at in range(row.width)) for letter in "fk")
        lines = [f"{fields} = _STATE", "_again = _AGAIN != 0", "_mover = _player if _again else 3 - _player"]
        if "bound" in hooks:
            lines.append(f"{fields} = _bound({fields}, _mover{self._extras})")
        if row.key_at:
            lines.append(f"{keys} = _canonical({fields}, _mover{self._extras})")
        words = fields.split(", ") + keys.split(", ") * bool(row.key_at) + ["_GAIN", "_again"] * bool(row.gain_at)
        lines.append(f"if _count == _room: return {full}")
        lines += [f"_out[_count * {row.stride} + {at}] = _rt.whole({word})" for at, word in enumerate(words)]
        return "\n".join([*lines, "_count += 1"])

    def _expand(self) -> str:
        rules, width = self.rules, self.row.width
        fields = ", ".join(f"_s{at}" for at in range(width))
        names = ["_player", *fields.split(", "), *self._extras.split(", ")[1:], "_stuck", "_endless"]
        lines = [f"{name} = _given[{at}]" for at, name in enumerate(names)]

        def outcome(player: str) -> str:
            return f"_outcome({fields}, {player}{self._extras})" if "outcome" in rules.hooks else str(GOES_ON)

        def moves(player: str) -> str:
            return f"_moves({fields}, {player}{self._extras}, _out, _room)"

        lines += [f"_out[0] = {outcome('_player')}", f"if _out[0] != {GOES_ON}: return {ENDED}"]
        lines += [f"_count = {moves('_player')}", "if _count != 0: return _count"]
        if rules.stuck == "pass":
            lines.append(f"if {outcome('3 - _player')} != {GOES_ON} or {moves('3 - _player')} != 0:")
            emit = self._emit(str(FULL)).replace("_STATE", fields).replace("_GAIN", "0").replace("_AGAIN", "0")
            lines += [f"    {line}" for line in [*emit.split("\n"), "return _count"]]
        lines += [f"_out[0] = {'_endless' if rules.stuck == 'pass' else '_stuck'}", f"return {ENDED}"]
        body = "".join(f"    {line}\n" for line in lines)
        return (
            f"@{_JIT}\ndef _expand(_given, _out, _room):\n{body}"
            f"@numba.cfunc(numba.int64({_POINTER}, {_POINTER}, numba.int64), cache=_CACHE)\n"
            "def expand(given, out, room):\n"
            f"    try:\n        return _expand(given, out, room)\n    except Exception:\n        return {FAULT}\n"
        )

    def _function(self, function: Callable[..., Any], name: str, hook: Hook | None = None) -> None:
        function = inspect.unwrap(function)
        file, node = _definition(function)
        closure = dict(
            zip(function.__code__.co_freevars, (c.cell_contents for c in function.__closure__ or ()), strict=True)
        )
        scope = function.__globals__ | closure
        emit = self._emit(str(FULL)) if name == "_moves" else ""
        rewriter = Rewriter(
            hook.name if hook else "helper", lambda n, line: self._outside(scope, n, line), self.rules.scoring, emit
        )
        try:
            positional = [argument.arg for argument in node.args.posonlyargs + node.args.args]
            taken = inspect.signature(function).parameters
            defaults = {
                n: self._value(p.default, n, node.lineno)
                for n, p in taken.items()
                if p.default is not p.empty and not (hook and n in hook.keywords)
            }
            if hook:
                width = self.row.width
                signature = ", ".join(positional[:width]) + f", _player{self._extras}" + ", _out, _room" * bool(emit)
                given = {"player": "_player"} | {a.name: f"_p{at}" for at, a in enumerate(self.rules.parameters)}
                setup = [f"{n} = {given[n]}" for n in hook.keywords] + [
                    f"{n} = {defaults[n]}" for n in positional[width:]
                ]
                setup += ["_count = 0"] * bool(emit)
            else:
                signature, setup = ", ".join(f"{n}={defaults[n]}" if n in defaults else n for n in taken), []
            body = rewriter.body(node)
        except Uncompilable as error:
            raise refusal(place(file, error.line), str(error)) from None
        block = statements(f"@{_JIT}\ndef {name}({signature}): pass", node)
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
