"""A FastAPI socket that takes each bet in an async ORM transaction: `python -m … DATABASE_URL`."""

import json
import socket
import sys
from typing import Annotated

import uvicorn
from fastapi import Cookie, FastAPI, WebSocket
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine

from baccarat.store.db.schema import tokens
from baccarat.store.people.players import hash_token
from benchmarks.peers import orm


class Wager(BaseModel):
    round: str
    revision: int
    stakes: dict[str, int]


def create_app(url: str) -> FastAPI:
    # SQLite has one writer, so bets do better to queue for one connection than to spin on its lock.
    driver, connections = ("aiosqlite", 1) if url.startswith("sqlite") else ("asyncpg", 10)
    engine = create_async_engine(url.replace(":", f"+{driver}:", 1), pool_size=connections, max_overflow=0)
    orm.make_durable(engine.sync_engine)
    sessions = async_sessionmaker(engine, expire_on_commit=False)
    app = FastAPI()

    @app.websocket("/ws/tables/main")
    async def table(client: WebSocket, baccarat_token: Annotated[str, Cookie()]) -> None:
        async with sessions() as session:
            known = select(tokens.c.player).where(tokens.c.hash == hash_token(baccarat_token))
            key = (await session.scalars(known)).one()
        await client.accept()
        async for text in client.iter_text():
            wager = Wager.model_validate_json(text)
            try:
                async with sessions.begin() as session:
                    wallet = await orm.place(session, key, wager.round, wager.revision, wager.stakes)
            except ValueError as refusal:
                await client.send_json({"type": "bet_rejected", "code": str(refusal)})
            else:
                await client.send_json({"type": "bet_accepted", **dict(wager), "balance": wallet.balance})

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(json.dumps({"url": f"ws://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    settings = uvicorn.Config(create_app(sys.argv[1]), log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(settings).run([listener])
