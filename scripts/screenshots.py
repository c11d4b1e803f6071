"""Play a real game with bots, and save the README's pictures in docs/images/.

    PYTHONPATH=server:. python scripts/screenshots.py [table] [tournament]

The shoe is shuffled like any other, so no two runs give the same cards.
"""

import io
import random
import shutil
import sys
import tempfile
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser.field import Field
from tests.browser.party import BRISK, Party
from tests.browser.table import button, spot
from tests.support.host import Host
from tests.support.pages import sit_down
from tests.support.server import Server
from tools import client_build
from tools.steps import ROOT

IMAGES = ROOT / "docs" / "images"
BOTS = ("Mei", "Oliver", "Priya", "Tomás", "Aisha", "小明", "Jonas")
TALK = {
    "Oliver": "Banker again. I can feel it",
    "Mei": "You said that last time 😂",
    "小明": "Good luck, all",
}
OPENING_ROUNDS = 44
PATIENCE_MS = 60_000
MAX_BYTES = 250_000
RARE_COLOURS = 112


def with_palette(png: bytes, shades: int) -> bytes:
    """Return the picture in `shades` of its commonest colours, and enough others for the chips and emoji."""
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
    packed, places, counts = np.unique(
        pixels.view(np.uint32).ravel(), return_inverse=True, return_counts=True
    )
    colours = packed.view(np.uint8).reshape(-1, 4)[:, :3]
    sample = Image.fromarray(np.repeat(colours, np.sqrt(counts).astype(int), axis=0)[None])
    parts = sample.quantize(shades), sample.quantize(RARE_COLOURS, Image.Quantize.FASTOCTREE)
    palette = np.concatenate([np.array(part.getpalette()).reshape(-1, 3) for part in parts])
    # Pillow's own search for the nearest colour is coarse, and leaves the felt in bands.
    nearest = ((palette**2).sum(axis=1) - 2 * (colours @ palette.T)).argmin(axis=1).astype(np.uint8)
    picture = Image.fromarray(nearest[places].reshape(pixels.shape[:2]))
    picture.putpalette(palette.astype(np.uint8).tobytes())
    picture.save(file := io.BytesIO(), "png", optimize=True)
    return file.getvalue()


def save(name: str, png: bytes) -> None:
    for shades in (144, 112, 80, 56, 32):
        if len(small := with_palette(png, shades)) <= MAX_BYTES:
            break
    path = IMAGES / f"{name}.png"
    path.write_bytes(small)
    print(f"{path.relative_to(ROOT)}: {len(small) // 1000} KB")


def device(browser: Browser, url: str, width: int, height: int, **options: Any) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height}, locale="en-US", reduced_motion="reduce", **options
    )
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    return page


def hunches() -> dict[str, dict[str, int]]:
    spots = random.choices(["player", "banker", "tie"], [4, 5, 1], k=len(BOTS))
    return {name: {where: random.choice([5, 10, 15, 20])} for name, where in zip(BOTS, spots, strict=True)}


def photograph_a_win(party: Party, pages: dict[str, Page]) -> dict[str, bytes]:
    """Both players back Banker until it wins a round with a third card in it."""
    players = [pages["phone"], pages["desktop"]]
    while True:
        party.bet(hunches())
        for page in players:
            expect(spot(page, "banker")).to_be_enabled()
            page.get_by_role("radio", name="25", exact=True).check(force=True)
            spot(page, "banker").click()
            expect(spot(page, "banker")).to_have_attribute("data-bet", "accepted")
        party.ask_deal()
        for page in players:
            button(page, "Deal").click()
        if party.settle()["winner"] != "banker" or party.first.seen("card")[-1]["index"] < 4:
            continue
        for page in players:
            expect(page.locator(".receipt")).to_be_visible()
        expect(pages["screen"].locator(".backing-banker")).to_contain_text("+")
        shots = {name: page.screenshot(animations="disabled") for name, page in pages.items()}
        if pages["screen"].locator(".screen-stage[data-phase=result]").count():
            return shots


