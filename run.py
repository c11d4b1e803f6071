#!/usr/bin/env python3
"""Runs the table from this checkout, after setting up whatever is missing.

  python3 run.py [FLAGS]        serve; the flags are those of `baccarat serve`
  python3 run.py COMMAND ...    any other `baccarat` command, such as check or backup
  python3 run.py dev [FLAGS]    serve, and rebuild and restart whenever a source file changes
  python3 run.py test           every test
  python3 run.py test --fast    the tests that need no browser or outside server
  python3 run.py test ARGS      only pytest, which gets the arguments
  python3 run.py lint           the linters, the type checkers and the import rules
  python3 run.py benchmark ...  the benchmarks

All that it installs stays in .venv and client/node_modules.
"""

import os
import shlex
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The table needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from tools import client_build, environment
from tools.environment import PYTHON
from tools.steps import ROOT, SetupError, alone, say

ENV = {**os.environ, "PYTHONPATH": str(ROOT / "server")}
# Tests spend much of their time waiting for a dealer's clock, so each core takes two.
TEST_WORKERS = min(2 * (os.cpu_count() or 1), 8)


# These annotations are quoted so that an old Python gets as far as the message above.
def extras_for(arguments: "list[str]") -> "list[str]":
    words = [part for argument in arguments for part in argument.split("=", 1)]
    if "--bus" in words or os.environ.get("BACCARAT_BUS"):
        return ["cluster"]
    urls = [word for word in [*words, os.environ.get("BACCARAT_DATABASE", "")] if "://" in word]
    return ["postgres"] if any(url.lower().startswith("postgres") for url in urls) else []


def set_up_with_client(groups: "list[str]") -> client_build.Node:
    node = client_build.system_node()
    environment.install(environment.requirements(groups) | (set() if node else {client_build.NODE_WHEEL}))
    node = node or client_build.wheel_node(PYTHON)
    client_build.build(node)
    return node


def baccarat(arguments: "list[str]") -> int:
    asks_help = "--help" in arguments
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
        if asks_help:
            say(__doc__)
    extras = extras_for(arguments)
    with alone():
        if arguments[0] == "serve" and not asks_help and not client_build.is_built():
            set_up_with_client(extras)
        else:
            environment.install(environment.requirements(extras))
    return become("baccarat", *arguments)


def dev(flags: "list[str]") -> int:
    with alone():
        environment.install(environment.requirements(["watch"]))
    # Each restart runs this file again, which builds the client if its sources have changed.
    serve = [sys.executable, str(ROOT / "run.py"), "serve", *flags]
    command = subprocess.list2cmdline(serve) if os.name == "nt" else shlex.join(serve)
    sources = [str(ROOT / folder) for folder in ("server", "migrations", "client")]
    options = ["--target-type", "command", "--ignore-paths", str(client_build.STATIC)]
    return become("watchfiles", *options, command, *sources)


def become(module: str, *arguments: str) -> int:
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":
        return subprocess.call(command, env=ENV)
    # The program takes this process's place, so that a signal meant for it reaches it.
    return os.execve(PYTHON, command, ENV)


def run_checks(kind: str, arguments: "list[str]") -> int:
    with alone():
        node = set_up_with_client(["cluster", "dev"])
    if kind == "test":
        is_suite = arguments in ([], ["--fast"])
        scripts = ["test"] if is_suite else []
        workers = ["-n", str(TEST_WORKERS)] if is_suite else []
        modules = {"pytest": ["-m", "pytest", *workers, *arguments]}
    elif kind == "benchmark":
        scripts = []
        modules = {"benchmarks": ["-m", "benchmarks", *arguments]}
    else:
        scripts = ["lint", "typecheck"]
        modules = {
            "ruff check": ["-m", "ruff", "check"],
            "ruff format": ["-m", "ruff", "format", "--check"],
            "mypy": ["-m", "mypy"],
            "import rules": ["-c", "from importlinter.cli import lint_imports_command as run; run()"],
        }
    checks = [("client " + name, [*node.npm, "run", name], client_build.CLIENT) for name in scripts]
    checks += [(name, [str(PYTHON), *words], ROOT) for name, words in modules.items()]
    # The checks start many interpreters, and each would otherwise compile the project again.
    env = {**ENV, "PATH": node.env["PATH"], "PYTHONDONTWRITEBYTECODE": ""}
    failed = []
    for name, command, folder in checks:
        say("\n== " + name)
        if subprocess.call(command, cwd=folder, env=env):
            failed.append(name)
    if failed:
        say("\nFailed: " + ", ".join(failed))
    return 1 if failed else 0


def main(arguments: "list[str]") -> int:
    try:
        if arguments[:1] in (["test"], ["lint"], ["benchmark"]):
            return run_checks(arguments[0], arguments[1:])
        return dev(arguments[1:]) if arguments[:1] == ["dev"] else baccarat(arguments)
    except (SetupError, OSError) as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
