from random import Random

import pytest

from perfectplay.api.find import find_rules
from perfectplay.testing.generators.cases import Cases
from perfectplay.testing.generators.sampler import Sampler


def test_random_cases_stay_where_the_hook_can_make_them(file):
    rules = file("""
        from itertools import product
        def moves(rows: tuple[str, ...]): return []
        def cases(size):
            assert size < 20
            return ({"rows": rows} for rows in product(map("".join, product(".#", repeat=size)), repeat=2))
    """)
    case = Sampler(Cases(find_rules(rules), {}), Random(0)).valid_case(40)
    assert 12 < len(case["rows"][0]) < 19


@pytest.mark.parametrize(
    "command",
    ["check --formula False --max-cases 300", "guess --seconds 2", pytest.param("tests --out", marks=pytest.mark.slow)],
)
def test_every_command_keeps_to_a_files_own_cases(cli, file, tmp_path, command):
    rules = file("""
        def moves(row: tuple[int, ...]):
            assert sorted(row) == list(range(len(row))), open(__file__ + ".strayed", "w").close()
            return []
        def cases(size): yield {"row": range(size)}
    """)
    name, *flags = command.split()
    assert cli(name, rules, flags, [tmp_path / "out"] if name == "tests" else []).status in (0, 1)
    assert not list(tmp_path.glob("*.strayed"))


def test_a_declared_alphabet_is_kept_and_the_default_is_widened(file):
    def letters(source):
        sampler = Sampler(Cases(find_rules(file(source)), {}), Random(0))
        return set("".join(sampler.valid_case(20)["s"] for _ in range(100)))

    assert letters("ALPHABET = 'abc'\ndef moves(s: str): pass") == set("abc")
    assert letters("def moves(s: str): pass") > set("abcxyz")
