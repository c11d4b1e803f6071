"""Lists that are read a page at a time, newest first.

A cursor is a place in an index, so a late page costs no more than the first.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select

from baccarat.protocol.api import Page

Item = TypeVar("Item")
AnyRow = Row[*tuple[Any, ...]]
AnySelect = Select[*tuple[Any, ...]]


def rows(
    connection: Connection, query: AnySelect, place: ColumnElement[int], before: int | None, limit: int
) -> Sequence[AnyRow]:
    """Return the `limit` rows whose `place` is next below `before`, and one more if another page follows."""
    if before is not None:
        query = query.where(place < before)
    return connection.execute(query.order_by(place.desc()).limit(limit + 1)).all()


def page(
    connection: Connection,
    query: AnySelect,
    place: ColumnElement[int],
    before: int | None,
    limit: int,
    item: Callable[[AnyRow], Item],
) -> Page[Item]:
    found = rows(connection, query, place, before, limit)
    following = str(found[limit - 1]._mapping[place]) if len(found) > limit else None
    return Page(items=[item(row) for row in found[:limit]], next=following)
