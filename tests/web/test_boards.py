"""A game of each shape, played on its board."""

import pytest
from browsing import CLIPBOARD, click, history, paste, pieces, settle
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
GAMES = {
    "heaps": "nim&in.heaps=2+3+4",
    "numbers": "euclid.py&in.a=13&in.b=5",
    "cards": "stone_game.py&in.piles=5+3+4+5",
    "string": "irrefutable_outcome.py&in.s=IOIOIO",
    "grid": "tic-tac-toe&in.board=.../.../...",
    "grid from show": "bacterial_tactics.py&in.grid=...+.%23.+...+...",
    "tree": "game_on_tree.py&in.edges=1,2+2,3+2,4+4,5+1,6",
    "leaves": "game_on_leaves.py&in.n=5&in.x=3&in.edges=1,2+2,3+3,4+4,5",
    "graph": "cat_and_mouse.py&in.n=6&in.edges=2,4+4,5+5,1+3,6+6,2",
}


@pytest.mark.parametrize("address", GAMES.values(), ids=GAMES)
def test_to_the_end_by_clicking(page, address):
    page.goto(f"#game={address}&side=both")
    settle(page)
    while page.locator("#move-form").is_visible():
        played = history(page).count()
        assert played < 20
        page.locator("#board").get_by_role("button").last.click()
        expect(history(page).nth(played).or_(page.get_by_text("Which move, at"))).to_be_visible()
        if history(page).count() == played:
            page.locator("#moves button").first.click()
        expect(history(page)).to_have_count(played + 1)
        settle(page)
    expect(page.locator("#status")).to_contain_text("Game over.")
    assert history(page).count() >= 2


def test_a_click_plays_the_cell_the_edge_or_the_vertex(page):
    for game, piece, move in [
        ("grid", "row 1, column 3", "x top right"),
        ("tree", "edge 2 and 4", "cut 2-4"),
        ("leaves", "vertex 5", "remove 5"),
        ("graph", "vertex 4", "mouse to 4"),
    ]:
        page.goto(f"#game={GAMES[game]}&side=both")
        click(page, piece, "#board")
        expect(history(page)).to_contain_text([f"P1 {move}"])


def test_values_are_marked_on_the_board(page):
    page.goto("#game=nim&in.heaps=3+14+5")
    settle(page)
    expect(page.locator("#board .mark").first).to_be_hidden()
    page.get_by_role("switch").check()
    expect(page.locator("#board .mark:visible")).to_have_text(["✗", "✓", "✗"])


def test_a_move_far_down_the_list(page):
    page.goto("#game=nim&in.heaps=100+150+200&side=both")
    click(page, "heap 3", "#board")
    click(page, "take 7 from heap 3")
    page.get_by_label("Type or filter a move").fill("9 heap 3")
    expect(page.locator("#moves button")).to_have_text(["take 9 from heap 3"])
    page.keyboard.press("Enter")
    expect(history(page)).to_have_count(2)
    assert pieces(page) == ["heap 1: 100", "heap 2: 150", "heap 3: 184"]


def test_a_move_beyond_any_list_is_typed(page):
    page.goto("#game=nim&in.heaps=1000000000+999999999&side=both")
    settle(page)
    page.get_by_label("Type or filter a move").fill("take 12345 from heap 2")
    page.keyboard.press("Enter")
    expect(history(page)).to_have_text(
        ["P1 take 12345 from heap 2✗ This threw away the win. Best was: take 1 from heap 1."]
    )


@pytest.mark.parametrize(
    ("game", "name", "text", "drawn"),
    [
        ("game_on_tree.py", "edges", "4\n1 2\n2 3\n2 4\n", "edge 2 and 4"),
        ("game_on_tree.py", "edges", "1 2\r\n2 3\r\n2 4", "edge 2 and 4"),
        ("bacterial_tactics.py", "grid", "1\n2 7\n.......\n......#\n", "row 2, column 7: #"),
        ("bacterial_tactics.py", "grid", ".......\n......#", "row 2, column 7: #"),
    ],
)
def test_the_judges_text_is_pasted(visit, server, game, name, text, drawn):
    page = visit(server, permissions=CLIPBOARD)
    page.goto(f"#game={game}")
    settle(page)
    expect(page.locator("#fields")).to_contain_text("For example")
    paste(page, name, text)
    expect(page.locator("#board").get_by_label(drawn)).to_be_attached()


def test_positions_ahead_say_what_changed(page):
    page.goto(f"#game={GAMES['graph']}")
    settle(page)
    page.get_by_text("Positions ahead").click()
    expect(page.locator("#graph .position").first).to_have_text("now")
    assert {"mouse to 4", "mouse to 6", "cat to 6"} <= set(page.locator("#graph .position").all_text_contents())
    expect(page.locator("#graph").get_by_role("list", name="Key")).to_contain_text("P1 wins")
