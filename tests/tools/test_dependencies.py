import ast
import re
import sys
from importlib.metadata import packages_distributions

import pytest

from tools.environment import requirements
from tools.steps import ROOT


def imported_by(*paths):
    """The modules outside the standard library that these files and folders import."""
    files = [file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py"))]
    assert files
    names = set()
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name for name in names if name.split(".")[0] not in sys.stdlib_module_names}


def names_of(lines):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in lines}


def test_the_rules_need_only_the_standard_library():
    imported = imported_by(ROOT / "server/baccarat/rules")
    assert [name for name in imported if not name.startswith(("baccarat.rules", "baccarat.errors"))] == []


def test_run_py_needs_only_the_standard_library():
    files = ["run.py", "tools/steps.py", "tools/environment.py", "tools/client_build.py"]
    assert {name.split(".")[0] for name in imported_by(*(ROOT / file for file in files))} == {"tools"}


@pytest.mark.parametrize("folder", ["server", "examples", "tests", "scripts", "benchmarks"])
def test_all_that_is_imported_is_declared(folder):
    declared = names_of(requirements(["cluster"] if folder in ("server", "examples") else ["cluster", "dev"]))
    # Each of these is part of a declared package, which picks its version.
    declared |= {"pydantic-core", "starlette"}
    providers = packages_distributions()
    packages = {name.split(".")[0] for name in imported_by(ROOT / folder)} - {
        "baccarat",
        "run",
        "tests",
        "tools",
    }
    undeclared = [name for name in packages if name in providers and not names_of(providers[name]) & declared]
    assert undeclared == []


def test_all_that_is_declared_is_pinned():
    pinned = names_of((ROOT / "constraints.txt").read_text().splitlines())
    assert names_of(requirements(["cluster", "dev", "node", "watch"])) - pinned == set()


@pytest.mark.parametrize("file", ["constraints.txt", "client/package-lock.json"])
def test_pins_name_no_download_address(file):
    assert not re.search(r'"resolved"|index-url|find-links| @ ', (ROOT / file).read_text(encoding="utf-8"))
