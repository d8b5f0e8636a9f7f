"""Each command once, on Windows. `.ci/windows` runs this under Wine, and it runs as it is on the real thing."""

import json
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

from perfectplay.testing.process import run

RULES = """
FORMAT = 2
LAYOUT = "T / n"
LIMITS = {"T": (1, 10), "n": (1, 1000)}
def moves(n: int): return [n - take for take in (1, 2, 3) if take <= n]
"""
COMMAND = [sys.executable, "-m", "perfectplay"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("take.py").write_text(RULES)


def perfectplay(*words, stdin="", status=0):
    ran = subprocess.run([*COMMAND, *words], input=stdin, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("command", "stdin", "wanted"),
    [
        ("games", "", "palindrome"),
        ("new mine.py", "", "mine.py"),
        ("solve palindrome S = “ébcbc”", "", "'é' is the only letter"),
        ("batch reduction --contest", "5 3 3\n1 2 4 2 3\n", "2"),
        ("table take.py n=1..30", "", "Period"),
        ("play take.py 3", "3\n", "win"),
        ("guess take.py", "", "multiple of 4"),
        ("prove take.py --formula n%4!=0 --seconds 60", "", "Proved"),
        ("tests take.py --out take --format kattis", "", "problem.yaml"),
    ],
)
def test_a_command(command, stdin, wanted):
    assert wanted in perfectplay(*command.split(), stdin=stdin)


def test_native_search_loads():
    assert perfectplay("solve", "wythoff", "12", "20", "--search", "--compile", "--quiet").strip() == "P2"


def test_native_search_can_give_up_and_hand_back():
    Path("huge.py").write_text("def moves(n: int): return [n // 2] if n * n * n * n > 0 else []")
    assert perfectplay("solve", "huge.py", str(2**40), "--compile", "--quiet").startswith("P1")


def test_export_and_check_what_it_wrote():
    perfectplay("export", "take.py", "--out", "a.c", "--time-limit", "20", "--seconds", "10")
    assert b"\r" not in Path("a.c").read_bytes()
    assert "Agrees" in perfectplay("check", "take.py", "--source", "a.c", "--max-cases", "1000", "--timeout", "20")


def test_a_stack_overflow_is_named():
    Path("a.cpp").write_text("int f(int n) { volatile char room[4000] = {}; return f(n + 1) + f(n + 2) + room[0]; }")
    words = ["check", "take.py", "--source", "a.cpp", "--function", "f", "--timeout", "20", "--json"]
    assert "a stack overflow" in json.loads(perfectplay(*words, status=1))["counterexample"]["detail"]


def test_memory_is_measured_behind_the_launcher_of_a_venv():
    venv.create("env")
    command = [r"env\Scripts\python.exe", "-c", "import time; kept = b'x' * (200 << 20); time.sleep(20)"]
    assert run(command, "", seconds=30, most_bytes=100, most_memory=100).kind == "memory"


def test_the_page_serves_its_script_as_a_script():
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            with urllib.request.urlopen(f"{address.rstrip('/.')}/main.js", timeout=60) as reply:
                assert reply.headers.get_content_type() == "text/javascript"
        finally:
            server.kill()
