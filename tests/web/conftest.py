import pytest
from compatibility.observe import serving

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
    with serving(folder, "markup.py", "endless.py", "--seconds", "3") as address:
        yield address
