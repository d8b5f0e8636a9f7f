"""The page in real Chromium."""

import re

import pytest
from browsing import click, history, pieces, settle
from playwright.sync_api import expect


def test_permutation_to_the_end_with_an_illegal_move(page):
    page.goto("#game=permutation&in.values=1+2+2+3+5&side=P2")
    expect(page.locator("#answer")).to_contain_text("P2 wins.")
    click(page, "element 1:")
    expect(page.locator("#move-error")).to_contain_text("position 1 cannot rise")
    click(page, "raise the element")
    expect(page.locator("#status")).to_contain_text("You win.")


def test_palindrome_with_undo_reload_and_back(page):
    page.goto("#game=palindrome&in.letters=abcbc")
    click(page, "letter b")
    expect(page.locator("#status")).to_contain_text("You lose.")
    expect(history(page).first).to_contain_text("threw away the win. Best was: write 'a'")
    click(page, "Undo")
    click(page, "letter a")
    page.reload()
    expect(history(page)).to_have_count(2)
    click(page, "letter b")
    click(page, "write 'b' on the left")
    expect(page.locator("#status")).to_contain_text("You win.")
    page.go_back()
    expect(history(page)).to_have_count(2)
    click(page, "Restart")
    expect(history(page)).to_have_count(0)


def test_reduction_by_keyboard_alone(page):
    page.goto("#game=reduction&in.values=1+2+1+9&in.a=2&in.b=3")
    settle(page)
    page.locator("#sides input").first.focus()
    for keys in (["Tab", "Enter"], ["Tab", "Enter"]):
        for key in keys:
            page.keyboard.press(key)
        settle(page)
    expect(page.locator("#status")).to_contain_text("The score is 2.")


def test_a_rules_file_with_markup_in_its_names(page):
    page.goto("#game=markup.py&in.n=4")
    page.get_by_role("switch").check()
    expect(page.locator("#moves button").first).to_have_text("<b>take 1</b><script>alert(1)</script>✓ wins in 3 moves")
    page.get_by_text("Positions ahead").click()
    expect(page.locator("#graph .node.best")).to_have_count(4)
    click(page, "take 1")
    click(page, "wins in 1 move")
    expect(page.locator("#status")).to_contain_text("You win.")
    assert page.locator("main img, main script, #moves b").count() == 0


def test_bad_input_is_explained_beside_its_field(page):
    page.goto("#game=reduction")
    settle(page)
    field = page.locator("[data-name=a]")
    field.fill("<i>")
    expect(field).to_have_accessible_description("⚠ expected a whole number for a, found '<i>' (stray '<')")
    expect(page.locator("#play")).to_be_hidden()
    field.fill("1000")
    expect(page.locator("#answer")).to_contain_text("a = 1000 is more than b")


def test_the_map_starts_play_from_a_cell(page):
    page.goto("")
    settle(page)
    page.get_by_label("Game", exact=True).select_option("wythoff")
    page.get_by_role("button", name="a = 3, b = 5: P2 wins").click()
    expect(history(page)).to_have_count(0)
    expect(page).to_have_url(re.compile("in.a=3&in.b=5"))
    assert pieces(page) == ["a: 3", "b: 5"]
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="b: 6")).to_be_visible()
    expect(page.locator("#map").get_by_role("list", name="Key")).to_contain_text("P2 wins")


@pytest.mark.slow
def test_a_huge_position_is_unknown(page):
    page.goto("#game=endless.py&in.n=0")
    expect(page.locator("#answer")).to_contain_text("Unknown.")


@pytest.mark.parametrize(
    "game", ["permutation", "palindrome", "reduction", "wythoff", "tic-tac-toe", "cat_and_mouse.py"]
)
@pytest.mark.slow
def test_nothing_overflows_a_phone(page, game):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"#game={game}&values=1")
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
