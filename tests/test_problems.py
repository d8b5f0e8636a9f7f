"""The corpus in `problems/`: its index, its scorer, and the problems that the tests hold the product to."""

from random import Random

import pytest

from bench import corpus, score
from bench.scoring.export import MOST_SOURCE_BYTES, Judge
from perfectplay import check

TESTED = corpus.select("tested")
BEYOND_SEARCH = {"arc105d": 0, "arc151c": 2, "cf1874a": 0}
"""The number, from 0, of a sample that search cannot finish."""
GAPS = dict.fromkeys(("arc151c", "arc164c", "cf1383b", "cf1874a"), "Search did not finish")
"""The problems whose reference solution `check` may not vouch for on 300 inputs, each with a part of the reason."""
GAPS |= {"cf39e": "in floats", "cf630r": "held to at most"}


def name_of(problem):
    return problem.name


@pytest.mark.parametrize("problem", TESTED, ids=name_of)
def test_samples_and_small_cases(cli, problem):
    judge, rng = Judge(problem), Random(1)
    files = [one for number, one in enumerate(judge.files("samples")) if BEYOND_SEARCH.get(problem.name) != number]
    files += [judge.file([judge.reference["make"](rng, "small")]) for _ in range(15)]
    for given, wanted in files:
        assert cli("batch --contest", problem.game, stdin=given) == (0, wanted, "")


@pytest.mark.slow
@pytest.mark.parametrize("problem", TESTED, ids=name_of)
def test_check_agrees_with_the_reference(problem):
    result = check(problem.game, problem.reference()["answer"], options={"max_cases": 300})
    if result.verdict != "agrees":
        assert result.verdict == "unknown" and problem.name in GAPS, result
        assert GAPS[problem.name] in " ".join(result.gaps)


def test_every_file_is_in_the_index_with_tags_and_a_result():
    problems = corpus.read()
    listed = {problem.game for problem in problems}
    assert {path for path in corpus.FOLDER.glob("*.py") if not path.stem.endswith("_truth")} <= listed
    assert all(problem.tags and problem.result for problem in problems)
    assert all(problem.game.exists() for problem in problems if "built-in" not in problem.labels)


def test_labels_select_any_and_a_plus_asks_for_both():
    both, either = corpus.select("tree+atcoder"), corpus.select("tree", "atcoder")
    assert both and set(both) < set(either) and all({"tree", "atcoder"} <= problem.labels for problem in both)
    with pytest.raises(LookupError, match="trea"):
        corpus.select("trea")


@pytest.mark.parametrize(
    ("name", "recorded", "result", "change"),
    [
        ("dpk", "partial", "accepted", "won"),
        ("dpk", "partial", "overclaimed", "lost"),
        ("dpk", "partial", "partial", ""),
        ("cram", "P1", "P2", "lost"),
    ],
)
def test_a_result_is_compared_with_the_recorded_one(name, recorded, result, change):
    [problem] = [one for one in corpus.select(name) if one.command != "languages"]
    assert score.change(problem._replace(result=recorded), result) == change


def test_a_loss_is_shown_and_fails_the_run(capsys):
    [problem] = corpus.select("either_end")
    assert not score.score_all([problem._replace(result="1000")])
    assert "Lost: either_end" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "padding", "verdict", "wanted"),
    [
        ("n % 2 == 0", 0, "fits", "accepted"),
        ("n % 2 == 0", MOST_SOURCE_BYTES, "fits", "overclaimed"),
        ("n % 2 == 0", MOST_SOURCE_BYTES, "partial", "partial"),
        ("n % 2 == 0 && n < 100000", 0, "fits", "wrong"),
    ],
)
def test_the_judge(tmp_path, compiler, test, padding, verdict, wanted):
    [problem] = corpus.select("cf493d")
    body = f'long long n; std::cin >> n; std::cout << ({test} ? "white 1 2" : "black");'
    cpp = f"#include <iostream>\nint main() {{ {body} }}\n//{'x' * padding}\n"
    exported = {"cpp": cpp, "python": None, "method": "closed form", "verdict": verdict}
    assert Judge(problem).score(exported, tmp_path).result == wanted
