"""Validates one input file on standard input: status 42 if it is valid, and 43 if it is not.

Values are parted by single spaces, each line ends in a line feed, and numbers have no plus sign or leading zero.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from operator import length_hint
from typing import Any, NamedTuple

VALID, INVALID = 42, 43
PATTERNS = {"integer": r"0|-?[1-9][0-9]*", "truth": r"[01]", "text": r"\S+", "letter": r"\S"}
COUNT = "the number of cases"


class InputFormat(NamedTuple):
    held: dict[str, Any]
    head: list[dict[str, Any]]
    """The lines that a file holds once, before its cases."""
    body: list[dict[str, Any]]
    closing: str
    labelled: list[str]
    """The inputs whose edges end in a weight or a letter."""
    limits: list[dict[str, Any]]
    alphabets: dict[str, str]
    valid: list[str]
    """The lines of the rules' function `valid`."""
    inputs: list[str]
    parameters: list[str]
    flaws: list[tuple[str, Callable[[Any, Any], Any]]]


class Invalid(Exception):
    pass


def require(holds: object, why: str) -> None:
    if not holds:
        raise Invalid(why)


def evaluated(expression: str, case: dict[str, Any]) -> Any:
    """Evaluates an expression on a case. The least and the greatest of an empty list are 0."""
    if expression in case:
        return case[expression]
    return eval(
        expression,
        {"min": lambda *of: min(_all_in(of) or [0]), "max": lambda *of: max(_all_in(of) or [0]), **case},
    )


def _all_in(values: tuple[Any, ...]) -> list[int]:
    return [number for value in values for number in numbers_in(value)]


def numbers_in(value: Any) -> list[int]:
    if not isinstance(value, tuple):
        return [value]
    if value and isinstance(value[0], tuple):
        return [number for item in value for number in numbers_in(item)]
    return list(value)


def value_of(token: str, kind: str) -> Any:
    """Reads a token. A kind that starts with = is a fixed word."""
    if kind not in PATTERNS:
        require(token == kind[1:], f"{token[:40]!r} is not {kind[1:]!r}")
    elif not re.fullmatch(PATTERNS[kind], token):
        raise Invalid(f"{token[:40]!r} is no {kind}")
    return int(token) if kind in ("integer", "truth") else token


def tokens_on(lines: Iterator[str]) -> list[str]:
    line = next(lines, None)
    require(line is not None, "the file ends too soon")
    return line.split(" ") if line else []


def read_line(lines: Iterator[str], kinds: list[str]) -> tuple[Any, ...]:
    tokens = tokens_on(lines)
    require(len(tokens) == len(kinds), f"a line has {len(tokens)} values, not {len(kinds)}")
    return tuple(map(value_of, tokens, kinds))


def read_value(lines: Iterator[str], kind: str, lengths: list[Any], depth: int) -> Any:
    """Reads a list or a string. A length of "*" stands on its row's line, and one past `depth` is a string's."""
    if depth == 0:
        tokens = tokens_on(lines) or [""]
        require(len(tokens) == 1 and (tokens[0] or lengths), "a line must hold one string")
        require(lengths in ([], [len(tokens[0])]), f"a string has the length {len(tokens[0])}")
        return tokens[0] and value_of(tokens[0], kind)
    if lengths[0] == "*":
        count, *tokens = tokens_on(lines) or [""]
        require(value_of(count, "integer") == len(tokens), f"a row has {len(tokens)} values, not {count}")
        return tuple(value_of(token, kind) for token in tokens)
    require(0 <= lengths[0] <= 10**8, f"{lengths[0]} is no length")
    if depth == 1 and kind != "text":
        return read_line(lines, [kind] * lengths[0])
    return tuple(read_value(lines, kind, lengths[1:], depth - 1) for _ in range(lengths[0]))


