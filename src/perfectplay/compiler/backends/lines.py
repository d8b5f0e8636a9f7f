"""Laying out lines of code."""

from collections.abc import Iterable

INDENT = "    "


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line if line else "" for text in lines for line in text.split("\n")]


def in_braces(head: str, lines: Iterable[str]) -> str:
    return "\n".join([f"{head} {{", *indented(lines), "}"])
