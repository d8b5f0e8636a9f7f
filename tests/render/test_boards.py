"""What is drawn of a state, and which pieces each move touches."""

import copy
import pickle
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

import perfectplay
from perfectplay import InputError, play
from perfectplay.model.board import Caption, GridPanel, Network, Row

ROOT = Path(__file__).parents[2]
WALK = """
    from perfectplay import Digraph
    FORMAT = 2
    def moves(at: int, *, n: int, edges: Digraph): return [v for u, v in edges if u == at]
"""
ROOK = """
    from perfectplay import Grid
    FORMAT = 2
    def moves(r: int, c: int, *, grid: Grid):
        return [(y, x) for y, x in ((r + 1, c), (r, c + 1)) if y < len(grid) and x < len(grid[0]) and grid[y][x] == "."]
"""
PAIRS = """
    def start(a: list[int], b: list[int]): return tuple(zip(a, b))
    def moves(cards): return [cards[1:], cards[:-1]] if cards else []
"""
MARKUP = "FORMAT = 2\ndef moves(s: str): return [s[1:]] if s else []\ndef show(s): return '<b>&</b>: ' + s + '\\0'"


def touched(match):
    return {move.advice.name: move.pieces for move in match.view.moves(50).moves}


def test_a_token_on_a_graph_needs_no_show(file):
    match = play(file(WALK), 1, n=3, edges=[(1, 2), (1, 3), (2, 3)])
    assert match.view.board == (Network("edges", ((1, 2), (1, 3), (2, 3)), {1: "at"}, "digraph"),)
    assert touched(match) == {"to 2": ["0:2"], "to 3": ["0:3"]}


def test_a_token_on_a_grid_keeps_the_coordinates_of_the_rules(file):
    match = play(file(ROOK), 0, 0, grid=["..", "#."])
    assert match.view.board == (GridPanel("grid", ((".", "."), ("#", ".")), {(0, 0): "token"}, first=0),)
    assert touched(match) == {"to r=0 c=1": ["0:0,1"]}


@pytest.mark.parametrize("fields", ["x: int, y: int", "y: int, x: int"])
@pytest.mark.parametrize("first", [0, 1])
def test_the_rules_say_whether_x_is_the_row(file, fields, first):
    source = f"""
        from perfectplay import Grid
        FORMAT = 2
        def moves({fields}, *, grid: Grid):
            down = x + 1
            return [({fields.replace(": int", "").replace("x", "down")})] if down - {first} < len(grid) else []
    """
    match = play(file(source), first, first, grid=[".#", "..", ".."])
    assert list(touched(match).values()) == [["0:1,0"]]


def test_equal_heaps_of_a_sorted_state_stand_for_each_other(file):
    source = (
        "def moves(a: list[int]): return [tuple(sorted((*a[:i], x - 1, *a[i + 1:]))) for i, x in enumerate(a) if x]"
    )
    assert touched(play(file(source), [1, 3, 3]))["to 1 2 3"] == ["0:1", "0:2"]
    assert touched(play("nim", [1, 3, 3]))["take 1 from heap 2"] == ["0:1"]


def test_a_counter_is_no_token(file):
    source = WALK.replace("at: int", "left: int, at: int").replace("[v for", "[(left - 1, v) for")
    match = play(file(source), 4, 1, n=4, edges=[(1, 2), (2, 3), (3, 4), (1, 3)])
    assert match.view.board[0].marks == {1: "at"}


def test_a_cell_goes_to_the_smallest_bite(file):
    source = """
        FORMAT = 2
        def moves(rows: list[int]):
            bites = [(y, x) for y, row in enumerate(rows) for x in range(row) if x or y]
            return [rows[:y] + tuple(min(row, x) for row in rows[y:]) for y, x in bites]
        def show(rows): return "\\n".join("o" * row for row in rows if row)
    """
    assert list(touched(play(file(source), [2, 2])).values()) == [["0:0,1"], ["0:1,0"], ["0:1,1"]]


def test_only_the_ends_of_equal_cards_are_taken():
    match = play(ROOT / "examples" / "stone_game.py", [2, 2, 7, 2, 2, 2])
    assert list(touched(match).values()) == [["0:0"], ["0:5"]]


def test_marks_that_go_and_coordinates_from_0(file):
    source = """
        from perfectplay import Grid
        FORMAT = 2
        def moves(r: int, c: int): return [(-1, -1)] if r >= 0 else []
        def show(r, c): return Grid(["...", "..."], marks={(r, c): "R"} if r >= 0 else {})
    """
    match = play(file(source), 1, 2)
    assert match.view.board[0].first == 0 and list(touched(match).values()) == [["0:1,2"]]


