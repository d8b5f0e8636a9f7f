"""Running a rules file, with the user's rights."""

import itertools
import os
import sys
from types import ModuleType

from perfectplay.compiler.syntax.source import SOURCE
from perfectplay.loading.neighbours import Neighbours, run_source
from perfectplay.loading.rules import read_rules
from perfectplay.model.errors import InputError, RulesError
from perfectplay.model.faults import described, line_in, place
from perfectplay.model.rules import Rules

_serial = itertools.count()


def load_file(path: str) -> Rules:
    file = os.path.abspath(path)
    module = ModuleType(f"_perfectplay_rules_{next(_serial)}")
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    neighbours = Neighbours(os.path.dirname(file))
    try:
        with neighbours.loading():
            run_source(path, vars(module), neighbours)
    except SyntaxError as error:
        raise RulesError(f"{place(error.filename or file, error.lineno)}: syntax error: {error.msg}") from None
    except (Exception, SystemExit) as error:
        if isinstance(error, InputError) and SOURCE not in vars(module):  # It could not be read.
            raise
        raise RulesError(f"{place(file, line_in(file, error))}: {described(error)}") from None
    return read_rules(vars(module), os.path.basename(path), path)
