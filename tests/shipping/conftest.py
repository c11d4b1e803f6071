import shutil

import pytest

from tools.steps import ROOT

_NOT_SOURCES = (
    ".git",
    ".venv",
    "node_modules",
    "static",
    "dist",
    "__pycache__",
    ".*_cache",
    "*.db*",
    "*.lock",
)


@pytest.fixture(scope="module", autouse=True)
def pip_compiles_nothing():
    """Compiling every module of every package is most of an install, and few of them are ever imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIP_COMPILE", "0")
        yield


@pytest.fixture(scope="session")
def copy_sources():
    """`copy_sources(folder)`: what a fresh clone would hold, with today's uncommitted changes."""
    return lambda folder: shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*_NOT_SOURCES))
