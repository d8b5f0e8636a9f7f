import pytest

PAIR = "def moves(a: int, b: int):\n    if a >= 1: yield a - 1, b\n    if b >= 2: yield a, b - 2"
WORDS = "def moves(s: str, *, k: int = 1): return [s[k:]] if len(s) >= k > 0 else []"


@pytest.mark.parametrize(
    "text", ["b,a\n1,0\n", "B;A\r\n1;0\r\n", "b a\n1 0\n", '"b"\t"a"\n1\t0\n', "Results\nb,note,a\n1,x,0\n", "a,b\n0,1"]
)
def test_a_header_names_the_columns(cli, file, text):
    assert cli("batch", file(PAIR), stdin=text)[:2] == (0, "P2\n")


@pytest.mark.parametrize(("text", "cause"), [("b,a\n1\n", "2 columns"), ("a,a\n1,0\n", "a twice"), ("b\n1\n", "a=")])
def test_a_header_that_does_not_fit(cli, file, text, cause):
    status, out, err = cli("batch", file(PAIR), stdin=text)
    assert (status, out) == (2, "") and cause in err


def test_a_header_above_strings(cli):
    status, out, err = cli("batch palindrome", stdin="letters\nabcbc\n")
    assert (status, out) == (0, "P1\n") and "header" in err


@pytest.mark.parametrize(
    ("game", "ranges"),
    [
        (PAIR, "a=0..1 b=0..1"),
        (WORDS, "k=1..2 --size 2"),
        (f"ALPHABET = '=-,'\n{WORDS}", "--size 2"),
        ("def moves(answer: int): return range(answer)", "answer=0..5"),
        ("nim", "--size 4"),
        ("nim", "heaps=1,498..501"),
        ("reduction", "--size 6"),
        ("subtraction", "n=0..5 take=1,3"),
        ("palindrome", "--size 2"),
    ],
)
def test_batch_reads_what_table_writes(cli, file, game, ranges):
    game = file(game) if "def " in game else game
    written = cli("table", game, ranges, "--csv").out
    answers = [row.rpartition(",")[2] for row in written.splitlines()[1:]]
    assert len(answers) > 3 and cli("batch", game, stdin=written).out.split() == answers


@pytest.mark.parametrize(
    "text",
    ["b,a,2nd\n1,0,\n", "b a # sizes\n1 0\n", "b a (stones)\n1 0\n", "# b a\n1 0\n", "[b,a]\n[1,0]\n", "b: a:\n1 0\n"],
)
def test_a_header_with_more_round_it(cli, file, text):
    assert cli("batch", file(PAIR), stdin=text)[:2] == (0, "P2\n")


@pytest.mark.parametrize(("text", "flags"), [("first b then a\n1 0\n", []), ("b a\n1 0\n", ["--layout", "a b"])])
def test_a_title_in_another_order_is_refused(cli, file, text, flags):
    status, out, err = cli("batch", file(PAIR), flags, stdin=text)
    assert (status, out) == (2, "") and "would be read as a, b" in err


def test_a_lone_quoted_column(cli, file):
    assert cli("batch", file("def moves(s: str): return [''] * (s == 'ab')"), stdin='s\n"ab"\n').out == "P1\n"
