"""The `cursor` and `limit` of a route that answers a page at a time."""

import re
from typing import Annotated

from fastapi import Depends, Path, Query

from baccarat.errors import Refused
from baccarat.protocol.api import MAX_PAGE
from baccarat.protocol.parts import MAX_AMOUNT

Cursor = Annotated[str | None, Query(description="The last page's `next`.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]


def numbers_in(cursor: str, count: int) -> list[int]:
    """A cursor is `count` whole numbers with dots between them."""
    if not re.fullmatch(r"\.".join(["[0-9]{1,18}"] * count), cursor):
        raise Refused("invalid_cursor", "A cursor must be the `next` of an earlier page.")
    return [int(number) for number in cursor.split(".")]


async def _before(cursor: Cursor = None) -> int | None:
    return numbers_in(cursor, 1)[0] if cursor else None


Before = Annotated[int | None, Depends(_before)]
Search = Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$", description="A name or a tag.")]
OnlyHere = Annotated[bool, Query(description="Only those who are connected to a table.")]
# A row is named in a path by its number.
RowId = Annotated[int, Path(ge=0, le=MAX_AMOUNT)]
