"""The browsers that Playwright cannot drive as Debian ships them, each behind the same few methods.

Every address but loopback goes to a proxy that is not there, so nothing that they fetch leaves the machine.
"""

import contextlib
import itertools
import json
import os
import signal
import subprocess
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.process import PATIENCE_SECONDS, Process, find_program, free_port, wait_for

_CENTRE = """(() => {
  const { x, y, width, height } = document.querySelector(%s)?.getBoundingClientRect() ?? {};
  return width && [Math.round(x + width / 2), Math.round(y + height / 2)];
})()"""


class Engine(Process):
    """A browser with one tab. A subclass has `attach`, `goto`, `evaluate` and, for input, `perform`."""

    def __init__(self, folder):
        super().__init__(folder)
        self.dead_port = free_port()

    def popen_options(self):
        proxy = f"http://127.0.0.1:{self.dead_port}"
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "LANG": "C.UTF-8",
            "no_proxy": "127.0.0.1",
        }
        return {"env": env | {"http_proxy": proxy, "https_proxy": proxy}, "start_new_session": True}

    def start(self):
        super().start().attach()
        return self

    def stop(self):
        """End the whole process group, since a browser has children."""
        if self.child:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.child.pid, signal.SIGTERM)
            self.wait_for_exit()

    def until(self, expression):
        return wait_for(lambda: self.evaluate(expression), expression)

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => e.textContent)"
        )

    def click(self, selector):
        x, y = self.until(_CENTRE % json.dumps(selector))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": x, "y": y}
        self.perform({"type": "pointer", "id": "mouse", "actions": [move, *press]})

    def type(self, text):
        keys = text.replace("\n", "\ue007")
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": presses})


class _OnASocket(Engine):
    """WebDriver BiDi and Chromium's DevTools protocol frame their commands alike."""

    def __init__(self, folder):
        super().__init__(folder)
        self.sockets = contextlib.ExitStack()

    def open_socket(self, url):
        self.socket = self.sockets.enter_context(connect(url, proxy=None, open_timeout=PATIENCE_SECONDS))
        self.ids = itertools.count(1)
        self.events = []

    def call(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(PATIENCE_SECONDS))).get("id") != id:
            self.events.append(answer)
        assert "result" in answer, answer
        return answer["result"]

    def stop(self):
        self.sockets.close()
        super().stop()


class Firefox(_OnASocket):
    def command(self):
        firefox = find_program("firefox-esr", "firefox", debian="firefox-esr", brew="--cask firefox")
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.dead_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.dead_port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "datareporting.policy.dataSubmissionEnabled": False,
            "dom.push.connection.enabled": False,
        }
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
        (self.folder / "user.js").write_text("".join(lines), encoding="utf-8")
        return [firefox, "--headless", "--profile", self.folder, "--remote-debugging-port", self.port]

    def ready(self):
        return "WebDriver BiDi listening" in self.output

    def attach(self):
        self.open_socket(f"ws://127.0.0.1:{self.port}/session")
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        written = f"JSON.stringify(({expression}) ?? null)"
        answer = self.call(
            "script.evaluate", expression=written, target={"context": self.tab}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self.call("input.performActions", context=self.tab, actions=[source])


class WebKit(Engine):
    def command(self):
        needs = {"debian": "webkit2gtk-driver xvfb xauth", "brew": "nothing: WebKitGTK is for Linux"}
        driver = find_program("WebKitWebDriver", **needs)
        screen = [
            find_program("xvfb-run", **needs),
            "--auto-servernum",
            "--server-args=-screen 0 1280x900x24",
        ]
        settings = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", f"TMPDIR={self.folder}"]
        return [*settings, *screen, driver, "--host=127.0.0.1", f"--port={self.port}"]

    def attach(self):
        self.session = f"http://127.0.0.1:{self.port}/session"
        self.session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        answer = httpx.post(self.session + path, json=body, timeout=PATIENCE_SECONDS, trust_env=False)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self.call("/url", url=url)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source):
        self.call("/actions", actions=[source])


class OldChromium(_OnASocket):
    """The Chromium 87 in Qt 5, as old as a television's."""

    def command(self):
        python = Path("/usr/bin/python3")
        window = "from PyQt5.QtWebEngineWidgets import QWebEngineView"
        if not python.exists() or subprocess.run([python, "-c", window], capture_output=True).returncode:
            pytest.skip("Qt 5's browser is not installed: sudo apt install python3-pyqt5.qtwebengine")
        script = f"""{window}
from PyQt5.QtWidgets import QApplication
application = QApplication(["television"])
view = QWebEngineView()
view.resize(1280, 720)
view.setHtml("")
view.show()
application.exec()"""
        flags = "--disable-gpu --disable-quic --disable-background-networking"
        settings = {
            "QT_QPA_PLATFORM": "offscreen",
            "QT_QUICK_BACKEND": "software",
            "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{self.port}",
            "QTWEBENGINE_CHROMIUM_FLAGS": flags + " --no-sandbox" * (os.geteuid() == 0),
        }
        return ["env", *(f"{name}={value}" for name, value in settings.items()), python, "-c", script]

    def attach(self):
        listing = f"http://127.0.0.1:{self.port}/json"
        tabs = wait_for(lambda: httpx.get(listing, timeout=PATIENCE_SECONDS, trust_env=False).json(), "a tab")
        self.open_socket(tabs[0]["webSocketDebuggerUrl"])
        self.call("Runtime.enable")

    @property
    def errors(self):
        return [event["params"] for event in self.events if event["method"] == "Runtime.exceptionThrown"]

    def goto(self, url):
        self.call("Page.navigate", url=url)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")
