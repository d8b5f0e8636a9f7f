#!/usr/bin/env python3
"""Validates one input file on standard input: status 42 if it is valid, and 43 if it is not.

Values are parted by single spaces, each line ends in a line feed, and numbers have no plus sign or leading zero.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

VALID, INVALID = 42, 43
PATTERNS = {"integer": r"0|-?[1-9][0-9]*", "truth": r"[01]", "text": r"\S+"}


class Problem(NamedTuple):
    counted: bool
    """Whether the number of cases, T, comes first."""
    held: dict[str, Any]
    lines: list[dict[str, Any]]
    limits: list[dict[str, Any]]
    alphabets: dict[str, str]
    valid: list[str]
    """The source of the function of that name in the rules."""
    inputs: list[str]
    parameters: list[str]
    flaws: dict[str, Callable[[Any, Any], Any]]


class Invalid(Exception):
    pass


def require(holds: object, why: str) -> None:
    if not holds:
        raise Invalid(why)


def evaluated(expression: str, case: dict[str, Any]) -> Any:
    """The least and the greatest of an empty list are 0."""
    if expression in case:
        return case[expression]
    return eval(
        expression,
        {"min": lambda *of: min(numbers_in(of) or [0]), "max": lambda *of: max(numbers_in(of) or [0]), **case},
    )


def numbers_in(value: Any) -> list[int]:
    if not isinstance(value, tuple):
        return [value]
    return [number for item in value for number in numbers_in(item)]


def value_of(word: str, kind: str) -> Any:
    require(re.fullmatch(PATTERNS[kind], word), f"{word[:40]!r} is no {kind}")
    return word if kind == "text" else int(word)


def words_on(lines: Iterator[str]) -> list[str]:
    line = next(lines, None)
    require(line is not None, "the file ends too soon")
    return line.split(" ") if line else []


def read_line(lines: Iterator[str], kinds: list[str]) -> tuple[Any, ...]:
    words = words_on(lines)
    require(len(words) == len(kinds), f"a line has {len(words)} values, not {len(kinds)}")
    return tuple(map(value_of, words, kinds))


def read_value(lines: Iterator[str], kind: str, lengths: list[Any], depth: int) -> Any:
    """A length of "*" stands on its row's line. One beyond the depth is that of a string."""
    if depth == 0:
        words = words_on(lines) or [""]
        require(len(words) == 1 and (words[0] or lengths), "a line must hold one string")
        require(lengths in ([], [len(words[0])]), f"a string has the length {len(words[0])}")
        return words[0] and value_of(words[0], kind)
    if lengths[0] == "*":
        count, *words = words_on(lines) or [""]
        require(value_of(count, "integer") == len(words), f"a row has {len(words)} values, not {count}")
        return tuple(value_of(word, kind) for word in words)
    require(0 <= lengths[0] <= 10**8, f"{lengths[0]} is no length")
    if depth == 1 and kind != "text":
        return read_line(lines, [kind] * lengths[0])
    return tuple(read_value(lines, kind, lengths[1:], depth - 1) for _ in range(lengths[0]))


def read_case(problem: Problem, lines: Iterator[str]) -> dict[str, Any]:
    case = dict(problem.held)
    for line in problem.lines:
        names, kinds = list(line["names"]), list(line["names"].values())
        lengths = [length if length == "*" else evaluated(length, case) for length in line["lengths"]]
        if line["columns"]:
            rows = [read_line(lines, kinds) for _ in range(lengths[0])]
            case.update({name: tuple(row[at] for row in rows) for at, name in enumerate(names)})
        elif lengths:
            case[names[0]] = read_value(lines, kinds[0], lengths, line["depth"])
        else:
            values = read_line(lines, kinds)
            case.update({name: values[at] for at, name in enumerate(names)})
    return case


def amounts(limit: dict[str, Any], case: dict[str, Any]) -> list[int]:
    if limit["for_rows"]:
        return [len(row) for row in case[limit["of"][len("len(") : -1]]]
    return numbers_in(evaluated(limit["of"], case))


def require_within(limit: dict[str, Any], numbers: list[int], case: dict[str, Any]) -> None:
    low, high = evaluated(limit["low"], case), evaluated(limit["high"], case)
    for number in numbers:
        require(low <= number <= high, f"{limit['of']} comes to {number}, outside {low}..{high}")


def validate(problem: Problem, text: str) -> None:
    require(text.endswith("\n"), "the last line has no line feed")
    lines = iter(text[:-1].split("\n"))
    count = read_line(lines, ["integer"])[0] if problem.counted else 1
    require(count >= 0, "T is negative")
    rules: dict[str, Any] = {}
    exec("\n".join(problem.valid), rules)
    totals = [0] * len(problem.limits)
    for _ in range(count):
        case = {"T": count, **read_case(problem, lines)}
        for at, limit in enumerate(problem.limits):
            if limit["summed"]:
                totals[at] += sum(amounts(limit, case))
            elif limit["of"] != "T":
                require_within(limit, amounts(limit, case), case)
        for name, letters in problem.alphabets.items():
            require(set("".join(case[name])) <= set(letters), f"{name} has a letter outside {letters!r}")
        for name, flaw in problem.flaws.items():
            found = flaw(case[name], case.get("n"))
            require(found is None, f"{name}: {found and found[1]}")
        if problem.valid:
            parameters = {name: case[name] for name in problem.parameters}
            require(rules["valid"](*[case[name] for name in problem.inputs], **parameters), "valid refuses a case")
    for at, limit in enumerate(problem.limits):
        if limit["summed"] or (limit["of"] == "T" and problem.counted):
            require_within(limit, [totals[at] if limit["summed"] else count], {})
    require(next(lines, None) is None, "there is more after the last case")


def main(problem: Problem) -> None:
    try:
        validate(problem, sys.stdin.buffer.read().decode())
    except Exception as error:  # `valid` may fail on what it does not expect.
        print(error, file=sys.stderr)
        sys.exit(INVALID)
    sys.exit(VALID)


PROBLEM = Problem(
    counted=True,
    held={},
    lines=[{"names": {"n": "integer", "k": "integer"}, "lengths": [], "depth": 0, "columns": False}],
    limits=[
        {"of": "T", "low": "1", "high": "100", "summed": False, "for_rows": False},
        {"of": "n", "low": "0", "high": "1000000000", "summed": False, "for_rows": False},
        {"of": "k", "low": "3", "high": "1000000000", "summed": False, "for_rows": False},
    ],
    alphabets={},
    valid=[],
    inputs=["n"],
    parameters=[],
    flaws={},
)


if __name__ == "__main__":
    main(PROBLEM)
