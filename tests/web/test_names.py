"""What the page says of a move or an ending is true of the one that is meant."""

import re

import pytest
from browsing import click, field, history, pieces, settle
from compatibility.observe import serving
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def type_move(page, text):
    settle(page)
    page.get_by_label("Type or filter a move").fill(text)
    page.keyboard.press("Enter")


def test_each_line_ahead_names_its_own_moves(page):
    page.goto("#game=subtraction&in.n=10&in.take=1+2+3")
    settle(page)
    with page.expect_response("**/api/graph") as response:
        page.get_by_text("Positions ahead").click()
    nodes, edges = (response.value.json()[part] for part in ("nodes", "edges"))
    expect(page.locator("#graph .position")).to_have_text([node["change"] for node in nodes])
    heaps = {0: 10}
    for edge in edges:
        left = heaps[edge["from"]] - int(nodes[edge["to"]]["change"].removeprefix("take "))
        assert heaps.setdefault(edge["to"], left) == left
        node = nodes[edge["to"]]
        assert (node["answer"] == "P1") == ((left % 4 != 0) == (node["depth"] % 2 == 0))
    assert len(edges) > 12


def test_no_name_ahead_is_cut(page):
    page.goto("#game=nim&in.heaps=1000000000+999999999+5")
    settle(page)
    page.get_by_text("Positions ahead").click()
    expect(page.locator("#graph .position").nth(1)).to_have_text(re.compile(r"^take \d+ from heap \d$"))
    spare = "all => all.map(one => one.querySelector('.box').getBBox().width - 18 - one.querySelector('.position').getBBox().width)"  # noqa: E501
    assert min(page.locator("#graph .node").evaluate_all(spare)) >= 0


def test_a_typed_move_is_never_taken_for_another(page):
    page.goto("#game=reduction&in.values=1+4+5+2&in.a=4&in.b=4")
    click(page, "element 1:")
    type_move(page, "lower element 1")
    expect(page.locator("#move-error")).to_contain_text("position 1 is out")
    expect(history(page)).to_have_count(2)

    page.goto("#game=palindrome&in.letters=tab&side=both&m=t")
    expect(history(page)).to_have_count(1)
    type_move(page, "t left")
    expect(page.locator("#move-error")).not_to_be_empty()
    expect(history(page)).to_have_count(1)


@pytest.mark.parametrize("text", ["add 3", "drop ab"])
def test_a_part_of_a_name_plays_nothing(visit, file, tmp_path, text):
    moves = '[Move(0, name="add -3"), Move(-1, name="drop abc")] * (n > 0)'
    with serving(tmp_path, str(file(f"from perfectplay import Move\ndef moves(n: int): return {moves}"))) as server:
        page = visit(server)
        page.goto("#game=game.py&in.n=3")
        type_move(page, text)
        expect(page.locator("#move-error")).to_contain_text("not the full name")


def test_a_repeated_position_is_called_that(page):
    page.goto("#game=reduction&in.values=9+2&in.a=4&in.b=4&side=both")
    for _ in range(5):
        click(page, "element 1:")
    expect(page.locator("#status")).to_contain_text("come up three times")


def test_moves_are_named_for_the_cell_that_was_clicked(page):
    page.goto("#game=bacterial_tactics.py&in.grid=...%0A...%0A...&side=both")
    click(page, "row 3, column 3", "#board")
    expect(page.locator("#moves button")).to_have_text([re.compile(r"3\D+3")] * 2)


def test_every_heap_offers_moves_and_every_winning_one_is_marked(page):
    page.goto("#game=nim&in.heaps=1000000000+999999999+5&side=both")
    click(page, "heap 3", "#board")
    expect(page.locator("#moves button").first).to_contain_text("from heap 3")
    page.goto("#game=nim&in.heaps=150+200+250&side=both&values=1")
    expect(page.locator("#board").get_by_label("heap 1: 150")).to_be_attached()
    expect(page.locator("#board .mark")).to_have_count(3)
    assert len(set(page.locator("#board .mark").all_text_contents())) == 1


def test_no_number_is_advised(page):
    page.goto("#game=nim&in.heaps=3+4&side=both")
    type_move(page, "jump")
    expect(page.locator("#move-error")).to_contain_text("'jump' is not the full name of a legal move")


def test_the_starters_have_boards(visit, cli, tmp_path):
    for shape in ("tree", "graph"):
        cli("new", str(tmp_path / f"{shape}.py"), "--shape", shape)
    with serving(tmp_path, "tree.py", "graph.py") as server:
        page = visit(server, viewport={"width": 375, "height": 700})
        page.goto("#game=tree.py&in.n=4&in.x=2&in.edges=1,2+2,3+3,4&side=both")
        click(page, "vertex 4", "#board")
        expect(history(page)).to_contain_text(["remove 4"])
        assert not any(label.startswith("vertex 4") for label in pieces(page))

        page.goto("#game=graph.py&in.n=6&in.token=1&in.edges=1,2+2,3+3,4+4,5+5,6+1,3&side=both")
        expect(page.locator("#moves button")).to_have_text(["go to 2", "go to 3"])
        assert page.locator("#board svg").bounding_box()["width"] <= page.locator("#board").bounding_box()["width"]


def test_rules_without_a_guard_and_a_refusal_are_explained(visit, file, tmp_path):
    file("def moves(n: int): return [n - 1, n - 2]\ndef valid(n): return 1 <= n <= 9**2 and n % 2 == 1", "my.py")
    with serving(tmp_path, "my.py", "--seconds", "2") as server:
        page = visit(server)
        page.goto("#game=my.py&in.n=4")
        expect(field(page, "n")).to_have_accessible_description(re.compile(r"n is from 1 to 9\^2, and n is odd"))
        field(page, "n").fill("5")
        expect(page.locator("main")).to_contain_text("n falls without end")
