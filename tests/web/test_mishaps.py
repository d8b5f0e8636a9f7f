"""What goes wrong between a person and the page: haste, a lost connection, a small screen."""

import re

import pytest
from browsing import click, field, history, pieces, settle
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
REDUCTION = "#game=reduction&in.values=1+4+5+2&in.a=4&in.b=4"


def test_a_settled_score_is_explained(page):
    page.goto(REDUCTION)
    click(page, "element 1:")
    click(page, "element 2:")
    expect(page.locator("#status")).to_contain_text("above a = 4")
    expect(page.locator("#status")).to_contain_text("The score counts the elements that P1 has put out")
    expect(page.locator("#play")).not_to_contain_text("Click a bar")


@pytest.mark.parametrize(
    ("moves", "said"),
    [(["b", "b left"], "bb"), (["a", "b left", "c right", "b right", "c right"], "rack")],
)
def test_the_end_of_a_word_is_explained(page, moves, said):
    page.goto("#game=palindrome&in.letters=abcbc&side=both" + "".join(f"&m={move}" for move in moves))
    expect(page.locator("#status")).to_contain_text(said)
    expect(page.locator("#play")).not_to_contain_text("Pick a letter")


def test_the_old_answer_goes_while_searching(page):
    page.goto("#game=grundys_game.py&in.n=10")
    expect(page.locator("#answer")).to_contain_text("P2 wins")
    field(page, "n").fill("1000000")
    expect(page.locator("#answer")).to_have_text("Searching…")
    expect(page.locator("#board")).to_be_empty()


def test_back_returns_to_the_position_before(page):
    page.goto("#game=nim&in.heaps=9")
    for heaps in ("1 2", "3 3"):
        settle(page)
        field(page, "heaps").fill(heaps)
        field(page, "heaps").press("Enter")
        expect(page).to_have_url(re.compile(heaps.replace(" ", ".")))
    settle(page)
    page.go_back()
    expect(field(page, "heaps")).to_have_value("1 2")
    assert pieces(page) == ["heap 1: 1", "heap 2: 2"]


def test_a_space_or_solve_keeps_the_game(page):
    page.goto(REDUCTION)
    click(page, "element 1:")
    field(page, "values").press("End")
    field(page, "values").press("Space")
    expect(page).to_have_url(re.compile(r"2\+&"))
    click(page, "Solve")
    expect(history(page)).to_have_count(2)


def test_a_click_straight_after_typing_is_in_the_position_shown(page):
    page.goto(f"{REDUCTION}&side=both")
    settle(page)
    page.clock.install()
    page.clock.pause_at(2**40)
    field(page, "values").fill("9 9")
    page.get_by_role("button", name="element 4:").click()
    page.clock.run_for(1000)
    expect(history(page)).to_have_count(1)
    expect(field(page, "values")).to_have_value("1 4 5 2")


@pytest.mark.parametrize("pause", [0, 200])
def test_a_double_click_is_one_move(page, pause):
    page.goto("#game=subtraction&in.n=20&side=both")
    settle(page)
    page.get_by_role("button", name="take 1").dblclick(delay=pause)
    page.wait_for_timeout(500)
    assert pieces(page) == ["n: 19"]


def test_the_board_outlasts_a_lost_connection(page):
    page.goto("#game=subtraction&in.n=20&side=both&m=1")
    settle(page)
    page.context.set_offline(True)
    click(page, "Undo")
    expect(page.locator("#move-error")).to_contain_text("The server does not answer")
    assert pieces(page) == ["n: 19"]
    click(page, "Solve")
    expect(page.locator("#form-error")).to_contain_text("The server does not answer")
    page.context.set_offline(False)
    click(page, "Undo")
    assert pieces(page) == ["n: 20"]


def test_an_address_with_an_illegal_move_opens_before_it(page):
    page.goto("#game=subtraction&in.n=20&side=both&m=1&m=77&m=1")
    expect(page.locator("#move-error")).to_contain_text("move 2: '77' is not the full name of a legal move")
    assert pieces(page) == ["n: 19"]


