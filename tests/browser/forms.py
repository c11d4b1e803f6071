"""What the tests of the account and console pages share."""

import time

from tests.support import pages

NARROWEST = {"width": 320, "height": 568}
_OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("dialog, .panel")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, 320)).map((box) => box.className)"""


def press(within, name, role="button"):
    within.get_by_role(role, name=name, exact=True).click()


def double_click(control):
    """Two clicks whose events are 150 ms apart, however long the machine takes over them."""
    control.hover()
    box, mouse = control.bounding_box(), control.page.context.new_cdp_session(control.page)
    click = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    began = time.time()
    for count in (1, 2):
        click |= {"clickCount": count, "timestamp": began + 0.15 * (count - 1)}
        for type in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", click | {"type": type})
        control.page.wait_for_timeout(150)


def dialog_of(page):
    return page.get_by_role("dialog")


def assert_fit_for_all(page):
    """No violation that axe finds, and nothing too wide for the narrowest phone."""
    pages.assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(NARROWEST)
    assert page.evaluate(_OVERFLOWING) == []
    page.set_viewport_size(size)
