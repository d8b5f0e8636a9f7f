import pytest
from signatures import INTS, rules_of

from perfectplay.formats.layouts import layout_of
from perfectplay.formats.writer import write_cases


@pytest.mark.parametrize(
    ("signature", "layout", "values", "text"),
    [
        (f"a: {INTS}, *, k: int", None, ((5, 6), 7), "1\n2\n5 6\n7\n"),
        (f"a: {INTS}, *, k: int", "n k a[n]", ((5, 6), 7), "2 7\n5 6\n"),
        ("a: int, b: int", "T a / b", (1, 2), "1\n1\n2\n"),
        (f"e: tuple[{INTS}, ...]", "n e[n-1][2]", (((1, 2), (2, 3)),), "3\n1 2\n2 3\n"),
        ("g: tuple[str, ...]", "r c g[r][c]", (("#..", "..."),), "2 3\n#..\n...\n"),
        ("s: str", "T n s[2*n]", ("abcd",), "1\n2\nabcd\n"),
    ],
)
def test_writing_by_layout(signature, layout, values, text):
    rules = rules_of(signature)
    assert write_cases(layout_of(rules, layout), [dict(zip(rules.arguments, values, strict=True))]) == text