def test_a_map_cell_brings_the_game_into_view(page):
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto("#game=wythoff&in.a=15&in.b=18")
    click(page, "a = 19, b = 17:")
    expect(page.get_by_role("button", name="a: 19")).to_be_in_viewport()


def test_long_values_and_many_bars_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"#game=reduction&in.values={'+'.join(map(str, range(100_001, 100_013)))}&in.a=100005&in.b=200000")
    settle(page)
    numbers = page.locator(".fill b")
    assert numbers.evaluate_all("all => all.filter(one => one.scrollWidth <= one.clientWidth).length") == 12
    expect(page.get_by_text("Scroll sideways")).to_be_visible()
    line, last = page.locator(".reach").bounding_box(), page.locator(".bar").last.bounding_box()
    assert line["x"] + line["width"] >= last["x"] + last["width"]


@pytest.mark.parametrize(
    ("address", "marked"),
    [
        ("reduction&in.values=1+x&in.a=-1&in.b=y", {"values": "'x'", "a": "-1", "b": "'y'"}),
        ("palindrome&in.letters=ab+c", {"letters": "a space at position 3"}),
        ("wonderland_chase.py&in.alice=1&in.queen=1&in.n=2&in.edges=1,2", {"queen": "alice is not queen"}),
    ],
)
def test_each_bad_field_is_marked(page, address, marked):
    page.goto(f"#game={address}")
    for name, words in marked.items():
        expect(field(page, name)).to_have_accessible_description(re.compile(re.escape(words)))
    expect(page.locator("#form")).not_to_contain_text(re.compile(r"U\+|line \d"))


def test_a_typo_that_is_deleted_keeps_the_game(page):
    page.goto(REDUCTION)
    click(page, "element 1:")
    field(page, "values").press("End")
    for key, address in [("x", "2x&"), ("Backspace", "m="), ("7", "27&"), ("Backspace", "m=")]:
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(address))
    expect(history(page)).to_have_count(2)


def test_what_is_typed_in_one_go_is_one_step_back(page):
    page.goto("#game=subtraction&in.n=9")
    settle(page)
    for text in ("1", "12", "123"):
        field(page, "n").fill(text)
        expect(page).to_have_url(re.compile(f"n={text}"))
    settle(page)
    page.go_back()
    expect(field(page, "n")).to_have_value("9")


def test_a_change_of_side_keeps_what_was_just_typed(page):
    page.goto("#game=subtraction&in.n=9")
    settle(page)
    page.clock.install()
    page.clock.pause_at(2**40)
    field(page, "n").fill("14")
    page.get_by_label("both").check()
    expect(page).to_have_url(re.compile("n=14.*side=both"))


@pytest.mark.parametrize("status", [None, 503])
def test_the_computer_replies_once_the_server_answers_again(visit, server, status):
    page = visit(server)
    page.goto("#game=subtraction&in.n=20")
    settle(page)

    def refuse_the_reply(route):
        if len(route.request.post_data_json["moves"]) < 2:
            route.continue_()
        elif status:
            route.fulfill(status=status, json={"error": "too many searches are running: try again", "field": None})
        else:
            route.abort()

    page.route("**/api/play", refuse_the_reply)
    page.get_by_role("button", name="take 1").click()
    expect(page.locator("#move-error")).to_contain_text("too many searches" if status else "does not answer")
    page.unroute("**/api/play")
    expect(history(page)).to_have_count(2)
    expect(page.locator("#move-error")).to_be_empty()


def test_undo_while_the_computer_thinks(visit, server):
    page = visit(server)
    page.goto("#game=subtraction&in.n=20")
    settle(page)
    page.clock.install()
    page.clock.pause_at(2**40)
    page.get_by_role("button", name="take 1").click()
    expect(history(page)).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(history(page)).to_have_count(0)
    page.clock.run_for(2000)
    assert pieces(page) == ["n: 20"]
