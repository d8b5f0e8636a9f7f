"""What `record.py` asks of a release. Commands run in the release's folder, beside its copy of the examples."""

import shlex

SAMPLES = {
    "bacterial_tactics": [".. .#", "#.## .... #.##"],
    "binary_palindrome": ["110", "00"],
    "cat_and_mouse": ["edges=1,3,1,6,2,4,3,5,3,6,4,5,4,6 n=6"],
    "coloring": ["3", "11"],
    "euclid": ["34 12", "15 24"],
    "even_odd": ["5 2 7 3", "3 2 1"],
    "game_on_leaves": ["3 1 [[2,1],[3,1]]"],
    "irrefutable_outcome": ["IOIOI"],
    "game_on_tree": ["1,2 2,3 2,4 4,5", "1,2 2,3 1,4 4,5"],
    "grundys_game": ["6", "7"],
    "misere_nim": ["1 1", "2 1 3"],
    "number_game": ["4", "12"],
    "one_two_k": ["3 k=4", "4 k=4"],
    "pancakes": ["30,50,40,20,10 1,2,4,5", "90,10,10,10 1,4,1,4"],
    "stone_game": ["5 3 4 5"],
    "stone_game_ix": ["2 1", "5 1 2 4 3"],
    "sum_game": ["5023", "25??"],
    "unequal_heaps": ["1 0", "2 3 1"],
    "winning_pairs": ["1 6 1 6"],
}


def command(text, **more):
    """Describes a command. `steady` lists the JSON fields that do not depend on chance, and `is_prose` says that only
    its status is promised.
    """
    return {"words": shlex.split(text), **more}


COMMANDS = [
    *(
        command(f"solve examples/{name}.py {typed} {flags}")
        for name, samples in SAMPLES.items()
        for typed in samples
        for flags in ("--quiet", "--search --line --json")
    ),
    *(command(f"games examples/{name}.py --json") for name in SAMPLES),
    command("games --json"),
    command("solve permutation 1 2 2 3 5 --line --moves --json"),
    command("solve palindrome abcbc --line --moves", is_prose=True),
    command("solve reduction 1 4 5 2 a=4 b=4 --line --json"),
    command("solve kayles 30 --grundy --json"),
    command("solve wythoff 20 33 --search --compile --json"),
    command("solve tic-tac-toe --moves --json"),
    command("batch nim --json", stdin="1 2 3\n[4, 5]\n"),
    command("batch kayles --grundy --json", stdin="7\n"),
    command("batch reduction a=2 b=2", stdin="1,2,3\n5 1 a=1\n"),
    command("batch permutation --contest --say First,Second --prefix 'Case #{case}: '", stdin="2\n2\n1 1\n1\n1\n"),
    command("batch examples/game_on_leaves.py --contest", stdin="1\n3 1\n2 1\n3 1\n"),
    command("batch examples/bacterial_tactics.py --layout 'r c grid[r][c]'", stdin="1 2\n..\n"),
    command("play subtraction 5", stdin="hint\n1\nundo\n1\n3\n", is_prose=True),
    command("table subtraction n=0..29 --json"),
    command("table wythoff 0..5 0..5", is_prose=True),
    command("table palindrome --size 2 --json"),
    command("table nim heaps=0..1,0..1 --csv"),
    command("table kayles 0..9 --grundy --count --csv"),
    command("check nim --max-cases 50 --json", steady=["verdict", "subject", "checked", "claims", "bounded"]),
    command("check permutation --formula 'sum(values) % 2 == 0' --json", steady=["verdict", "counterexample"]),
    command("check examples/euclid.py --samples samples.in --say First,Second --json", steady=["verdict", "checked"]),
    command("guess subtraction --json", steady=["verdict", "bounded"]),
    command("guess examples/grundys_game.py --seconds 2 --json", steady=["verdict", "python", "cpp"]),
    command("prove subtraction --formula 'n % 4 != 0' --json", steady=["verdict", "counterexample"]),
    command("prove subtraction --formula 'n % 3 != 0' --json", steady=["verdict"]),
    command("export permutation --language python --seconds 6 --json", steady=["method", "language"]),
    command("batch examples/coloring.py --contest", stdin="2\n3\n6\n"),
    command("batch examples/painters_duel.py --contest", stdin="1\n2 1 1 2 1 0\n"),
    command("batch examples/misere_nim.py --contest", stdin="1\n1\n0\n"),
    command("solve permutation 7"),
    command("solve nowhere 1"),
    command("solve wythoff 50 50 --search --max-positions 3"),
]

TESTS = command("tests examples/one_two_k.py --json --out problem", steady=["undefeated"])

SERVED = ["examples/one_two_k.py"]
_REDUCTION = {"game": "reduction", "inputs": {"values": "1 4 5 2", "a": "4", "b": "4"}}
REQUESTS = [
    {"route": "/api/games"},
    {"route": "/api/deal", "body": {"game": "reduction"}, "only_fields": True},
    {"route": "/api/solve", "body": _REDUCTION},
    {"route": "/api/play", "body": _REDUCTION | {"moves": ["3", "*"]}},
    {"route": "/api/play", "body": {"game": "one_two_k.py", "inputs": {"n": "9", "k": "4"}, "moves": ["2"]}},
    {"route": "/api/graph", "body": {"game": "subtraction", "inputs": {"n": "5"}}},
    {"route": "/api/table", "body": {"game": "one_two_k.py", "inputs": {"k": "3"}}},
    {"route": "/api/solve", "body": {"game": "nim", "inputs": {"heaps": "x"}}, "only_fields": True},
    {"route": "/api/solve", "body": {"game": "no"}, "headers": {"Prefer": "status=200"}, "only_fields": True},
    {"route": "/api/version", "only_fields": True},
    {"route": "/api/read", "body": {"game": "nim", "inputs": {"heaps": "[1, 2]"}}},
    {"route": "/api/paste", "body": {"game": "reduction", "text": "2 4 4\n1 5\n"}},
    {"route": "/api/moves", "body": _REDUCTION | {"filter": "element 2"}},
    {"route": "/api/nothing", "body": {}, "only_fields": True},
]

ADDRESSES = [
    "#game=reduction&in.values=1+4+5+2&in.a=4&in.b=4&side=both&values=1&m=3&m=1",
    "#game=palindrome&in.letters=abcbc&m=a&m=*",
    "#game=one_two_k.py&in.n=9&in.k=4&side=P2&m=3",
    "#game=tic-tac-toe&in.board=.........&side=both&m=5&m=1&m=2",
]
