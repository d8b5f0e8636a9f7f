"""Whatever the user docs of a release showed is still there, and means the same. There may be more."""

import json
import re
import shutil
from pathlib import Path

import pytest
from compatibility import observe

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


def recorded(release, name):
    """What a release gave, with the changes that CHANGELOG.md announces."""
    text = (release / f"{name}.json").read_text()
    return json.loads(re.sub(r"\b(lower|raise) element (?=[0-9]+ to )", r"\1 the element at position ", text))


def losses(then, now, where=""):
    """What `then` has that `now` lacks or has otherwise."""
    if isinstance(then, dict) and (isinstance(now, dict) or not then):  # An empty dict takes any value.
        for name, value in then.items():
            if name in now:
                yield from losses(value, now[name], f"{where}/{name}")
            else:
                yield f"{where}/{name} is gone"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, (old, new) in enumerate(zip(then, now, strict=True)):
            yield from losses(old, new, f"{where}/{place}")
    elif then != now:
        yield f"{where} was {then!r}, and is {now!r}"


@pytest.fixture(params=RELEASES, ids=lambda release: release.name, scope="module")
def release(request):
    return request.param


@pytest.fixture(scope="module")
def release_server(release):
    with observe.serving(release, *recorded(release, "served")) as address:
        yield address


def test_a_loss_is_noticed_and_an_addition_is_not():
    then = {"a": [{"b": 1}], "c": 2}
    assert list(losses(then, {"a": [{"b": 1, "new": 0}], "c": 2, "new": 0})) == []
    assert list(losses(then, {"a": [{"b": 3}]})) == ["/a/0/b was 1, and is 3", "/c is gone"]


def test_public_names_signatures_and_fields(release):
    then, now = recorded(release, "names"), observe.public_names()
    assert list(losses(then, now)) == []
    for name in then:
        old, new = (names[name].get("fields", {}) if "bases" in then[name] else names[name] for names in (then, now))
        required = [one for one in new.keys() - old.keys() if "default" not in new[one]]
        assert required == [], f"calls of {name} lack these"


def test_flags(release):
    assert list(losses(recorded(release, "flags"), observe.flags())) == []


@pytest.mark.parametrize(
    ("folder", "entry"),
    [
        pytest.param(release, entry, id=f"{release.name} {' '.join(entry['command']['words'])}")
        for release in RELEASES
        for entry in recorded(release, "commands")
    ],
)
def test_commands(folder, entry, cli, monkeypatch, compiler):
    monkeypatch.chdir(folder)
    command = entry["command"]
    status, out, _ = cli(command["words"], stdin=command.get("stdin", ""))
    assert list(losses(entry["result"], observe.command_result(command, status, out))) == []


def test_force_replaces_the_tests_that_the_release_wrote(release, cli, tmp_path, monkeypatch):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    old_files = [path for path in Path("problem/data").rglob("*") if path.is_file()]
    for path in old_files:
        path.write_text("stale")
    mine = Path("problem/data/secret/mine.in")
    mine.write_text("1\n1\n1\n")
    entry = recorded(release, "tests")
    assert cli(entry["command"]["words"]).status == 2
    status, out, _ = cli(entry["command"]["words"], "--force")
    assert list(losses(entry["result"], observe.command_result(entry["command"], status, out))) == []
    assert old_files and not [path for path in old_files if path.exists() and path.read_text() == "stale"]
    assert mine.read_text() == "1\n1\n1\n"


def by_position(graph):
    """The nodes and edges of a graph by the positions that they show, as one position may have several nodes."""
    names = [f"{node['text']} at {node['depth']}" for node in graph["nodes"]]
    nodes = dict(reversed(list(zip(names, graph["nodes"], strict=True))))
    edges = {f"{names[one['from']]}, {one['name']}, {names[one['to']]}": one["best"] for one in graph["edges"][::-1]}
    return {"nodes": nodes, "edges": edges}


def test_routes(release, release_server):
    for entry in recorded(release, "routes"):
        route, then = entry["request"]["route"], entry["result"]
        now = observe.route_result(release_server, entry["request"])
        if route == "/api/graph":
            then, now = by_position(then["json"]), by_position(now["json"])
        assert list(losses(then, now, route)) == []


def test_page_addresses(release, release_server, browser):
    for address, opened in recorded(release, "addresses").items():
        assert observe.address_result(browser, release_server, address) == opened
