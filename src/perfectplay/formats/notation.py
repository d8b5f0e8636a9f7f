"""An input as articles and statements print it, such as `Input: arr[] = {1, 2}, K = 3` or `S = “abc”`."""

import re
from collections.abc import Sequence

from perfectplay.model.rules import Rules
from perfectplay.shapes.numerals import LABEL

_GAP = "\x1f"
"""What joins the tokens while they are rewritten. A pattern takes it for a space."""
_NAME = r"(?<![^\s,;])([^\W\d]\w*)(?:\s*\[(?:[^\W\d]\w*)?\])*"
_ASSIGNMENT = re.compile(rf"""(?:(?<=\S)[,;]\s+)?{_NAME}(?:\s+=\s*|=(?:\s+(?=["'“‘\[({{]))?)""")
_CURLY = re.compile(r"“([^“”]*)[“”]|”([^“”]*)”|‘([^‘’]*)’")
_QUOTED_AFTER_A_NAME = re.compile(r"""\A(\w+=)(["'])([^"']*)\2\Z""")
_QUOTED = re.compile(r"""\A((?:\w+=)?)(["'])([^"']*)\2\Z""")
_AFTER_THE_INPUT = re.compile(r"(?:\A|\s+)(?:output|explanation)\s*:\s.*", re.IGNORECASE | re.DOTALL)
_LAST_STOP = re.compile(r"""(?<=["'”’\]}])[.,;]\s*\Z""")


def is_in_notation(text: str) -> bool:
    return "=" in text or any(pattern.search(text) for pattern in (LABEL, _AFTER_THE_INPUT) if ":" in text)


def plain_tokens(rules: Rules, tokens: Sequence[str]) -> list[str]:
    """Rewrites tokens as bare values and name=value. A sign that the game's ALPHABET has stays a letter."""
    text, letters = _GAP.join(tokens), "".join(rules.alphabets.values())
    if not is_in_notation(text) and (rules.is_all_numbers or text.isascii()):
        return list(tokens)
    text, is_labelled = LABEL.subn("", _AFTER_THE_INPUT.sub("", text))
    text = _LAST_STOP.sub("", text)
    if "=" not in letters:
        text = _ASSIGNMENT.sub(_assignment, text)
    if not rules.is_all_numbers and not set("“”‘’") & set(letters):
        text = _CURLY.sub(lambda found: _in_plain_quotes(found, text), text)
    rewritten = text.split(_GAP) if text else []
    if set("\"'") & set(letters):
        return rewritten
    quoted = _QUOTED if is_labelled and len(rewritten) == 1 else _QUOTED_AFTER_A_NAME
    return [quoted.sub(r"\1\3", token) for token in rewritten]


def _assignment(found: re.Match[str]) -> str:
    follows_a_value = found[0][0] in ",;"
    return f"{_GAP if follows_a_value else ''}{found[1]}="


def _in_plain_quotes(found: re.Match[str], text: str) -> str:
    """Inside a list, a string keeps quotes of the plain kind. Alone it needs none."""
    inside = "".join(filter(None, found.groups()))
    return f'"{inside}"' if re.search(r"[\[({,]\s*\Z", text[max(0, found.start() - 9) : found.start()]) else inside
