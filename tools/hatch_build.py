"""Puts the built client into the wheel, so that no built file is ever committed."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatch loads this file by its path, without the checkout on the import path.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tools import client_build
from tools.steps import alone


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if client_build.is_built() or client_build.system_node() else [client_build.NODE_WHEEL]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        with alone():
            if not client_build.is_built():
                client_build.build(client_build.system_node() or client_build.wheel_node(sys.executable))
