"""Running a rules file, with the user's rights."""

import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from perfectplay.ir.source import SOURCE
from perfectplay.loading.rules import read_rules
from perfectplay.model.errors import RulesError
from perfectplay.model.faults import described, line_in, place
from perfectplay.model.rules import Rules
from perfectplay.notation.files import open_file, utf8_blocks

_serial = itertools.count()


def load_file(path: str) -> Rules:
    with open_file(path) as stream:
        source = b"".join(utf8_blocks(iter(stream.read, b""), path))
    file = os.path.abspath(path)
    module = ModuleType(f"_perfectplay_rules_{next(_serial)}")
    vars(module).update({"__file__": file, SOURCE: source})
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    try:
        with _neighbours_importable(os.path.dirname(file)):
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise RulesError(f"{place(error.filename or file, error.lineno)}: syntax error: {error.msg}") from None
    except (Exception, SystemExit) as error:
        raise RulesError(f"{place(file, line_in(file, error))}: {described(error)}") from None
    return read_rules(vars(module), os.path.basename(path), path)


@contextmanager
def _neighbours_importable(folder: str) -> Iterator[None]:
    sys.path.append(folder)  # Last, so that a neighbour cannot hide a library.
    try:
        yield
    finally:
        last = max(at for at, entry in enumerate(sys.path) if entry == folder)
        del sys.path[last]
