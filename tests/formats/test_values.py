import pytest
from signatures import INTS, rules_of

from perfectplay.formats.display import case_tokens
from perfectplay.formats.values import read_line, read_tokens


@pytest.mark.parametrize(
    ("signature", "typed", "values"),
    [
        ("a: int, b: int", "3 -4", (3, -4)),
        ("a: int, b: int", "(3, 4)", (3, 4)),
        ("a: int, b: int", "4 a=3", (3, 4)),
        ("n: int, N: int", "N=1 n=2", (2, 1)),
        (f"a: {INTS}, k: int", "1,2,3 4", ((1, 2, 3), 4)),
        (f"a: {INTS}, k: int", "1 2 3 k=4", ((1, 2, 3), 4)),
        (f"k: int, a: {INTS}", "4 1 2 3", (4, (1, 2, 3))),
        (f"k: int, a: {INTS}", "4,1,2", (4, (1, 2))),
        (f"a: {INTS}, b: {INTS}", "[1, 2] [3]", ((1, 2), (3,))),
        (f"a: {INTS}, b: {INTS}", "[1,2],[3]", ((1, 2), (3,))),
        (f"a: {INTS}", "[]", ((),)),
        (f"n: int, *, take: {INTS}", "take=1,3 10", (10, (1, 3))),
        (f"n: int, e: tuple[{INTS}, ...]", "3 [[1, 2], [2, 3]]", (3, ((1, 2), (2, 3)))),
        (f"e: tuple[{INTS}, ...]", "[[1,2]]", (((1, 2),),)),
        (f"e: tuple[{INTS}, ...]", "[]", ((),)),
        (f"e: tuple[{INTS}, ...]", "[[],[1]]", (((), (1,)),)),
        (f"e: tuple[{INTS}, ...]", "1,2 2,3", (((1, 2), (2, 3)),)),
        ("s: str", "0110", ("0110",)),
        ("s: str", "#(a,b);", ("#(a,b);",)),
        ("s: str, k: int", "((1 2", ("((1", 2)),
        ("grid: tuple[str, ...]", "#. ..", (("#.", ".."),)),
        ("grid: tuple[str, ...]", '["#.", ".."]', (("#.", ".."),)),
        ("grid: tuple[str, ...]", "[#.,..]", (("#.", ".."),)),
        ("grid: tuple[str, ...]", "[.]", ((".",),)),
        ("n: int, *, misere: bool", "3 misere=True", (3, True)),
        ("x", "7", (7,)),
        ("x", "1 2", ((1, 2),)),
        ("x", "[[1],[2,3]]", (((1,), (2, 3)),)),
        ("x", "abc", ("abc",)),
        ("x", "01?", ("01?",)),
        ("x, y", "[1, 2] 3", ((1, 2), 3)),
    ],
)
def test_reading_and_writing_back(signature, typed, values):
    rules = rules_of(signature)
    case = rules.complete(read_tokens(rules, typed.split()))
    assert tuple(case.values()) == values
    assert rules.complete(read_line(rules, typed)) == case
    assert rules.complete(read_tokens(rules, case_tokens(rules, case))) == case


@pytest.mark.parametrize(
    "typed", ["values=1,500 2,500", "1,500 7", "1,500; 2,500", "7 12,345,678", "values=[1,500, 2,500]"]
)
def test_commas_that_may_separate_thousands(cli, typed):
    status, _, err = cli("solve reduction", [typed], "a=4 b=4")
    assert status == 2 and "ambiguous" in err
    assert "ambiguous" in cli("batch reduction a=4 b=4", stdin=typed).err
