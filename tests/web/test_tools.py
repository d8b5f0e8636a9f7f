"""The long commands, as the page runs them under "For every input"."""

import pytest
from browsing import CLIPBOARD, click, field
from compatibility.observe import serving
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
TAKE = """
FORMAT = 2
LAYOUT = "n"
LIMITS = {"n": (1, 10**9)}
def moves(n: int):
    return range(max(0, n - 2), n)
"""
ONE_FAR_MOVE = TAKE.replace("    return", "    if sum(map(int, str(n))) == 80:\n        return [0]\n    return")
ONE_EXCEPTION = TAKE.replace("    return", "    if n == 21:\n        return [18]\n    return")
LONG = 90_000


def copied(page, title):
    click(page, f"Copy {title}")
    return page.evaluate("navigator.clipboard.readText()")


def test_guess_prove_and_export(visit, file, tmp_path, compiler):
    file(TAKE, "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server, permissions=CLIPBOARD)
        page.goto("")
        report = page.locator("#report")
        click(page, "Export a program")
        expect(page.locator("#progress")).to_contain_text("export:")
        click(page, "Stop")
        expect(report).to_contain_text("Stopped.")
        page.get_by_label("The judge's words").fill("Ann,Ben")
        for button, said in [("Guess", "multiple of 3"), ("Prove", "Proved"), ("Export", "fits the limits")]:
            click(page, button)
            expect(report).to_contain_text(said, timeout=LONG)
        assert all(part in copied(page, "C++") for part in ("int main()", '"Ann"'))


def test_with_no_compiler_python_is_exported_in_leetcodes_form(visit, file, tmp_path, monkeypatch):
    file(TAKE, "my.py")
    monkeypatch.setenv("PERFECTPLAY_CXX", "")
    with serving(tmp_path, "my.py") as server:
        page = visit(server, permissions=CLIPBOARD)
        page.goto("")
        report = page.locator("#report")
        page.get_by_label("LeetCode's method").fill("f(); import os")
        click(page, "Export a program")
        expect(report).to_contain_text("f(); import os")
        page.get_by_label("LeetCode's method").fill("canWin")
        click(page, "Export a program")
        expect(report).to_contain_text("compiler", timeout=LONG)
        page.get_by_label("Language").select_option("Python")
        click(page, "Export a program")
        expect(report).to_contain_text("The Python fits the limits", timeout=LONG)
        assert "def canWin(self, n" in copied(page, "Python")


def test_guess_takes_the_parameters_as_typed(page):
    page.goto("#game=subtraction&in.n=10&in.take=1+3+4")
    click(page, "Guess a formula")
    expect(page.locator("#report")).to_contain_text("7", timeout=LONG)
    expect(page.locator("#report")).not_to_contain_text("multiple of 4")
    field(page, "take").fill("1 2")
    expect(page.locator("#report")).to_be_empty()
