"""What browser tests do on many pages."""

import contextlib

from playwright.sync_api import Error, expect

from tests.support.process import wait_for
from tools.client_build import CLIENT

# The browser finds this name at 127.0.0.1, yet like a host on the Wi-Fi it is no secure context.
PLAIN_HOST = "table.test"
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}


def sit_down(page, name):
    """On a table's page, type a name and press Enter."""
    field = page.get_by_role("textbox", name="name")
    field.fill(name)
    field.press("Enter")
    expect(field).to_be_hidden()


def choose_language(page, name):
    """Pick a language by its own name, such as `简体中文`, from the list that is in view."""
    page.locator(".language-switch:visible").last.select_option(label=name)


def pause_clock(page):
    """Stop an installed clock a second from now. It may pass that moment first, and then refuses."""

    def paused():
        with contextlib.suppress(Error):
            page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
            return True

    wait_for(paused, "the page's clock to stop")


def assert_accessible(page):
    """Fail on any violation of WCAG 2.2 AA that axe finds."""
    # A script tag would break the content security policy, which does not apply to `evaluate`.
    if not page.evaluate("'axe' in window"):
        page.evaluate(
            (CLIENT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8") + ";0"
        )
    violations = page.evaluate(
        """async () => {
          // Text that is still fading in has too little contrast.
          const brief = document.getAnimations().filter((a) => a.effect.getComputedTiming().endTime < 2000);
          await Promise.allSettled(brief.filter((a) => a.playState === "running").map((a) => a.finished));
          const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
          const options = { runOnly, preload: false, resultTypes: ["violations"], selectors: false };
          return (await axe.run(document, options)).violations;
        }"""
    )
    found = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n\n".join(found)
