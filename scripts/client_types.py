"""Write the client's types: one file in client/src/protocol/ for each module of baccarat.protocol.

What those modules use from another package, such as `rules`, goes in a file named after the package.

    PYTHONPATH=server python scripts/client_types.py
"""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil
from collections import abc, defaultdict
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from baccarat import protocol
from baccarat.rules import bets, drawing, roads

FOLDER = Path(__file__).resolve().parent.parent / "client" / "src" / "protocol"
HEADER = "// Written by scripts/client_types.py from the server's models. Do not edit.\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "unknown"}


def _file_of(module_name: str) -> str:
    _, package, *rest = module_name.split(".")
    return rest[0] if package == "protocol" else package


def _assigned(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """The public names that the module itself assigns, leaving out those that it imports."""
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and not target.id.startswith("_"):
                yield target.id, getattr(module, target.id)


def _bare(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def _fields(shape: type) -> dict[str, Any]:
    if not issubclass(shape, BaseModel):
        return get_type_hints(shape)
    return {
        **{
            field.serialization_alias or name: field.annotation
            for name, field in shape.model_fields.items()
            if not field.exclude
        },
        **{name: field.return_type for name, field in shape.model_computed_fields.items()},
    }


class Declarations:
    def __init__(self) -> None:
        self._aliases: list[tuple[Any, str, str]] = []
        self._declared: dict[str, dict[str, str]] = defaultdict(dict)
        self._imports: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))

    def add_names(self, module: ModuleType) -> None:
        """Declare a module's type aliases and constants."""
        file = _file_of(module.__name__)
        for name, value in _assigned(module):
            if get_origin(hint := _bare(value)):
                self._declared[file][name] = f"export type {name} = {self._type(hint, file)};"
                self._aliases.append((hint, file, name))
            elif name.isupper() and isinstance(value, int | str | tuple):
                frozen = " as const" if isinstance(value, tuple) else ""
                text = json.dumps(value, ensure_ascii=False)
                self._declared[file][name] = f"export const {name} = {text}{frozen};"

    def add_shape(self, shape: type) -> None:
        file, name = _file_of(shape.__module__), shape.__name__
        if name in self._declared[file]:
            return
        self._declared[file][name] = ""  # A shape may hold itself.
        variables = ", ".join(variable.__name__ for variable in getattr(shape, "__parameters__", ()))
        lines = "".join(f"  {key}: {self._type(hint, file)};\n" for key, hint in _fields(shape).items())
        generic = f"<{variables}>" if variables else ""
        self._declared[file][name] = f"export interface {name}{generic} {{\n{lines}}}"

    def files(self) -> dict[str, str]:
        return {
            f"{file}.ts": HEADER
            + "".join(
                f'import type {{ {", ".join(sorted(names))} }} from "./{source}";\n'
                for source, names in sorted(self._imports[file].items())
            )
            + "".join(f"\n{text}\n" for _, text in sorted(declared.items()))
            for file, declared in self._declared.items()
        }

    def _refer(self, name: str, source: str, file: str) -> str:
        if source != file:
            self._imports[file][source].add(name)
        return name

    def _type(self, hint: Any, file: str) -> str:
        hint = _bare(hint)
        for value, source, name in self._aliases:
            # Other modules' aliases are left alone, so that a new module changes no file but its own.
            if value == hint and source in (file, "rules", "parts"):
                return self._refer(name, source, file)
        if get_origin(hint):
            return self._compound(get_origin(hint), get_args(hint), file)
        if hint in PLAIN:
            return PLAIN[hint]
        if isinstance(hint, TypeVar):
            return hint.__name__
        generic = getattr(hint, "__pydantic_generic_metadata__", None)
        if generic and generic["origin"]:
            arguments = ", ".join(self._type(argument, file) for argument in generic["args"])
            return f"{self._type(generic['origin'], file)}<{arguments}>"
        if isinstance(hint, type) and (generic or dataclasses.is_dataclass(hint)):
            self.add_shape(hint)
            return self._refer(hint.__name__, _file_of(hint.__module__), file)
        raise TypeError(f"{file}: there is no TypeScript type for {hint!r}")

    def _compound(self, origin: Any, arguments: tuple[Any, ...], file: str) -> str:
        if origin is Literal:
            return " | ".join(json.dumps(value, ensure_ascii=False) for value in arguments)
        parts = [self._type(argument, file) for argument in arguments if argument is not ...]
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(parts))
        if origin in (dict, abc.Mapping):
            record = f"Record<{parts[0]}, {parts[1]}>"
            return record if parts[0] == "string" else f"Partial<{record}>"
        if origin is tuple and ... not in arguments:
            return f"[{', '.join(parts)}]"
        if origin in (list, tuple, set, frozenset, abc.Sequence):
            return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
        raise TypeError(f"{file}: there is no TypeScript type for {origin!r}")


def client_types() -> dict[str, str]:
    """Each file's name and text."""
    names = sorted((found.name for found in pkgutil.iter_modules(protocol.__path__)), key="parts".__ne__)
    modules = [importlib.import_module(f"{protocol.__name__}.{name}") for name in names]
    declarations = Declarations()
    for module in (drawing, bets, roads, *modules):
        declarations.add_names(module)
    for module in modules:
        for name, shape in inspect.getmembers(module, inspect.isclass):
            own = shape.__module__ == module.__name__ and shape.__name__ == name and name.isidentifier()
            if own and issubclass(shape, BaseModel) and shape.model_fields:
                declarations.add_shape(shape)
    return declarations.files()


if __name__ == "__main__":
    written = client_types()
    for old in FOLDER.glob("*.ts"):
        old.unlink()
    for file_name, source_text in written.items():
        (FOLDER / file_name).write_text(source_text, encoding="utf-8", newline="\n")