def photograph_table(browser: Browser, server: Server, host: Host) -> dict[str, bytes]:
    table = f"{server.url}/tables/main"
    phone = device(browser, table, 390, 664, is_mobile=True, has_touch=True, device_scale_factor=2)
    desktop = device(browser, table, 1440, 900)
    # The players seed the shuffle, and then step away while the bots fill the roads.
    sit_down(desktop, "Leo")
    sit_down(phone, "Ann")
    for page in (desktop, phone):
        expect(spot(page, "banker")).to_be_enabled()
        page.goto("about:blank")
    party = Party(server, *BOTS)
    for _ in range(OPENING_ROUNDS):
        party.play(hunches())

    host.edit("main", setup={"result_ms": 15_000})
    for page in (desktop, phone):
        page.goto(table)
    screen = device(browser, f"{table}/screen", 1920, 1080)
    for name, text in TALK.items():
        party.say(name, text)
    shots = photograph_a_win(party, {"phone": phone, "desktop": desktop, "screen": screen})
    host.edit("main", setup={"result_ms": 50})
    phone.close()
    screen.close()

    desktop.set_viewport_size({"width": 1366, "height": 768})
    desktop.goto(f"{server.url}/learn/6")
    expect(desktop.locator(".chart-banker td[aria-current]")).to_be_visible()
    shots["learn"] = desktop.screenshot(animations="disabled")

    while not party.first.seen("betting_opened")[-1]["last_hand"]:
        party.play(hunches())
    desktop.set_viewport_size({"width": 1440, "height": 900})
    desktop.goto(f"{server.url}/shoes/{party.first.until('shoe_revealed')['shoe']}")
    expect(desktop.get_by_role("heading", name="This shoe checks out")).to_be_visible()
    return shots | {"audit": desktop.screenshot(animations="disabled")}


def photograph_tournament(browser: Browser, server: Server, host: Host) -> dict[str, bytes]:
    """Bots bet in turn, and the big screen is photographed on a result once their chips have spread."""

    def choose(_: str, board: dict[str, Any]) -> tuple[dict[str, int], bool]:
        stake = min(board["you"]["chips"] // 100, random.choice([40, 100, 160, 200, 300]))
        return {random.choice(["player", "banker"]): 100 * stake}, False

    setup = {"min_bet": 1000, "card_ms": 10, "result_ms": 6000, "shuffle_ms": 400}
    order = {"name": "Friday Night Cup", "stack": 100_000, "betting": "turns", "stages": [{"hands": 15}]}
    tournament = host.do("POST", "/tournaments", setup=setup, **order)
    screen = device(browser, f"{server.url}/tournaments/{tournament['id']}/screen", 1920, 1080)
    Field(server, tournament, (*BOTS, "Ann"), choose)
    host.do("PATCH", f"/tournaments/{tournament['id']}", status="running")
    result = ".screen:has(.hands-bar :nth-child(4)[data-played]) .screen-stage[data-phase=result]"
    while True:
        screen.wait_for_selector(f"{result} .screen-stage-caption[data-winner]")
        screen.wait_for_selector(".ranking-note .number")
        shot = screen.screenshot(animations="disabled")
        if screen.locator(result).count():
            screen.close()
            return {"tournament": shot}


SCENES = {"table": photograph_table, "tournament": photograph_tournament}


def main() -> None:
    client_build.build(client_build.system_node() or client_build.wheel_node(sys.executable))
    IMAGES.mkdir(exist_ok=True)
    expect.set_options(timeout=PATIENCE_MS)
    config = {"tables": [BRISK | {"id": "main", "name": "Main table", "shuffle_seconds": 16}]}
    # The pictures show the kind of address that a party on Wi-Fi would see. Nothing connects to it.
    flags = ["--public-url", "http://192.168.1.20:8000"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, config, flags=flags) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        host = Host(server)
        shots: dict[str, bytes] = {}
        for scene in sys.argv[1:] or SCENES:
            shots |= SCENES[scene](browser, server, host)
    for name, png in shots.items():
        save(name, png)


if __name__ == "__main__":
    main()
