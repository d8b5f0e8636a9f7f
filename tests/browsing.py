"""What a person does on the page."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def settle(page):
    expect(page.locator("#play")).to_be_visible()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def click(page, name, within="body"):
    settle(page)
    page.locator(within).get_by_role("button", name=name).first.click()
    settle(page)


def history(page):
    return page.locator("#history li")


def field(page, name):
    return page.locator(f"[data-name={name}]")


def pieces(page):
    """What a screen reader hears of the board."""
    settle(page)
    return [piece.get_attribute("aria-label") for piece in page.locator("#board [data-piece]").all()]


def paste(page, name, text):
    """Replaces a field's text from the clipboard. The page must have been opened with CLIPBOARD."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field(page, name).press("ControlOrMeta+a")
    field(page, name).press("ControlOrMeta+v")
