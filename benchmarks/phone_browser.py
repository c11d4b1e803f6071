"""Chromium as a slow phone with nothing cached, and what its page takes to do things."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Browser, CDPSession, Page, WebSocket, async_playwright

from benchmarks.phone_link import Link, slow_link
from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.report import require

_BITS_PER_SECOND = 1_600_000
_ROUND_TRIP_SECONDS = 0.15
_CPU_SLOWED = 4
# Like a host on the Wi-Fi, and unlike `localhost`, this name is no secure context.
_HOST = "table.test"

# The page notes its own times, so that Playwright's delays are in no figure. A thing counts as shown
# once the frame that has it is drawn.
_STOPWATCH = """
const shown = (selector) => new Promise((resolve) => {
  const changes = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    changes.disconnect();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    requestAnimationFrame(() => port2.postMessage(0));
  });
  changes.observe(document, { subtree: true, childList: true, attributes: true });
});
window.stopwatch = {
  nameBox: shown(".name-form input"),
  named: new Promise((resolve) => addEventListener("submit", (event) => resolve(event.timeStamp), true)),
};
stopwatch.window = stopwatch.named.then(() => shown(".table:has(.dock-seated) .spots[data-open]"));
"""

Message = dict[str, Any]


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    require(program, "Chromium is not installed: sudo apt install chromium")
    flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {_HOST} 127.0.0.1"]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program, args=flags)


@dataclass
class Phone:
    """`messages` has all that crossed its sockets, in either direction."""

    browser: Browser
    page: Page
    devtools: CDPSession
    link: Link
    messages: list[Message] = field(default_factory=list)

    async def open_table(self, table: str) -> float:
        """Return the milliseconds from the link to the name box."""
        await self.page.goto(f"http://{_HOST}:{self.link.port}/tables/{table}", wait_until="commit")
        return await self._stopwatch("stopwatch.nameBox")

    async def sit_down(self, name: str) -> float:
        """Return the milliseconds from the name to an open window. The box must have the focus already."""
        await self.page.keyboard.type(name, delay=100)
        await self.page.keyboard.press("Enter")
        return await self._stopwatch("(async () => (await stopwatch.window) - (await stopwatch.named))()")

    async def bet(self) -> None:
        await self.page.locator(".spots[data-open] [data-spot=banker]").tap()
        await self.page.locator("[data-bet=accepted]").wait_for()

    async def busy_share(self, seconds: float) -> float:
        """Return the share of the coming `seconds` that the main thread spends in tasks."""

        async def clocks() -> dict[str, float]:
            answer = await self.devtools.send("Performance.getMetrics")
            return {metric["name"]: metric["value"] for metric in answer["metrics"]}

        await self.devtools.send("Performance.enable")
        before = await clocks()
        await asyncio.sleep(seconds)
        after = await clocks()
        return (after["TaskDuration"] - before["TaskDuration"]) / (after["Timestamp"] - before["Timestamp"])

    @asynccontextmanager
    async def tasks_ms(self) -> AsyncIterator[list[float]]:
        """When the block ends, the list has the length of each task that the main thread ran during it."""
        lengths: list[float] = []
        await self.browser.start_tracing(page=self.page, categories=["disabled-by-default-devtools.timeline"])
        yield lengths
        events = json.loads(await self.browser.stop_tracing())["traceEvents"]
        main = {(one["pid"], one["tid"]) for one in events if one["args"].get("name") == "CrRendererMain"}
        tasks = [one for one in events if one["name"] == "RunTask" and (one["pid"], one["tid"]) in main]
        lengths += [task.get("dur", 0) / 1000 for task in tasks]
        require(lengths, "the trace has no tasks")

    def listen(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: self.messages.append(json.loads(frame)))
        socket.on("framereceived", lambda frame: self.messages.append(json.loads(frame)))

    async def _stopwatch(self, reading: str) -> float:
        return float(await asyncio.wait_for(self.page.evaluate(reading), PATIENCE_SECONDS))


@asynccontextmanager
async def new_phone(browser: Browser, port: int, *, slow: bool) -> AsyncIterator[Phone]:
    """A device of its own, with motion on, that reaches the server at `port`."""
    bits, round_trip = (_BITS_PER_SECOND, _ROUND_TRIP_SECONDS) if slow else (1e12, 0)
    async with (
        slow_link(port, bits, round_trip) as link,
        await browser.new_context(
            viewport={"width": 390, "height": 664},
            is_mobile=True,
            has_touch=True,
            locale="en-US",
            reduced_motion="no-preference",
        ) as device,
    ):
        device.set_default_timeout(1000 * PATIENCE_SECONDS)
        await device.add_init_script(_STOPWATCH)
        page = await device.new_page()
        phone = Phone(browser, page, await device.new_cdp_session(page), link)
        page.on("websocket", phone.listen)
        await phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWED if slow else 1})
        yield phone
