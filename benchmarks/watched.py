"""Run as a script, this is `baccarat` of any version, with a timer that says when its event loop was held.

The server's own metric looks only a few times a second, and so can miss most of a hold of 100 ms.
"""

import asyncio
import json
import runpy
import socket
import time

import uvicorn

TICK_SECONDS = 0.005
# A shorter hold is not worth a line.
LEAST_SECONDS = 0.02

_serve = uvicorn.Server.serve


def _tick(last: float) -> None:
    now = time.monotonic()
    if now - last > LEAST_SECONDS:
        print(json.dumps([last, now]), flush=True)
    asyncio.get_running_loop().call_later(TICK_SECONDS, _tick, now)


async def _serve_watched(self: uvicorn.Server, sockets: list[socket.socket] | None = None) -> None:
    _tick(time.monotonic())
    await _serve(self, sockets)


if __name__ == "__main__":
    uvicorn.Server.serve = _serve_watched  # type: ignore[method-assign]
    runpy.run_module("baccarat", run_name="__main__")
