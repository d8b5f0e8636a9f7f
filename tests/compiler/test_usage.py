import pytest

from perfectplay import describe


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("def moves(x): return [x - 1] * (x > 0)", "a value"),
        ("def moves(x): return [x[1:]] * (x[0] == x[-1])", "a value"),
        (
            "def moves(x):\n for i, h in enumerate(x):\n  yield from (x[:i] + (k,) for k in range(h))",
            "a list of whole numbers",
        ),
        ("def moves(x): return [x[1:]] * (sum(x) % 2)", "a list of whole numbers"),
        ("def moves(x): return [x[:i] + '1' + x[i + 1:] for i in range(len(x))]", "a string"),
        ("ALPHABET = '01'\ndef moves(x): return [x[1:]] * len(x)", "a string"),
        ("def moves(x): return [x] * (x[0][0] == '#')", "a list of strings"),
        ("def start(x): return x, 0\ndef moves(x, k): return [] * (x[k] == '0')", "a string"),
        ("def start(x): return (x,) * 3,\ndef moves(x): return [] * sum(x)", "a value"),
        ("def moves(x): return []\ndef cases(size): yield {'x': [[1, size]]}", "a list of lists"),
    ],
)
def test_kinds_without_annotations(file, source, kind):
    assert describe(file(source)).inputs == {"x": kind}


def test_a_lone_number_is_then_a_list(cli, file):
    rules = file("def moves(piles): return [piles[1:]] if piles and piles[0] > 0 else []")
    assert cli("batch", rules, stdin="1 2\n7\n").out == "P2\nP1\n"


def test_a_layout_reads_text_of_unknown_kind(cli, file):
    rules = file("LAYOUT = 'r c grid[r][c]'\ndef moves(grid): return [grid[1:]] if grid else []")
    assert cli("batch --contest", rules, stdin="2 3\n.#.\n...\n1 1\n#\n").out == "P2\nP1\n"
