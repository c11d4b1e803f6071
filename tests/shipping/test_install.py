"""Installs by pip, into an environment that has never seen this checkout."""

import os
import re
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.support.process import find_program
from tools.steps import ROOT

pytestmark = pytest.mark.timeout(600)


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, copy_sources):
    """Built by way of an sdist, from only the files that the Dockerfile copies."""
    sources = copy_sources(tmp_path_factory.mktemp("wheel") / "sources")
    copied = set(
        " ".join(re.findall(r"^COPY (?!--)(.+) \S+$", (ROOT / "Dockerfile").read_text(), re.M)).split()
    )
    assert {f"!{name}" for name in copied} <= set((ROOT / ".dockerignore").read_text().splitlines())
    for path in [path for path in sources.iterdir() if path.name not in copied]:
        path.rename(sources.parent / path.name)
    run(sys.executable, "-m", "build", cwd=sources)
    (built,) = (sources / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Returns the `baccarat` command. The dependencies are fetched once for both kinds of install."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]

    def install(source):
        run(*pip, "uninstall", "--yes", "baccarat-table", cwd=folder)
        assert not (folder / "bin/baccarat").exists()
        run(*pip, "install", "--constraint", ROOT / "constraints.txt", source, cwd=folder)
        return folder / "bin/baccarat"

    return install


def assert_deals(serve, command):
    server = serve(program=[command], env={"PYTHONPATH": ""})
    assets = re.findall(r'"(/assets/[^"]+)"', server.get("/tables/main").text)
    assert assets
    assert {server.get(path).status_code for path in [*assets, "/verifier.html"]} == {200}
    server.connect(server.guest()).play({"banker": 100})


def test_a_wheel_deals_from_any_folder(wheel, install, serve):
    assert_deals(serve, install(wheel))


def test_a_wheel_holds_only_the_package(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert [name for name in names if not name.startswith(("baccarat/", "baccarat_table-"))] == []
    assert [name for name in names if re.search(r"node_modules|__pycache__|/\.", name)] == []


def test_a_git_url_deals_from_any_folder(tmp_path, copy_sources, install, serve):
    git = find_program("git", debian="git", brew="git")
    repository = copy_sources(tmp_path / "repository")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "--all"], [*author, "commit", "--message", "All"]):
        run(git, *arguments, cwd=repository)
    assert_deals(serve, install(f"git+{repository.as_uri()}"))
