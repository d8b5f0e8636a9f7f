"""Small helpers for messages."""

from collections.abc import Iterable


def brief(value: object, width: int = 80) -> str:
    """A repr short enough for one line of a message."""
    if isinstance(value, tuple | list | str) and len(value) > width:
        value = value[:width]
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print very long integers.
        return "<a very large number>"
    return text if len(text) <= width else text[: width - 3] + "..."


def suggest(word: str, known: Iterable[str]) -> str:
    """Returns a sentence that names the nearest known word, or an empty text."""
    import difflib

    by_case = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_case, n=1)
    return f" Did you mean {by_case[near[0]]!r}?" if near else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
