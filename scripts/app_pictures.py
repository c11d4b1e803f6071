"""Draw the home screen's icons and the picture of a link in a chat, and save them in client/public/.

PYTHONPATH=server:. python scripts/app_pictures.py
"""

import base64
import shutil

from playwright.sync_api import sync_playwright

from tools.client_build import CLIENT

ICON_SIZES = (180, 192, 512)
FONT = CLIENT / "node_modules/@fontsource/dm-serif-display/files/dm-serif-display-latin-400-normal.woff2"
FELT = "radial-gradient(90% 110% at 50% 35%, #1b7854, #0d4a33 55%, #06281c)"
DIAMOND = "M0-9q3 5 7 9-4 4-7 9-3-5-7-9 4-4 7-9"
SPADE = "M0-9C3-4 8-2 8 2c0 4-5 5-7 2q0 3 2 5h-6q2-2 2-5c-2 3-7 2-7-2 0-4 5-6 8-11"


def chip(x: int, y: int, radius: int, clay: str, insert: str = "#fbf7ea") -> str:
    return f"""<g transform="translate({x} {y}) scale({radius / 16})">
        <circle r="16" cy="1.4" fill="#0008"/><circle r="16" fill="{clay}"/>
        <circle r="14" fill="none" stroke="{insert}" stroke-width="4" pathLength="16" stroke-dasharray="1"/>
        <circle r="10" fill="none" stroke="{insert}" stroke-width=".5"/>
        <path d="{DIAMOND}" fill="{insert}" transform="scale(.8)"/></g>"""


def card(x: int, y: int, turn: int, rank: str, suit: str, ink: str) -> str:
    return f"""<g transform="translate({x} {y}) rotate({turn})" fill="{ink}">
        <rect x="-85" y="-120" width="170" height="240" rx="14" fill="#fdfaf1"
              style="filter: drop-shadow(0 8px 10px #0008)"/>
        <text x="-70" y="-62" font-size="62">{rank}</text>
        <path d="{suit}" transform="translate(4 28) scale(6.5)"/></g>"""


def preview() -> str:
    # A chat may crop the picture to a square, so all that matters is in the middle.
    return f"""<path d="M-20 330Q600 860 1220 330M-20 348Q600 880 1220 348" fill="none" stroke="#e6c47a88"
                     stroke-width="2"/>
        {card(525, 200, -9, "K", SPADE, "#1d1a17")}{card(675, 204, 8, "9", DIAMOND, "#c22734")}
        {chip(345, 270, 56, "#1f5fd0")}{chip(345, 256, 56, "#1f5fd0")}{chip(262, 190, 56, "#24242b")}
        {chip(856, 278, 56, "#c22734")}{chip(856, 264, 56, "#c22734")}{chip(856, 250, 56, "#c22734")}
        {chip(948, 176, 56, "#7233a8")}
        <text x="604" y="480" font-size="104" letter-spacing="8" text-anchor="middle" fill="#fbe9b7"
            >BACCARAT</text>"""


def page(width: int, height: int, drawing: str) -> str:
    font = base64.b64encode(FONT.read_bytes()).decode()
    return f"""<style>@font-face {{ font-family: Display; src: url(data:font/woff2;base64,{font}) }}</style>
        <svg viewBox="0 0 {width} {height}" font-family="Display"
             style="position: fixed; inset: 0; background: {FELT}">{drawing}</svg>"""


def main() -> None:
    # Android may cut an icon to a circle four fifths as wide, and the chip stays inside it.
    icon = page(100, 100, chip(50, 49, 35, "#0a3826", "#e6c47a")).replace(FELT, "#125c40")
    pictures = {f"icon-{size}.png": (size, size, icon) for size in ICON_SIZES}
    pictures["preview.jpg"] = (1200, 630, page(1200, 630, preview()))
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (width, height, content) in pictures.items():
            tab.set_viewport_size({"width": width, "height": height})
            tab.set_content(content)
            tab.screenshot(path=CLIENT / "public" / name)


if __name__ == "__main__":
    main()
