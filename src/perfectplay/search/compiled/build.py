"""Compiling translated rules, and keeping the machine code between runs."""

import hashlib
import os
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from platformdirs import user_cache_dir

from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.faults import place
from perfectplay.model.rules import Rules
from perfectplay.search.compiled.translate import ENTRIES, Row, Translation, refusal, translate


class Built(NamedTuple):
    addresses: list[int]
    """Those of the ENTRIES, or 0 for one that the game lacks."""
    row: Row
    module: ModuleType
    """Owns the machine code."""


_by_rules: "WeakKeyDictionary[Rules, Built]" = WeakKeyDictionary()
_by_text: dict[str, Built] = {}


def require_numba() -> None:
    try:
        import numba  # noqa: F401
    except ImportError:
        raise InputError(
            "--compile needs Numba, the extra fast: in perfectplay's folder, run pip install '.[fast]'"
        ) from None


def build(rules: Rules) -> Built:
    if rules not in _by_rules:
        translation = translate(rules)
        require_numba()
        if translation.source not in _by_text:
            _by_text[translation.source] = _compiled(rules, translation)
        _by_rules[rules] = _by_text[translation.source]
    return _by_rules[rules]


def cache_folder() -> Path:
    return Path(os.environ.get("PERFECTPLAY_CACHE") or user_cache_dir("perfectplay", appauthor=False))


def _compiled(rules: Rules, translation: Translation) -> Built:
    from numba.core.errors import NumbaError

    from perfectplay.search.compiled.native import OWN_SOURCE

    # Numba adds its own version and the processor's to this key.
    digest = hashlib.sha256(translation.source.encode() + OWN_SOURCE).hexdigest()
    module = ModuleType(f"perfectplay_rules_{digest[:32]}")
    path = cache_folder() / f"{module.__name__}.py"
    with suppress(OSError):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            (partial := path.with_suffix(f".{os.getpid()}")).write_text(translation.source, encoding="utf-8")
            partial.replace(path)
    sys.modules[module.__name__] = module
    code = compile(translation.source, str(path), "exec")
    for cached in (True, False):  # The second try is for a cache that is damaged or cannot be written.
        vars(module).update(_CACHE=cached, __file__=str(path))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                exec(code, vars(module))
            break
        except Exception as error:
            if isinstance(error, NumbaError) or not cached:
                with suppress(OSError):
                    path.unlink()
                raise _explained(rules, translation, path, error) from None
    return Built([_address(vars(module).get(name)) for name in ENTRIES], translation.row, module)


def _address(function: Any) -> int:
    if function is None:
        return 0
    [result] = function.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _explained(rules: Rules, translation: Translation, path: Path, error: Exception) -> RulesError:
    """Numba's report, cut down to the user's line and its first sentence."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [int(line) for line in re.findall(rf'{path.name}(?:", line | \()([0-9]+)', text)]
    hook = rules.hooks["moves"]
    where = next(
        (translation.places[line] for line in lines if line in translation.places), place(hook.file, hook.line)
    )
    causes = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in")]
    call = re.search(r">>> (.*)", text)
    cause = re.sub(
        r"Literal\[\w+\]\((.*?)\)", r"\1", f"no way to do {call[1]}" if call else (causes or [repr(error)])[0]
    )
    if kind := re.search(r">>> whole\((.*)\)|a field or a gain is (.*), not an integer", text):
        cause = f"a field or a gain is {kind[1] or kind[2]}, not an integer"
    number, _, line = where.rpartition(", line ")
    if hook.file.endswith(number) and line.isdigit():
        import linecache

        if code := linecache.getline(hook.file, int(line)).strip():
            where += f": {code!r}"
    advice = "Keep each name to one type, and each field to one integer: pack a list or a string into its bits"
    return refusal(where, f"this cannot be compiled ({cause[:160]}). {advice}")
