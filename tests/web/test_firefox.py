"""A smoke test in a second browser. Playwright drives only its own build of Firefox, so this uses Selenium."""

import shutil

import pytest

PATIENCE = 30


@pytest.fixture
def firefox():
    from selenium import webdriver

    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not program or not driver:
        pytest.skip("it needs firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.implicitly_wait(PATIENCE)
        yield browser


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "piece", "move"),
    [
        ("tic-tac-toe&in.board=.../.../...", "row 1, column 3", "P1 x top right"),
        ("reduction&in.values=1+4+5+2&in.a=4&in.b=4", "element 1:", "P1 lower the element at position 1"),
    ],
)
def test_a_move_and_its_reply(firefox, server, game, piece, move):
    firefox.get(f"{server}#game={game}")
    firefox.find_element("css selector", f"body:not([aria-busy]) #board [aria-label^='{piece}'] > *").click()
    assert firefox.find_element("css selector", "#history li:nth-child(2)").text.startswith("P2")
    assert firefox.find_element("css selector", "#history li").text.startswith(move)
