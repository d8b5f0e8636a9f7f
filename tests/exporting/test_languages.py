"""The main games in all six languages, as whole programs and as LeetCode's method."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from programs import in_any_language

from perfectplay import InputError, check, export, solve
from perfectplay.api.find import find_rules
from perfectplay.exporting.from_search import search_programs
from perfectplay.exporting.heading import headed
from perfectplay.exporting.own_formula import own_program
from perfectplay.exporting.problem import problem_of
from perfectplay.formats.writer import write_cases
from perfectplay.model.languages import LANGUAGES
from perfectplay.testing.sources.toolchains import why_it_cannot_run

ROOT = Path(__file__).parents[2]
SAMPLES = {
    "permutation": {"4\r\n4\r\n1 2 3 3\r\n4\r\n1 1 3 3\r\n5\r\n1 2 2 1 5\r\n3\r\n2 2 3": "First Second Second Second"},
    "palindrome": {"4\na\nabcbc\nabccab\nab\n": "P2 P1 P2 P2"},
    "reduction": {"6 3 2\n2 3 1 3 4 2\n": "6", "5 3 3\n1 2 4 2 3\n": "2", "5 5 6\n1 2 6 10 3\n": "2"},
}
each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def tools(language, compiler):
    if why_not := why_it_cannot_run(language):
        pytest.skip(why_not)


def full_size(game):
    rng = Random(game)
    if game == "permutation":
        return {"values": tuple(rng.randint(1, place) for place in range(200_000, 0, -1))}
    if game == "palindrome":
        return {"letters": "z" + "".join(rng.choices("abcdefghijklmnopqrstuvwxy", k=10**6 - 1))}
    top = 10**18 - 5  # As floats, these numbers are all equal.
    return {"values": tuple(top + rng.randint(-5, 5) for _ in range(200_000)), "a": top, "b": top + 1}


@pytest.mark.slow
@each_language
@pytest.mark.parametrize("game", SAMPLES)
def test_a_main_game_passes_the_samples_and_a_full_file(game, language, tools, tmp_path):
    problem = problem_of(find_rules(game), language=language)
    run = in_any_language(language, headed(own_program(problem, problem.formula, ""), problem, language), tmp_path)
    for given, wanted in SAMPLES[game].items():
        assert run(given).split() == wanted.split()
    case = full_size(game)
    assert run(write_cases(problem.layout, [case])) == problem.output_format.lines([solve(game, **case).answer])


def test_the_comment_has_all_that_a_reader_needs():
    problem = problem_of(find_rules("permutation"))
    source = headed(own_program(problem, problem.formula, ""), problem, "python")
    comment = " ".join(line[2:] for line in source.splitlines() if line.startswith("#"))
    for part in ("same length", "Input: T n values[n]", "1 <= n <= 2*10^5", "First if the first player wins"):
        assert part in comment


@pytest.mark.slow
def test_the_suffix_chooses_the_language(cli, compiler, tmp_path):
    out = tmp_path / "Main.java"
    ran = cli("export reduction --seconds 10 --time-limit 20 --json --out", out)
    result = json.loads(ran.out)
    assert (ran.status, result["language"], result["source"]) == (0, "java", out.read_text())
    assert result["seconds"] > 0 and "#include" in result["cpp"]


@pytest.mark.parametrize("language", ["cpp", "java"])
def test_a_language_without_its_tools_is_written_and_not_vouched_for(cli, monkeypatch, file, language):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    rules = "FORMAT = 2\nLIMITS = {'n': (0, 9)}\ndef moves(n: int): return range(n)\ndef formula(n): return n > 0"
    status, out, err = cli("export --seconds 5 --language", language, file(rules))
    assert status == 1 and "This source was not run" in out and "was not run, as" in err


def test_c_says_why_it_has_no_program(file):
    rules = """
        FORMAT = 2
        LIMITS = {"len(s)": (1, 9)}
        def moves(s: str): return [s[::-1][2:], s[1:] + s[1:2]][: len(s) > 2]
    """
    sources = next(search_programs(problem_of(find_rules(file(rules)), language="c"), False)).sources
    assert sources.refusals == {"c": "it needs a map"} and "cpp" in sources.texts


@pytest.mark.parametrize(("language", "name"), [("javascript", "sorted"), ("java", "Math"), ("cpp", "delete")])
def test_a_name_that_a_method_cannot_have(language, name):
    with pytest.raises(InputError, match="another name"):
        export("palindrome", options={"language": language, "function": name})


METHODS = {
    "a truth": (
        "problems/lc1908.py",
        {"java": "public boolean play(int[] piles)", "c": "bool play(int* piles, int pilesSize)"},
    ),
    "a score": ("problems/lc1140.py", {"cpp": "int play(std::vector<int>& piles)", "python": "def play(self, piles):"}),
    "a tree": ("tests/faults/inputs/deep_tree.py", {"csharp": "public string play(int[][] edges)"}),
}


@pytest.mark.slow
@each_language
@pytest.mark.parametrize("name", METHODS)
def test_a_method_agrees_with_the_rules(name, language, tools, tmp_path):
    game, heads = ROOT / METHODS[name][0], METHODS[name][1]
    problem = problem_of(find_rules(game), language=language, function="play")
    problem = replace(problem, has_whole_answers=not problem.rules.asks_winner)
    sources = next(search_programs(problem, has_cycles=False)).sources
    if language == "c" and name == "a tree":
        assert sources.refusals["c"]
        return
    assert heads.get(language, "") in sources.texts[language] and "main" not in sources.texts[language].lower()
    path = tmp_path / f"solution{LANGUAGES[language].suffixes[0]}"
    path.write_text(sources.texts[language])
    result = check(game, options={"source": path, "function": "play", "max_cases": 150, "timeout": 20})
    assert not result.counterexample and result.checked > 100


@pytest.mark.slow
@each_language
def test_export_tests_the_method_that_it_writes(language, tools):
    options = {"language": language, "function": "count", "seconds": 6, "time_limit": 20}
    result = export("reduction", options=options)
    assert result and result.seconds > 0 and "count(" in result.source
