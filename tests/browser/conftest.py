import functools
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import DESKTOP, PHONE, PLAIN_HOST
from tests.support.process import PATIENCE_SECONDS, find_program
from tools import client_build
from tools.steps import alone

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`)))"""
# A test taps faster than a person, and the page would take two of its taps for one double tap. So each tap is
# dated a second later than the last, but for a mouse's double click, and unless the test sets `inHaste`.
_SPACE_TAPS = """{
  let later = 0;
  addEventListener("click", (tap) => {
    if (!window.inHaste && !(tap.detail > 1 && tap.pointerType === "mouse")) later += 1000;
    Object.defineProperty(tap, "timeStamp", { value: tap.timeStamp + later });
  }, true);
}"""


@pytest.fixture(scope="package", autouse=True)
def built_client():
    with alone():
        client_build.build(client_build.system_node() or client_build.wheel_node(sys.executable))


# Playwright keeps an event loop running in this thread, so it must end before other tests need one.
@pytest.fixture(scope="package")
def browser():
    # The headless shell draws the same pages without a browser's windows, for much less work.
    chromium = find_program(
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "Chromium",
        debian="chromium-headless-shell",
        brew="--cask chromium",
        folders=["/Applications/Chromium.app/Contents/MacOS"],
    )
    expect.set_options(timeout=PATIENCE_SECONDS * 500)
    with sync_playwright() as playwright:
        plain = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
        no_gpu = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic", *no_gpu, *plain])


@pytest.fixture
def motion(request):
    """Motion is costly to draw without a GPU, so pages have it only in tests marked `motion`."""
    return "no-preference" if request.node.get_closest_marker("motion") else "reduce"


@pytest.fixture
def open_page(browser, motion):
    """`open_page(url, **context_options)`: a page on a device of its own, with its own cookies.

    The test fails if any tab of that device throws, or breaks the content security policy.
    """
    devices = []
    errors = []

    def open(url=None, **options):
        device = browser.new_context(**{"locale": "en-US", "reduced_motion": motion} | options)
        devices.append(device)
        device.set_default_timeout(PATIENCE_SECONDS * 500)
        device.add_init_script(f"{_REPORT_VIOLATIONS}; {_SPACE_TAPS}")
        device.on("weberror", lambda failure: errors.append(failure.error.stack or failure.error.message))
        page = device.new_page()
        if url:
            page.goto(url)
        return page

    yield open
    for device in devices:
        device.close()
    assert not errors, "\n".join(errors)


@pytest.fixture
def phone(open_page):
    return functools.partial(open_page, **PHONE)


@pytest.fixture
def desktop(open_page):
    return functools.partial(open_page, **DESKTOP)