def test_a_filter_takes_numbers_whole_and_says_where_it_gave_up():
    assert play("wythoff", 12, 15).view.moves(9, ["a=1", "b=3"]) == ([], False)
    assert play("nim", [19_999, 50]).view.moves(9, piece="0:1").is_cut


def test_a_formula_that_is_wrong_further_on(file):
    match = play(
        file("def moves(n: int): return range(max(0, n - 2), n)\ndef formula(n): return n % 3 != 0 or n == 6"), 7
    )
    assert match.view.doubt(match.inputs) is None
    match.move("to 6")
    assert "for this position, with P1 to move, it says P1 wins" in match.view.doubt(match.inputs)


def test_the_moves_of_the_tree_example_keep_their_places():
    match = play(ROOT / "examples" / "game_on_tree.py", [(1, 2), (2, 3), (2, 4), (4, 5), (1, 6)])
    assert [text for text, move in match.moves().items() if move.best] == ["5"]


def test_a_token_that_steps_under_another_can_be_clicked():
    match = play(ROOT / "examples" / "cat_and_mouse.py", n=3, edges=[(1, 2), (2, 3), (1, 3)])
    assert touched(match) == {"mouse to 1": ["0:1"], "mouse to 3": ["0:3"]}


def test_pairs_stay_cards_however_many_are_left(file):
    match = play(file(PAIRS), [1, 2, 3], [4, 5, 6])
    match.move(1)
    assert match.view.board == (Row("cards", ("2,5", "3,6"), "cards"),)
    assert list(touched(match).values()) == [["0:0"], ["0:1"]]


def test_an_empty_string_is_a_state(file):
    match = play(file("def moves(s: str): return [s[1:]] if s else []"), "")
    assert match.choices() == {} and "nothing is left" in match._repr_html_()


def test_a_large_state_is_text():
    [panel] = play("nim", [1] * 1000).view.board
    assert isinstance(panel, Caption)


def test_text_stays_text(file):
    html = play(file(MARKUP), "<i>")._repr_html_()
    drawn = fromstring(html[html.index("<svg") : html.index("<pre>")])
    assert "<b>&</b>: <i>" in "".join(drawn.itertext()) and "<b>" not in html and "<i>" not in html


@pytest.mark.parametrize(
    ("game", "inputs", "legal", "illegal"),
    [
        ("nim", [[10**9, 10**9]], "take 7 from heap 2", "take 7 from heap 3"),
        ("wythoff", [10**9, 10**9], "to a=5 b=5", "to a=5 b=6"),
        ("kayles", [10**9], "to rows 400000000 599999999", "to rows 400000000 599999997"),
    ],
)
def test_a_move_beyond_the_list_is_read_by_its_name(game, inputs, legal, illegal):
    match = play(game, *inputs)
    with pytest.raises(InputError, match="no legal move"):
        match.move(illegal)
    assert match.move(legal).name == legal


@pytest.mark.parametrize(
    ("result", "said"),
    [
        (lambda: perfectplay.solve("tic-tac-toe", "o../.x./..."), "row 1, column 1: o"),
        (lambda: perfectplay.table("wythoff", range(5), range(5)), "P2 wins"),
        (lambda: perfectplay.check("nim", lambda heaps: sum(heaps) % 2 == 1), "heap 1: 2"),
        pytest.param(lambda: perfectplay.guess("subtraction"), "multiple of 4", marks=pytest.mark.slow),
    ],
    ids=["Solution", "Table", "Check", "Guess"],
)
def test_a_result_in_a_notebook(result, said):
    found = result()
    assert "<svg" in found._repr_html_() and said in found._repr_html_()


def test_a_result_is_stored_without_its_game():
    found = perfectplay.solve(lambda n: range(n), 3)
    assert pickle.loads(pickle.dumps(found)) == found == copy.deepcopy(found)


def test_check_draws_its_counterexample(cli, tmp_path):
    picture = tmp_path / "wrong.svg"
    assert cli("check", [ROOT / "examples" / "game_on_tree.py"], "--formula True --picture", [picture]).status == 1
    assert "vertex 1: root" in {group.get("aria-label") for group in fromstring(picture.read_text()).iter()}
    assert ".svg" in cli("check nim --picture wrong.png").err


@pytest.mark.slow
def test_the_example_notebook():
    import nbformat
    from nbclient import execute

    notebook = execute(nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4), cwd=ROOT / "examples")
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"][1:]
    assert len(cells) >= 5 and all("<svg" in cell.outputs[-1].data["text/html"] for cell in cells)
