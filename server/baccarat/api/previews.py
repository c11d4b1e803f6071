"""The title and picture that a chat shows for a link. A chat reads them from the page, with no script."""

from html import escape
from typing import NamedTuple

from baccarat.game.viewing import TableView
from baccarat.rules.bets import CHIP

PICTURE = "preview.jpg"

_PLAIN_TITLE = b"<title>Baccarat</title>"


class Preview(NamedTuple):
    title: str
    description: str


ANY_PAGE = Preview(
    "Baccarat", "Pick a name and take a seat. Play money only, and anyone can check the house."
)


def of_table(view: TableView) -> Preview:
    """A private table has the preview of any page, since a chat keeps what it fetches and shows it to all."""
    if view.table.code is not None:
        return ANY_PAGE
    least, most = (
        f"{amount / CHIP:,.2f}".removesuffix(".00") for amount in (view.terms.min_bet, view.terms.max_bet)
    )
    return Preview(
        f"{view.table.settings.title} · Baccarat", f"Bets {least} to {most}. {ANY_PAGE.description}"
    )


def added_to(page: bytes, preview: Preview, shared_url: str) -> bytes:
    properties = {
        "type": "website",
        "title": preview.title,
        "description": preview.description,
        "image": f"{shared_url}/{PICTURE}",
        "image:width": "1200",
        "image:height": "630",
    }
    tags = [
        f"<title>{escape(preview.title)}</title>",
        f'<meta name="description" content="{escape(preview.description)}" />',
        '<meta name="twitter:card" content="summary_large_image" />',
        *(f'<meta property="og:{name}" content="{escape(value)}" />' for name, value in properties.items()),
    ]
    return page.replace(_PLAIN_TITLE, "".join(tags).encode(errors="replace"), 1)
