"""Loading a rules file and validating what it declares."""

import inspect
import itertools
import os
import sys
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from types import ModuleType
from typing import Any

from perfectplay.model.errors import InputError, RulesError, RulesWarning
from perfectplay.model.expert import Expert
from perfectplay.model.faults import described, line_in, place
from perfectplay.model.kinds import ANY, Kind, conform, kind_like, kind_of
from perfectplay.model.rules import REQUIRED, Argument, Hook, Rules
from perfectplay.model.wording import brief, plural, suggest

FORMAT = 1
FIELD_HOOKS = ("moves", "outcome", "bound", "canonical", "parts")
INPUT_HOOKS = ("start", "valid", "formula")
HOOKS = (*FIELD_HOOKS, *INPUT_HOOKS, "cases")
CHOICES: dict[str, tuple[Any, ...]] = {
    "STUCK": ("loss", "win", "draw", "pass"),
    "ENDLESS": ("draw", "P1", "P2"),
    "SCORING": (False, True),
    "ASK": ("score", "winner", "moves"),
}
SETTINGS = (*CHOICES, "ALPHABET", "LAYOUT", "FORMAT")

_serial = itertools.count()


def load_file(path: str) -> Rules:
    """Run a rules file, with the user's rights, and read its rules."""
    try:
        with open(path, "rb") as stream:
            data = stream.read()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    file = os.path.abspath(path)
    module = ModuleType(f"_perfectplay_rules_{next(_serial)}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    sys.path.append(os.path.dirname(file))  # Last, so that a neighbour cannot hide a library.
    try:
        source = data.decode("utf-16") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
        code = compile(source, file, "exec", dont_inherit=True)
        module.__dict__["__source__"] = source
        exec(code, module.__dict__)
    except SyntaxError as error:
        raise RulesError(f"{place(error.filename or file, error.lineno)}: syntax error: {error.msg}") from None
    except (Exception, SystemExit) as error:
        raise RulesError(f"{place(file, line_in(file, error))}: {described(error)}") from None
    finally:
        sys.path.reverse()
        sys.path.remove(os.path.dirname(file))
        sys.path.reverse()
    return read_rules(vars(module), os.path.basename(path), path)


def make_hook(name: str, function: Callable[..., Any]) -> Hook:
    code = getattr(inspect.unwrap(function), "__code__", None)
    arguments = inspect.signature(function).parameters.values()
    keywords = tuple(argument.name for argument in arguments if argument.kind is argument.KEYWORD_ONLY)
    return Hook(name, function, keywords, code.co_filename if code else name, code.co_firstlineno if code else 0)


def read_rules(names: Mapping[str, Any], title: str, origin: str = "", expert: Expert | None = None) -> Rules:
    """The rules that the names of a module describe."""
    settings = _settings(names, title)
    _warn_of_near_misses(names, title)
    hooks = {}
    for name in HOOKS:
        if name in names:
            try:
                hooks[name] = make_hook(name, names[name])
            except (TypeError, ValueError):
                raise RulesError(
                    f"{title}: {name} must be a function, not {brief(names[name])}. "
                    "If it is a helper, give it another name."
                ) from None
    if "moves" not in hooks:
        raise RulesError(f"{title}: there is no function called moves. Every game needs one.")
    fields = tuple(argument.name for argument in _positional(hooks["moves"]))
    if not fields:
        raise RulesError(f"{_at(hooks['moves'])}: moves needs a positional argument: the state.")
    inputs = _inputs(hooks)
    _check_signatures(hooks, fields, tuple(argument.name for argument in inputs))
    doc = inspect.cleandoc(names.get("__doc__") or "")
    rules = Rules(
        title, doc, hooks, fields, inputs, _parameters(hooks, inputs), origin=origin, expert=expert, **settings
    )
    if "options" in rules.arguments:
        raise RulesError(f"{title}: the name options is reserved for limits and switches. Choose another.")
    if any(argument.kind == ANY for argument in rules.arguments.values()):
        rules = _with_inferred_kinds(rules, "ALPHABET" in names)
    if "parts" in hooks and rules.no_grundy:
        raise RulesError(
            f"{_at(hooks['parts'])}: parts is sound only for impartial games in normal play, "
            f"and here {rules.no_grundy}. Remove parts."
        )
    return rules


def _with_inferred_kinds(rules: Rules, has_alphabet: bool) -> Rules:
    """What has no annotation takes its kind from the file's own cases, or else from how it is used."""
    from perfectplay.ir.usage import inferred_kind

    examples: list[Mapping[str, Any]] = []
    with suppress(Exception):  # A faulty `cases` is reported when it is needed.
        for size in range(5) if "cases" in rules.hooks else ():
            examples += itertools.islice(rules.hooks["cases"].function(size), 3)

    def known(argument: Argument) -> Argument:
        if argument.kind != ANY:
            return argument
        kinds = [
            kind_like(case[argument.name]) for case in examples if isinstance(case, Mapping) and argument.name in case
        ]
        kind = next((kind for kind in kinds[::-1] if kind.leaf != "any"), None)
        return replace(argument, kind=kind or inferred_kind(argument.name, rules.hooks, has_alphabet))

    return replace(rules, inputs=tuple(map(known, rules.inputs)), parameters=tuple(map(known, rules.parameters)))


def _at(hook: Hook) -> str:
    return place(hook.file, hook.line)


def _settings(names: Mapping[str, Any], title: str) -> dict[str, Any]:
    def refuse(name: str, why: str) -> RulesError:
        return RulesError(f"{place(title, _line_of(names, name))}: {name} is {brief(names[name])}, {why}")

    if isinstance(names.get("FORMAT"), int) and names["FORMAT"] > FORMAT:
        raise refuse("FORMAT", f"but this perfectplay reads format {FORMAT}. Upgrade perfectplay.")
    for name, choices in CHOICES.items():
        if name in names and names[name] not in choices:
            hint = suggest(str(names[name]), map(str, choices))
            raise refuse(name, f"but must be one of {', '.join(map(repr, choices))}.{hint}")
    for name in ("ALPHABET", "LAYOUT"):
        if name in names and not (isinstance(names[name], str) and names[name]):
            raise refuse(name, "but must be a non-empty string.")
    if names.get("SCORING"):
        if names.get("STUCK") in ("win", "loss"):
            raise refuse("STUCK", 'but points decide a scoring game. Remove it, or use "pass".')
        if names.get("ENDLESS", "draw") != "draw":
            raise refuse("ENDLESS", "but points decide a scoring game, and endless play adds none.")
        if names.get("ASK") == "moves":
            raise refuse("ASK", "but only a game without a score has winning moves to count.")
    elif names.get("ASK") == "score":
        raise refuse("ASK", "but the game keeps no score. Add SCORING = True.")
    return {name.lower(): names[name] for name in SETTINGS if name in names and name != "FORMAT"}


def _line_of(names: Mapping[str, Any], name: str) -> int | None:
    import ast

    for node in ast.walk(ast.parse(names.get("__source__", ""))):
        if getattr(node, "name", None) == name or (isinstance(node, ast.Name) and node.id == name):
            return getattr(node, "lineno", None)
    return None


def _one_slip_apart(a: str, b: str) -> bool:
    """Equal but for one letter added, dropped or changed, or two neighbours swapped."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _warn_of_near_misses(names: Mapping[str, Any], title: str) -> None:
    for known in HOOKS + SETTINGS:
        if known in names:
            continue
        for name, value in names.items():
            if known in HOOKS:
                alike = inspect.isfunction(value) and value.__module__ == names.get("__name__")
            else:
                alike = isinstance(value, str | bool)
            if alike and not name.startswith("_") and _one_slip_apart(name.lower(), known.lower()):
                warnings.warn(
                    f"{place(title, _line_of(names, name))}: {name} is ignored. Did you mean {known}?",
                    RulesWarning,
                    stacklevel=2,
                )


def _positional(hook: Hook) -> list[inspect.Parameter]:
    arguments = list(inspect.signature(hook.function).parameters.values())
    if any(argument.kind is argument.VAR_POSITIONAL for argument in arguments):
        raise RulesError(f"{_at(hook)}: {hook.name} takes *arguments. Name each one, or take a tuple.")
    return [argument for argument in arguments if argument.kind <= argument.POSITIONAL_OR_KEYWORD]


def _argument(uses: list[tuple[Hook, inspect.Parameter]]) -> Argument:
    """One input or parameter, from every function that names it."""
    name = uses[0][1].name
    defaults = [(hook, use.default) for hook, use in uses if use.default is not use.empty]
    # A formula may have been guessed for one value, which is no default of the game's.
    defaults = [(hook, value) for hook, value in defaults if hook.name != "formula"] or defaults
    for hook, other in defaults[1:]:
        if other != defaults[0][1]:
            raise RulesError(
                f"{_at(hook)}: {name} defaults to {brief(other)} here, but to "
                f"{brief(defaults[0][1])} in {defaults[0][0].name}. Give it one default."
            )
    kinds = [_annotated(hook, use) for hook, use in uses] + [kind_like(value) for _, value in defaults]
    kind = next((kind for kind in kinds if kind != ANY), ANY)
    return Argument(name, kind, conform(defaults[0][1], ANY, name) if defaults else REQUIRED)


def _annotated(hook: Hook, argument: inspect.Parameter) -> Kind:
    annotation = argument.annotation
    if isinstance(annotation, str):
        try:
            annotation = eval(annotation, getattr(inspect.unwrap(hook.function), "__globals__", {}))
        except Exception:
            return ANY
    return kind_of(annotation)


def _inputs(hooks: Mapping[str, Hook]) -> tuple[Argument, ...]:
    first = hooks.get("start", hooks["moves"])
    others = [hooks[name] for name in ("valid", "formula", "moves") if name in hooks and hooks[name] != first]
    inputs = []
    for argument in _positional(first):
        # Other functions may lend an annotation, but not a default.
        lent = [(hook, use) for hook in others for use in _positional(hook) if use.name == argument.name]
        inputs.append(_argument([(first, argument), *((h, use.replace(default=use.empty)) for h, use in lent)]))
    return tuple(inputs)


def _parameters(hooks: Mapping[str, Hook], inputs: tuple[Argument, ...]) -> tuple[Argument, ...]:
    uses: dict[str, list[tuple[Hook, inspect.Parameter]]] = {}
    for hook in sorted(hooks.values(), key=lambda hook: hook.line):
        for name in hook.keywords:
            uses.setdefault(name, []).append((hook, inspect.signature(hook.function).parameters[name]))
    uses.pop("player", None)
    for name, where in uses.items():
        if any(argument.name == name for argument in inputs):
            raise RulesError(
                f"{_at(where[0][0])}: {name} is both an input and a parameter. "
                "Make it keyword-only in every function, or in none."
            )
    return tuple(_argument(where) for where in uses.values())


def _check_signatures(hooks: Mapping[str, Hook], fields: tuple[str, ...], inputs: tuple[str, ...]) -> None:
    for name, hook in hooks.items():
        role, wanted = ("fields", fields) if name in FIELD_HOOKS else ("inputs", inputs)
        if name == "cases":
            role, wanted = "size", ("size",)
        arguments = _positional(hook)
        least = sum(argument.default is argument.empty for argument in arguments)
        if not least <= len(wanted) <= len(arguments):
            raise RulesError(
                f"{_at(hook)}: {name} takes {plural(len(arguments), 'positional argument')}, but is given "
                f"the {role} ({', '.join(wanted)}). Parameters and player go after a *."
            )
