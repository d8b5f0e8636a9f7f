from pathlib import Path

import pytest
from compatibility.observe import serving

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
MARKUP = '''
"""Take one or two. <img src=x onerror="document.title='owned'">"""
from perfectplay import Move
print("a rules file may print")
def moves(n: int):
    for take in (1, 2):
        if take <= n:
            yield Move(n - take, name=f"<b>take {take}</b><script>alert(1)</script>")
'''
ENDLESS = "def moves(n: int):\n    yield n + 1 if n < 10**6 else 2**n**2\n"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a real `perfectplay serve`."""
    folder = tmp_path_factory.mktemp("rules")
    (folder / "markup.py").write_text(MARKUP)
    (folder / "endless.py").write_text(ENDLESS)
    with serving(folder, "markup.py", "endless.py", *map(str, EXAMPLES), "--seconds", "3") as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens a page on a server. The test fails if it logs an error, or asks any other host."""
    problems, pages = [], []

    def log(message):
        # Some tests cut the connection, or play a server that is busy.
        if message.type == "error" and "net::ERR" not in message.text and "status of 503" not in message.text:
            problems.append(message.text)

    def open_page(server, **settings):
        page = browser.new_page(base_url=server, reduced_motion="reduce", **settings)
        page.on("console", log)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: request.url.startswith(server) or problems.append(request.url))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def page(visit, server):
    return visit(server)
