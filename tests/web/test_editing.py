"""A teacher's loop: the page follows the file, and runs the long commands on it."""

import re

import pytest
from browsing import click, history, pieces, settle
from compatibility.observe import serving
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
TAKE = """
FORMAT = 2
LAYOUT = "n"
LIMITS = {{"n": (1, 10**9)}}
def moves(n: int):
    return range(max(0, n - {most}), n)
"""
WORDS = "def moves(s: str): return {s[:at] + s[at + 1:] for at in range(len(s))}"


def test_the_page_follows_the_file(visit, file, tmp_path):
    file(TAKE.format(most=2), "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server)
        page.goto("")
        expect(page.get_by_label("Game", exact=True)).to_have_value("my.py")
        page.goto("#game=my.py&in.n=6")
        expect(page.locator("#answer")).to_contain_text("P2 wins")

        file(TAKE.format(most=3), "my.py")
        expect(page.locator("#answer")).to_contain_text("P1 wins")
        expect(page.locator("#moves button")).to_have_count(3)

        file(TAKE.format(most="("), "my.py")
        expect(page.locator("#file-problems")).to_contain_text("my.py, line 5")
        expect(page.locator("#answer")).to_be_hidden()
        page.goto("#game=nim&in.heaps=1+2")
        expect(page.locator("#answer")).to_contain_text("P1 wins")
        page.go_back()

        file(TAKE.format(most="most"), "my.py")
        expect(page.locator("#form-error")).to_contain_text(re.compile("line 5.*most"))

        file(TAKE.format(most=5) + "def formula(n): return n % 4 != 0\ndef vaild(n): return True", "my.py")
        expect(page.locator("#file-problems")).to_contain_text(re.compile("line 7.*vaild"))
        expect(page.locator("#doubt")).to_contain_text("it says P1 wins, and the rules say P2 wins")

        file(TAKE.format(most=5), "my.py")
        expect(page.locator("#file-problems")).to_be_empty()
        settle(page)
        expect(page.locator("#doubt")).to_be_empty()
        expect(page.locator("#answer")).to_contain_text("P2 wins")


def test_an_edit_that_reorders_the_moves_keeps_the_game(visit, file, tmp_path):
    file("def moves(n: int): return [n - take for take in (1, 2, 3) if take <= n]", "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server)
        page.goto("#game=my.py&in.n=13&side=both")
        click(page, "to 12")
        file("def moves(n: int): return [n - take for take in (3, 2, 1) if take <= n]", "my.py")
        expect(page.locator("#moves button").first).to_have_text("to 9")
        expect(history(page)).to_have_text(["P1 to 12"])


def test_an_open_tab_after_a_restart(visit, file, tmp_path):
    file(TAKE.format(most=2), "my.py")
    with serving(tmp_path, "my.py") as server:
        page = visit(server)
        page.goto("#game=my.py&in.n=6")
        expect(page.locator("#answer")).to_contain_text("P2 wins")
    file(TAKE.format(most=3), "my.py")
    with serving(tmp_path, "my.py", port=server.rstrip("/").rpartition(":")[2]):
        expect(page.locator("#answer")).to_contain_text("P1 wins")
        expect(page.locator("#moves button")).to_have_count(3)


def test_moves_from_a_set_keep_their_places(visit, file, tmp_path, monkeypatch):
    file(WORDS, "my.py")
    address, boards = "#game=my.py&in.s=abcdefgh&side=both", []
    for seed in "123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        with serving(tmp_path, "my.py") as server:
            page = visit(server)
            page.goto(address)
            if not boards:
                click(page, "letter 3", "#board")
                expect(history(page)).to_have_count(1)
                address = page.url.removeprefix(server)
            boards.append("".join(label[-1] for label in pieces(page)))
    assert boards == ["abdefgh"] * 3
