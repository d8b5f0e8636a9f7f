import json
import subprocess
import sys

import pytest

import perfectplay


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("permutation 1 1 1 1 1", "P2"),
        ("permutation 1,1", "P1"),
        ("permutation [1, 1]", "P1"),
        ("permutation VALUES=1 1", "P1"),
        ("permutation {2,2,3}", "P2"),
        ("palindrome abcbc", "P1"),
        ("palindrome letters=abccab", "P2"),
        ("reduction 1 4 5 2 a=2 b=3", "1"),
        ("reduction A=4 B=4 (1 4 5 2)", "2"),
        ("reduction 3 3 1 2 4 7 1 a = 4, b = 1", "7"),
        pytest.param(f"reduction {'9' * 5000} a={'9' * 5000} b=1{'0' * 5000}", "1", id="huge"),
    ],
)
def test_solve(cli, words, answer):
    assert cli("solve --quiet", words) == (0, f"{answer}\n", "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve permutaton 1", "Did you mean 'permutation'?"),
        ("slove permutation 1", "Did you mean 'solve'?"),
        ("solve permutation 1 --lines", "Did you mean '--line'?"),
        ("solve permutation 1 -1", "value -1 at position 2"),
        ("solve permutation", "missing input values"),
        ("solve reduction 1 a=1", "missing parameter b"),
        ("solve reduction 1 a=1 b=1 c=1", "no input or parameter 'c'"),
        ("solve reduction 1 a=1 a=2 b=1", "a was given twice"),
        ("solve palindrome ab cd", "'cd' is one value too many"),
        ("solve permutation 1 --limit 0", "above 0"),
        ("batch permutation nowhere.txt", "cannot read nowhere.txt"),
        ("batch permutation --say First", "the judge's words must be"),
    ],
)
def test_bad_commands(cli, words, message):
    status, out, err = cli(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_json(cli):
    result = json.loads(cli("solve permutation 1 1 --json").out)
    assert result.items() >= {"answer": "P1", "method": "formula", "bounded": False, "grundy": None}.items()
    assert result["best_move"]["state"] == [2, 1]
    assert json.loads(cli("solve permutation 2 2 3 --json").out)["best_move"] is None


def test_lines_end_and_say_why(cli):
    assert "cut after 200 moves" in cli("solve permutation --line", "1 " * 500).out
    assert "cut after 3 moves" in cli("solve permutation 1 1 1 1 --line --limit 3").out
    assert "settled" in cli("solve reduction 1 4 5 2 a=2 b=3 --line").out
    solution = perfectplay.solve("reduction", [5, 9], a=2, b=1, options={"line": True})
    assert (sum(move.gain for move in solution.line), solution.line_end) == (2, "over")


def test_moves_have_values(cli):
    out = cli("solve palindrome abcbc --moves").out
    assert "* write 'a'  wins in 3 moves" in out
    assert "  write 'b'  loses in 2 moves" in out


def test_judges_samples(cli):
    spacearr = "4\r\n4\r\n1 2 3 3\r\n4\r\n1 1 3 3\r\n5\r\n1 2 2 1 5\r\n3\r\n2 2 3"
    assert (
        cli("batch permutation --contest --say First,Second", stdin=spacearr).out == "First\nSecond\nSecond\nSecond\n"
    )
    doors = "6 3 2\n2 3 1 3 4 2\n5 3 3\n1 2 4 2 3\n5 5 6\n1 2 6 10 3\n"
    out = cli("batch reduction --contest", ["--prefix", "Case #{case}: "], stdin=doors).out
    assert out == "Case #1: 6\nCase #2: 2\nCase #3: 2\n"


def test_batch_json_lines_and_parameters(cli, file):
    out = cli("batch reduction a=1 b=1 --json", file("1 1 1\n1 1 1 a=2\n", "cases.txt")).out
    assert [(row["case"], row["answer"]) for row in map(json.loads, out.splitlines())] == [(1, 2), (2, 3)]


def test_play_with_hint_undo_and_an_illegal_move(cli):
    status, out, _ = cli("play palindrome abcbc", stdin="z\nundo\nhint\na\nundo\na\nc left\nundo\na\nb left\n")
    assert status == 0
    for text in ("'z' is not on the rack", "no move to take back", "Hint: write 'a'", "P1 wins. You win."):
        assert text in out


def test_play_as_p2_and_a_dealt_position(cli):
    out = cli("play permutation 1 2 2 3 5 --as P2", stdin="1\n5\n3\n2\n4\n").out
    assert "no element could then become 1" in out
    assert "You win." in out
    assert cli("play reduction --seed 3") == cli("play reduction --seed 3", stdin="")
    assert cli("play reduction", stdin="quit\n").status == 0


def test_games_help_and_version(cli):
    assert "palindrome" in cli("games").out
    assert "n a b values[n]" in cli("games reduction").out
    assert "Examples:" in cli("solve --help").out
    assert cli("--version").out == f"perfectplay {perfectplay.__version__}\n"


def test_a_closed_pipe_is_no_error(file):
    command = [sys.executable, "-m", "perfectplay", "batch", "permutation", file("1 1\n" * 500_000, "many.txt")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline() == b"P1\n"
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_solve_imports_nothing_heavy():
    script = (
        "import sys; from perfectplay.cli.main import run; run(['solve', 'permutation', '1', '-q']);"
        "print({'numpy', 'rich', 'starlette', 'matplotlib', 'platformdirs', 'subprocess'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["P2", "set()"]


@pytest.mark.parametrize(("n", "again", "player"), [(1, False, "P2"), (2, False, "P1"), (1, True, "P1")])
def test_a_line_shows_the_points_of_its_outcome(cli, file, n, again, player):
    rules = file(f"""
        from perfectplay import Move
        SCORING = True
        def outcome(n): return None if n else 7
        def moves(n): yield Move(n - 1, again={again})
    """)
    assert f"its outcome gives {player} +7." in cli("solve", rules, n, "--line").out


@pytest.mark.parametrize("n", [1, 2, 7, 30, 10**9])
def test_kayles_mirrors_as_its_reason_says(n):
    for move in perfectplay.solve("kayles", n, options={"line": True, "limit": 41}).line[::2]:
        assert all(move.state.count(pins) % 2 == 0 for pins in move.state)


def test_a_sharp_s_is_shown_as_one_letter():
    assert perfectplay.solve("palindrome", "ẞss").best_move.name == "write 'ß'"


def test_batch_wants_a_file_and_a_picture_wants_answers(cli):
    with pytest.raises(perfectplay.InputError, match="a path or an open file"):
        perfectplay.batch("nim", [[1, 2]])
    assert "--count keeps no answers" in cli("table wythoff a=0..9 b=0..9 --count --plot w.png").err
