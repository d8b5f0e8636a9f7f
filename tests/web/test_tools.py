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
RISING = """
FORMAT = 2
LAYOUT = "T / n / a[n]"
LIMITS = {"T": (1, 10), "n": (1, 100000), "a": (1, 10**9)}
def start(a: list[int]):
    return tuple(a), 0
def moves(a, last):
    if a and a[0] >= last - 1: yield a[1:], a[0]
    if a and a[-1] >= last - 1: yield a[:-1], a[-1]
"""
RARE = """
FORMAT = 2
def moves(row: str):
    if row: yield row[1:]
    if len(row) > 10**6: yield ""
"""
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


def test_a_gap_is_listed_and_its_formula_has_no_code(visit, file, tmp_path):
    file(RARE, "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server)
        page.goto("")
        click(page, "Guess a formula")
        expect(page.get_by_role("list", name="What the tests did not reach")).to_contain_text("len(row)", timeout=LONG)
        expect(page.get_by_role("button", name="Copy C++")).to_have_count(0)


def test_without_a_formula_an_unexplained_input_starts_play(visit, file, tmp_path):
    file(RISING, "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server)
        page.goto("")
        click(page, "Guess a formula")
        expect(page.get_by_role("list", name="What is known")).to_contain_text("Known by", timeout=LONG)
        link = page.locator("#report").get_by_role("link").first
        numbers, winner = link.inner_text().removeprefix("a=").split(": ")
        link.click()
        expect(field(page, "a")).to_have_value(numbers.replace(",", " "))
        expect(page.locator("#answer")).to_contain_text(winner)
