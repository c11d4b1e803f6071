"""A house that cheats: a layer in front of a real server, which rewrites what passes and signs it again."""

import asyncio
import contextlib
import json
import socket
import threading

import httpx
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocketDisconnect
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from baccarat.fairness.signing import new_signing_key, public_key_of, sign_audit

_OWN_HEADERS = ("content-length", "content-encoding", "transfer-encoding", "etag")


class DishonestHouse:
    """Honest, under a key of its own, until a test replaces one of its hooks.

    `tell` gives the frames that a browser gets in place of each of the server's. `answer` gives the
    house's own answer to a browser's message, or None to pass the message on. `doctor` changes an audit
    file in place, and `describe` a shoe's details. `heard` is all that browsers sent.
    """

    def __init__(self, server):
        self.tell = lambda frame: [frame]
        self.answer = lambda message: None
        self.doctor = lambda file: None
        self.describe = lambda shoe: None
        self.heard = []
        self._upstream = server
        self._key = new_signing_key()
        self.public_key = public_key_of(self._key)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        routes = [Route("/{path:path}", self._http, methods=["GET", "POST"])]
        routes.append(WebSocketRoute("/{path:path}", self._socket))
        config = uvicorn.Config(Starlette(routes=routes), log_config=None, timeout_graceful_shutdown=1)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],), daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()

    async def _http(self, request):
        path = request.url.path
        async with httpx.AsyncClient(base_url=self._upstream.url, trust_env=False, verify=False) as client:
            real = await client.request(
                request.method, path, headers=request.headers.raw, content=await request.body(), timeout=60
            )
        content = real.content
        if real.status_code == 200 and path.startswith("/api/shoes/"):
            found = real.json()
            if path.endswith("/audit"):
                self.doctor(found)
                del found["signature"]
                content = sign_audit(found, found.pop("rounds"), self._key)
            else:
                self.describe(found)
                content = json.dumps(found)
        headers = {name: value for name, value in real.headers.items() if name not in _OWN_HEADERS}
        return Response(content, real.status_code, headers)

    async def _socket(self, browser):
        await browser.accept()
        headers = {name: browser.headers[name] for name in ("cookie", "origin") if name in browser.headers}
        place = {"host": "127.0.0.1", "port": self._upstream.port, "proxy": None}
        async with connect(str(browser.url), additional_headers=headers, **place) as server:
            relays = [asyncio.create_task(relay(browser, server)) for relay in (self._down, self._up)]
            done, pending = await asyncio.wait(relays, return_when=asyncio.FIRST_COMPLETED)
            for relay in pending:
                relay.cancel()
            with contextlib.suppress(ConnectionClosed, WebSocketDisconnect):
                done.pop().result()

    async def _down(self, browser, server):
        async for text in server:
            frame = json.loads(text)
            if frame["type"] == "snapshot":
                frame["public_key"] = self.public_key
            for told in self.tell(frame):
                await browser.send_json(told)

    async def _up(self, browser, server):
        async for message in browser.iter_json():
            self.heard.append(message)
            answers = self.answer(message)
            if answers is None:
                await server.send(json.dumps(message))
            for answer in answers or ():
                await browser.send_json(answer)
