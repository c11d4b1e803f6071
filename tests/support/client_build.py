"""The browser client, built when it is older than its sources."""

import subprocess

from filelock import FileLock

from tests.support.process import ROOT, find_program

CLIENT = ROOT / "client"
STATIC = ROOT / "server" / "baccarat" / "web" / "static"


def _older(product, sources):
    return not product.exists() or any(path.stat().st_mtime > product.stat().st_mtime for path in sources)


def _npm(*arguments):
    npm = find_program("npm", debian="npm", brew="node")
    done = subprocess.run([npm, *arguments], cwd=CLIENT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def build_client():
    with FileLock(ROOT / ".client-build.lock"):
        if _older(CLIENT / "node_modules" / ".package-lock.json", [CLIENT / "package-lock.json"]):
            _npm("ci", "--no-audit", "--no-fund")
        top = [path for path in CLIENT.iterdir() if path.name != "node_modules"]
        if _older(STATIC / "index.html", top + [path for folder in top for path in folder.rglob("*")]):
            _npm("run", "build")