def read_items(items: list[dict[str, Any]], lines: Iterator[str], known: dict[str, Any]) -> dict[str, Any]:
    """Reads the head of a file or one case, and adds it to what is known."""
    case = dict(known)
    for line in items:
        kinds = line["kinds"]
        named = [(at, name) for at, name in enumerate(line["names"]) if name]
        lengths = [length if length == "*" else evaluated(length, case) for length in line["lengths"]]
        if line["columns"]:
            rows = [read_line(lines, kinds) for _ in range(lengths[0])]
            for at, name in named:
                column = tuple(row[at] for row in rows)
                case[name] = "".join(column) if kinds[at] == "letter" else column
        elif lengths and len(kinds) > 1:  # Rows whose values differ in kind.
            case[named[0][1]] = tuple(read_line(lines, kinds) for _ in range(lengths[0]))
        elif lengths:
            case[named[0][1]] = read_value(lines, kinds[0], lengths, line["depth"])
        else:
            values = read_line(lines, kinds)
            case.update({name: values[at] for at, name in named})
    return case


def free_part(problem: InputFormat, expression: str, case: dict[str, Any]) -> Any:
    """Evaluates an expression. Of edges with weights or letters, it gives only those."""
    value = evaluated(expression, case)
    return tuple(edge[-1] for edge in value) if expression in problem.labelled else value


def amounts(problem: InputFormat, limit: dict[str, Any], case: dict[str, Any]) -> list[int]:
    if limit["for_rows"]:
        return [len(row) for row in case[limit["of"][len("len(") : -1]]]
    return numbers_in(free_part(problem, limit["of"], case))


def require_within(limit: dict[str, Any], numbers: list[int], case: dict[str, Any]) -> None:
    low, high = evaluated(limit["low"], case), evaluated(limit["high"], case)
    for number in (min(numbers), max(numbers)) if numbers else ():
        require(low <= number <= high, f"{limit['of']} comes to {number}, outside {low}..{high}")


def read_cases(problem: InputFormat, text: str) -> Iterator[dict[str, Any]]:
    require(text.endswith("\n"), "the last line has no line feed")
    every_line = text[:-1].split("\n")
    if problem.closing:
        require(every_line.pop() == problem.closing, f"the last line is not {problem.closing!r}")
    lines = iter(every_line)
    shared = read_items(problem.head, lines, problem.held)
    count = shared.pop(COUNT, None if problem.head or problem.closing else 1)
    require(count is None or count >= 0, "T is negative")
    done = 0
    while length_hint(lines) if count is None else done < count:
        first = len(every_line) - length_hint(lines)
        ahead = " ".join(every_line[first : first + len(problem.closing)]) + " "
        require(not problem.closing or not ahead.startswith(problem.closing + " "), "a case starts as the closing text")
        yield read_items(problem.body, lines, shared)
        done += 1
    require(next(lines, None) is None, "there is more after the last case")


def validate(problem: InputFormat, text: str) -> None:
    rules: dict[str, Any] = {}
    exec("\n".join(problem.valid), rules)
    totals, count = [0] * len(problem.limits), 0
    skipped: set[str] = set()
    for case in read_cases(problem, text):
        for at, limit in enumerate(problem.limits):
            if limit["of"] == "T" or skipped.issuperset(limit["names"]):
                continue
            if limit["summed"]:
                totals[at] += sum(amounts(problem, limit, case))
            else:
                require_within(limit, amounts(problem, limit, case), case)
        for name, letters in problem.alphabets.items():
            used = "" if name in skipped else "".join(free_part(problem, name, case))
            require(set(used) <= set(letters), f"{name} has a letter outside {letters!r}")
        for name, flaw in problem.flaws:
            edges = case[name]
            if name not in skipped or ("n" in case and "n" not in skipped):
                found = flaw([edge[:2] for edge in edges] if name in problem.labelled else edges, case.get("n"))
                require(found is None, f"{name}: {found and found[1]}")
        if problem.valid:
            parameters = {name: case[name] for name in problem.parameters}
            require(rules["valid"](*[case[name] for name in problem.inputs], **parameters), "valid refuses a case")
        count += 1
        skipped = {name for line in problem.head for name in line["names"]}  # What all cases share is checked once.
    for at, limit in enumerate(problem.limits):
        if limit["summed"] or (limit["of"] == "T" and (problem.head or problem.closing)):
            require_within(limit, [totals[at] if limit["summed"] else count], {})


def main(problem: InputFormat) -> None:
    try:
        validate(problem, sys.stdin.buffer.read().decode())
    except Exception as error:  # `valid` may fail on what it does not expect.
        print(error, file=sys.stderr)
        sys.exit(INVALID)
    sys.exit(VALID)
