"""The helper functions that a printed formula may call, in Python and in C++. Only those it uses are printed.

Each takes O(n log n) at most, and gives 0 for what has no value: the largest of an
empty list, or the root of a negative number. In C++, Int is __int128 and List is std::vector<long long>.
"""

import re
from functools import cache
from importlib.resources import files
from typing import Any, Literal

_NAME = {"python": r"def (\w+)", "cpp": r"(\w+)\("}


@cache
def definitions(language: Literal["python", "cpp"]) -> dict[str, str]:
    """Each helper's source, by name, in an order that defines it before its use."""
    text = files(__package__).joinpath({"python": "helpers_python.py", "cpp": "helpers_cpp.hpp"}[language]).read_text()
    blocks = [block.strip() for block in re.split(r"\n\n+(?=\S)", text)[1:]]
    return {re.findall(_NAME[language], block)[0]: block for block in blocks}


def needed(source: str, known: dict[str, str]) -> list[str]:
    """The definitions that `source` calls, directly or not."""
    used: list[str] = []
    for name, definition in reversed(known.items()):
        if re.search(rf"(?<![\w.:]){name}\(", source):
            used.insert(0, definition)
            source += definition
    return used


def namespace() -> dict[str, Any]:
    from perfectplay.synthesis import helpers_python

    return dict(vars(helpers_python))
