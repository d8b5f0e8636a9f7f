import dataclasses
import subprocess
import sys

import pytest

import perfectplay
from perfectplay import Options, PerfectPlayError

COUNT_DOWN = "def moves(n: int): return [n - 1] if n else []\ndef cases(size): return [{'n': size}] * (size < 9)"
SETTINGS = {
    **dict.fromkeys(("grundy", "line", "moves", "count", "contest", "force"), True),
    "limit": 1,
    "size": 3,
    "layout": "n",
    "say": "a,b",
    "prefix": "x",
    "run": "false",
    "against": ["false"],
}
USED_BY = {
    "solve": {"grundy", "line", "moves", "limit"},
    "table": {"grundy", "count", "size"},
    "batch": {"grundy", "contest", "layout"},
    "play": set(),
    "check": {"run", "layout", "say", "prefix"},
}


@pytest.fixture
def commands(file):
    rules, cases = file(COUNT_DOWN), file("3\n4\n", "cases.txt")
    return {
        "solve": lambda options: perfectplay.solve(rules, 5, options=options),
        "table": lambda options: perfectplay.table(rules, range(5), options=options).answers,
        "batch": lambda options: list(perfectplay.batch(rules, cases, options=options)),
        "play": lambda options: perfectplay.play(rules, 5, options=options).reply(),
        "check": lambda options: perfectplay.check(rules, "n % 2", options=options),
    }


@pytest.mark.parametrize("name", USED_BY)
def test_an_option_of_another_command_changes_nothing(commands, name):
    foreign = {option: value for option, value in SETTINGS.items() if option not in USED_BY[name]}
    assert commands[name](foreign) == commands[name]({})


def test_check_has_no_use_for_grundy():
    assert perfectplay.check("nim", options={"grundy": True, "max_cases": 50})


@pytest.mark.parametrize("value", [0, -1, 0.5, 10**400, float("inf"), float("nan"), "", "x", [], [1], object()])
def test_no_value_gives_a_traceback(commands, value):
    for field in dataclasses.fields(Options):
        for command in commands.values() if field.name != "compile" else ():
            try:
                assert command({field.name: value}) is not None
            except PerfectPlayError as error:
                assert str(error)


@pytest.mark.parametrize("flag", ["--seconds", "--timeout"])
def test_no_limit(cli, file, flag):
    assert cli("check", file(COUNT_DOWN), "--formula n%2", flag, "inf").status == 0


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-", ">/dev/full"])
@pytest.mark.parametrize("command", ["batch nim", "play nim 1 2"])
def test_closed_streams(command, closing):
    script = f'echo 1 | "$0" -m perfectplay {command} {closing}'
    ran = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)
    assert "Traceback" not in ran.stderr and ran.returncode == (0 if closing == "2>&-" else 2)
