"""Everything that is kept, and the only place with SQL.

Functions here take a connection that is already in a transaction, and know nothing of asyncio.
`Store` runs them for the server.
"""

from sqlalchemy import Connection

__all__ = ["Connection"]
