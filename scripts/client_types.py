"""Write the client's types to client/src/protocol/.

pydantic describes the models as JSON Schema, and json-schema-to-typescript turns that into `models.ts`.
Each module of `baccarat.protocol` gets a file that exports its types and constants, and so does `rules`.

    PYTHONPATH=server:. .venv/bin/python scripts/client_types.py
"""

import json
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, get_origin

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from baccarat import protocol
from baccarat.protocol.parts import Model
from baccarat.rules import bets, drawing, roads
from tools.client_build import CLIENT, system_node, wheel_node

FOLDER = CLIENT / "src" / "protocol"
HEADER = "// Written by scripts/client_types.py from the server's models. Do not edit.\n"
# JSON Schema has no generics, so the type of a page's items is put back here.
PAGE = 'export type Page<Item> = Omit<import("./models").Page, "items"> & { items: Item[] };\n'


class _Schema(GenerateJsonSchema):
    """A field is present unless it has `exclude_if`, and only models get a type of their own."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field.get("serialization_exclude_if") is None

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        described = super().tuple_schema(schema)
        # The library reads a tuple in the spelling of JSON Schema's seventh draft.
        return {key.replace("prefixItems", "items"): value for key, value in described.items()}

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        described = super().dict_schema(schema)
        if keys := described.get("propertyNames", {}).get("enum"):
            # A union of one is written as a type, which fits `Record<string, unknown>` as no interface does.
            return {"anyOf": [{"properties": dict.fromkeys(keys, described["additionalProperties"])}]}
        return described


def _is_type(value: object) -> bool:
    is_model = isinstance(value, type) and issubclass(value, Model) and bool(value.model_fields)
    return is_model or get_origin(value) not in (None, Generic)


def _typescript(definitions: dict[str, JsonSchemaValue]) -> str:
    node = system_node() or wheel_node(Path(sys.executable))
    flags = ["--unreachableDefinitions", "--no-additionalProperties", "--bannerComment", HEADER]
    written = subprocess.check_output(
        [*node.npm, "exec", "--no", "--", "json2ts", *flags],
        input=json.dumps({"title": "Models", "type": "object", "$defs": definitions}),
        cwd=CLIENT,
        env=node.env,
        encoding="utf-8",
    )
    # Comments are left out, so that rewording a docstring does not make the types stale.
    return re.sub(r"(?s) */\*\*.*?\*/\n", "", written)


def _export(name: str, value: object, is_type: bool) -> str:
    if is_type:
        return PAGE if name == "Page" else f'export type {{ {name} }} from "./models";\n'
    if name.isupper() and isinstance(value, int | str | tuple):
        frozen = " as const" if isinstance(value, tuple) else ""
        return f"export const {name} = {json.dumps(value, ensure_ascii=False)}{frozen};\n"
    return ""


def client_types() -> dict[str, str]:
    """Return each file's name and text."""
    files = {"rules": vars(drawing) | vars(bets) | vars(roads)}
    for module in pkgutil.iter_modules(protocol.__path__):
        files[module.name] = vars(import_module(f"{protocol.__name__}.{module.name}"))
    types: dict[str, Any] = {}
    for names in files.values():
        for name, value in names.items():
            if name.isalnum() and _is_type(value) and types.setdefault(name, value) != value:
                raise TypeError(f"two types of the protocol are both named {name}")
    schemas, shared = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(value)) for name, value in types.items()],
        schema_generator=_Schema,
    )
    definitions = {name: schema for (name, _), schema in schemas.items()} | shared["$defs"]
    return {"models.ts": _typescript(definitions)} | {
        f"{file}.ts": HEADER
        + "".join(_export(name, names[name], name in definitions) for name in sorted(names))
        for file, names in files.items()
    }


if __name__ == "__main__":
    written = client_types()
    for old in FOLDER.glob("*.ts"):
        old.unlink()
    for file_name, text in written.items():
        (FOLDER / file_name).write_text(text, encoding="utf-8", newline="\n")
