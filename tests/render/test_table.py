import json


def test_strip_with_its_period(cli, monkeypatch):
    monkeypatch.setattr("perfectplay.proving.short.has_z3", lambda: False)
    out = cli("table subtraction n=0..99 take=2,4,7").out
    assert "Losing:    0 1 6 9 12" in out
    assert "Period:    3, from n=4 (pre-period 4), seen up to 99" in out


def test_grid_reads_without_colour(cli):
    lines = cli("table wythoff 0..2 0..3").out.splitlines()
    assert lines[:4] == ["a\\b  0 1 2 3", "  0  # . . .", "  1  . . # .", "  2  . # . ."]


def test_counts(cli):
    assert json.loads(cli("table subtraction n=0..99 --count --json --search").out)["counts"] == {"P1": 75, "P2": 25}


def test_lists_give_losing_positions_smallest_first(cli):
    assert "  heaps=1,2,3\n  heaps=1,3,2\n" in cli("table nim 1..4 1..4 1..4").out
    losing = json.loads(cli("table palindrome --size 2 --json").out)["losing"]
    assert [case["letters"] for case in losing[:6]] == ["a", "b", "c", "d", "aa", "ab"]


def test_ranges_of_parameters_skip_invalid_cases(cli):
    rows = cli("table reduction 1 1 a=0..2 b=1 --csv").out.splitlines()
    assert rows == ["values,a,b,answer", '"[1,1]",1,1,1', '"[1,1]",2,1,2']


def test_csv_keeps_text_as_text(cli, file):
    rules = file("ALPHABET = '=+'\ndef moves(s: str): return []")
    assert cli("table", rules, "--size 1 --csv").out == "s,answer\n'=,P2\n'+,P2\n"


def test_plot(cli, tmp_path):
    for ranges in ("wythoff 0..30 0..30", "kayles 0..50 --grundy"):
        assert cli("table", ranges, "--force --plot", tmp_path / "t.png").status == 0
        assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
    assert "one or two ranges" in cli("table nim 0..1 0..1 0..1 --force --plot", tmp_path / "t.png").err


def test_bad_ranges(cli):
    assert "smaller end first" in cli("table wythoff 5..1 3").err
    assert "needs a range" in cli("table wythoff 5 3").err


def test_scores_that_are_all_zero_have_a_period(cli, file):
    assert "Period:    1, from n=0" in cli("table", file("SCORING = True\ndef moves(n): return []"), "n=0..30").out


def test_too_many_inputs_are_refused(cli, monkeypatch):
    monkeypatch.setattr("perfectplay.testing.generators.listing.MOST_CASES", 1000)
    status, _, err = cli("table palindrome --size 30")
    assert status == 2 and "over 1,000 inputs up to size 5" in err
