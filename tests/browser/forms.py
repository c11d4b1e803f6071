"""What the tests of the account and console pages share."""

from tests.support import pages

NARROWEST = {"width": 320, "height": 568}
_OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("dialog, .panel")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, 320)).map((box) => box.className)"""


def press(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def dialog_of(page):
    return page.get_by_role("dialog")


def assert_fit_for_all(page):
    """No violation that axe finds, and nothing too wide for the narrowest phone."""
    pages.assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(NARROWEST)
    assert page.evaluate(_OVERFLOWING) == []
    page.set_viewport_size(size)
