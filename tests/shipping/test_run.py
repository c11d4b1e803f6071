"""`python3 run.py` in a fresh copy, on a machine that has no Node and no ensurepip."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import venv

import httpx
import pytest

from tests.support.process import wait_for
from tests.support.server import Server

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def checkout(tmp_path, copy_sources):
    return copy_sources(tmp_path / "a fresh clone")


@pytest.fixture
def env(tmp_path):
    """Only a shell is on the path, and ensurepip is missing as it is from Debian's Python."""
    folder = tmp_path / "bare machine"
    folder.mkdir()
    (folder / "sh").symlink_to(shutil.which("sh"))
    (folder / "ensurepip.py").write_text("raise ModuleNotFoundError('No module named ensurepip')")
    return {"PATH": str(folder), "PYTHONPATH": str(folder)}


def test_a_python_with_no_pip_at_all_gets_the_line_that_installs_it(tmp_path, checkout, env):
    venv.create(tmp_path / "python", symlinks=True)
    command = [tmp_path / "python/bin/python", checkout / "run.py"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == f"sudo apt install python3.{sys.version_info.minor}-venv"


def test_it_sets_up_once_and_again_only_for_what_changed(tmp_path, checkout, env):
    program = [sys.executable, checkout / "run.py"]

    # Any other command needs no client, and its standard output stays its own.
    options = {"env": os.environ | env, "capture_output": True, "text": True}
    odds = subprocess.run([*program, "odds", "--json"], **options)
    assert (odds.returncode, odds.stdout[:1]) == (0, "{"), odds.stderr
    assert "Installing Python packages" in odds.stderr
    assert "client" not in odds.stderr
    assert subprocess.run([*program, "odds", "--json"], **options).stderr == ""

    server = Server(tmp_path / "server", program=program, env=env)
    server.start_seconds = 400
    with server:
        assert server.output.count("Building the client") == 1
        server.connect(server.guest()).play({"player": 100})

        server.restart()
        assert server.output.count("Building the client") == 1

        page = checkout / "client/index.html"
        page.write_text(page.read_text().replace("</head>", '<meta name="edited" content="yes"></head>'))
        server.restart()
        assert 'name="edited"' in server.get("/").text
        assert server.output.count("Installing the client's packages") == 1

    assert_dev_follows_changes(tmp_path, checkout, env)


def assert_dev_follows_changes(tmp_path, checkout, env):
    """This shares the checkout above, since setting up another would take longer than the check."""
    server = Server(tmp_path / "dev", program=[sys.executable, checkout / "run.py", "dev"], env=env)
    server.subcommand, server.stop_signal = (), signal.SIGTERM

    def serves(text):
        with contextlib.suppress(httpx.TransportError):
            return text in server.get("/").text

    with server:
        source, page = checkout / "server/baccarat/cli/serve.py", checkout / "client/index.html"
        sound = source.read_text()
        source.write_text(f"raise SystemExit('a broken edit')\n{sound}")
        wait_for(lambda: "a broken edit" in server.output, "the server to start again")
        assert "Building the client" not in server.output

        page.write_text(page.read_text().replace('name="edited"', 'name="watched"'))
        source.write_text(sound)
        wait_for(lambda: serves('name="watched"'), "the edited page", timeout=200)
    assert not server.ready()
