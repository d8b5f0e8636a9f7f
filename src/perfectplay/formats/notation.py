"""An input as articles and statements print it, such as `Input: arr[] = {1, 2}, K = 3` or `S = “abc”`."""

import re
from collections.abc import Sequence

from perfectplay.model.rules import Rules
from perfectplay.shapes.numerals import LABEL

_GAP = "\x1f"
"""What joins the tokens while they are rewritten. A pattern takes it for a space."""
_NAME = r"(?<![^\s,;])([^\W\d]\w*)(?:\s*\[\w*\])*"
_ASSIGNMENT = re.compile(rf"""(?:(?<=\S)[,;]\s+)?{_NAME}(?:\s+=\s*|=(?:\s+(?=["'“‘\[({{]))?)""")
_CURLY = re.compile(r"“([^“”]*)[“”]|”([^“”]*)”|‘([^‘’]*)’")
_QUOTED_VALUE = re.compile(r"""(\w+=)(["'])([^"']*)\2\Z""")


def is_in_notation(text: str) -> bool:
    return "=" in text or LABEL.match(text) is not None


def plain_tokens(rules: Rules, tokens: Sequence[str]) -> list[str]:
    """Rewrites tokens as bare values and name=value. A sign that the game's ALPHABET has stays a letter."""
    text, letters = _GAP.join(tokens), "".join(rules.alphabets.values())
    if not is_in_notation(text) and (rules.is_all_numbers or text.isascii()):
        return list(tokens)
    text = LABEL.sub("", text)
    if "=" not in letters:
        text = _ASSIGNMENT.sub(_assignment, text)
    if not rules.is_all_numbers and not set("“”‘’") & set(letters):
        text = _CURLY.sub(lambda found: _in_plain_quotes(found, text), text)
    rewritten = text.split(_GAP) if text else []
    return rewritten if set("\"'") & set(letters) else [_QUOTED_VALUE.sub(r"\1\3", token) for token in rewritten]


def _assignment(found: re.Match[str]) -> str:
    follows_a_value = found[0][0] in ",;"
    return f"{_GAP if follows_a_value else ''}{found[1]}="


def _in_plain_quotes(found: re.Match[str], text: str) -> str:
    """Inside a list, a string keeps quotes of the plain kind. Alone it needs none."""
    inside = "".join(filter(None, found.groups()))
    return f'"{inside}"' if re.search(r"[\[({,]\s*\Z", text[max(0, found.start() - 9) : found.start()]) else inside
