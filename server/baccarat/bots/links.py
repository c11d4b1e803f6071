"""What a link that someone was given leads to."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from baccarat.errors import InputError

_PAGE = re.compile(
    r"(?P<path>.*?)(/(?P<kind>tables|tournaments|j)/(?P<id>[^/]+)(/(screen|rules|history|stream))?)?/?"
)


class Link(NamedTuple):
    """`site` has the server's path, if any. `kind` is empty for the lobby, and `j` for a short link."""

    site: str
    kind: str
    id: str
    key: str | None


def read_link(text: str) -> Link:
    try:
        url = urlsplit(text.strip())
        is_link = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_link = False
    if not is_link or not (page := _PAGE.fullmatch(url.path)):
        raise InputError(
            "give the link of a table or a tournament, such as http://127.0.0.1:8000/tables/main"
        )
    key = parse_qs(url.query).get("key", [None])[0]
    site = f"{url.scheme}://{url.netloc}{page['path']}"
    return Link(site, page["kind"] or "", unquote(page["id"] or ""), key)
