"""What programs are written against, as a flat list of facts that two versions can be compared by.

A fact has a name, such as `GET /api/me 200.balance`, and says what may stand there.
"""

import dataclasses
import inspect
import re
from importlib import import_module

import typer
from pydantic import TypeAdapter

import baccarat
from baccarat.cli.main import COMMANDS
from baccarat.config import Config
from baccarat.protocol.socket import ClientMessage, ServerMessage

_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_FIXED = ("pattern", "default", "position", "envvar")


def describe(server):
    """The whole surface of this checkout. `server` is one of its servers, running."""
    facts = {}
    _routes(facts, server.get("/openapi.json").json())
    _messages(facts, "client sends", ClientMessage, sent=True)
    _messages(facts, "server sends", ServerMessage, sent=False)
    config = Config.model_json_schema()
    _shape(facts, "config", config, config, sent=True)
    for name, kind in re.findall(r"^# TYPE (baccarat_\S+) (\S+)", server.get("/metrics").text, re.M):
        facts[f"metric {name}"] = {"may be": [kind]}
    _commands(facts)
    _python(facts)
    return facts


def broken(then, now):
    """A sentence for each thing that a program written for `then` would trip over in `now`."""
    for name, old in then.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        new = now[name]
        if "anything" not in new.get("may be", ()):
            kinds = {*new.get("may be", ()), *(["integer"] if "number" in new.get("may be", ()) else [])}
            for kind in old.get("may be", ()):
                if kind not in kinds and kind.partition("=")[0] not in kinds:
                    yield f"{name} may no longer be {kind}"
        for key in _LEAST:
            if new.get(key, -float("inf")) > old.get(key, -float("inf")):
                yield f"{name} has a higher {key}"
        for key in _MOST:
            if new.get(key, float("inf")) < old.get(key, float("inf")):
                yield f"{name} has a lower {key}"
        for key in _FIXED:
            # A higher limit refuses nothing that the lower one allowed.
            if key == "default" and name.startswith("config.limits.") and new[key] >= old[key]:
                continue
            dropped_pattern = key == "pattern" and key not in new
            if new.get(key) != old.get(key) and not dropped_pattern and (key in old or key == "pattern"):
                yield f"{name} has another {key}"
        for part in sorted(set(new.get("demands", ())) - set(old.get("demands", ()))):
            yield f"{name} now demands {part}"
        for part in sorted(set(old.get("always has", ())) - set(new.get("always has", ()))):
            yield f"{name} may now lack {part}"


def _routes(facts, document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            parameters = operation.get("parameters", [])
            body = operation.get("requestBody", {})
            demanded = [one["name"] for one in parameters if one.get("required")]
            facts[route] = {"demands": demanded + ["a body"] * body.get("required", False)}
            for one in parameters:
                _shape(facts, f"{route} ?{one['name']}", one["schema"], document, sent=True)
            for content in body.get("content", {}).values():
                _shape(facts, f"{route} body", content["schema"], document, sent=True)
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    facts[f"{route} {status}"] = {}
                    for content in answer.get("content", {}).values():
                        _shape(facts, f"{route} {status}", content.get("schema", {}), document, sent=False)


def _messages(facts, who, union, sent):
    document = TypeAdapter(union).json_schema(mode="validation" if sent else "serialization")
    for message in _choices(document, document):
        _shape(facts, f"{who} {message['properties']['type']['const']}", message, document, sent)


def _choices(schema, document):
    """The plain schemas that `schema` is a union of, with references followed."""
    if "$ref" in schema:
        target = document
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        return _choices(target, document)
    members = schema.get("anyOf") or schema.get("oneOf")
    return [one for member in members for one in _choices(member, document)] if members else [schema]


def _shape(facts, name, schema, document, sent):
    """Note a value and all its parts. `sent` means that a program writes it, so its bounds matter."""
    fact = facts.setdefault(name, {})
    if sent and "default" in schema and not isinstance(schema["default"], dict):
        fact["default"] = schema["default"]
    for one in _choices(schema, document):
        kind = one.get("type", "anything")
        values = one.get("enum", [one["const"]] if "const" in one else [])
        fact["may be"] = sorted({*fact.get("may be", ()), *([f"{kind}={v}" for v in values] or [kind])})
        if sent:
            fact |= {key: one[key] for key in (*_LEAST, *_MOST, "pattern") if key in one}
        if one.get("required"):
            fact["demands" if sent else "always has"] = sorted(one["required"])
        parts = {f".{key}": part for key, part in one.get("properties", {}).items()}
        parts |= {f"[{place}]": part for place, part in enumerate(one.get("prefixItems", ()))}
        for key, label in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " key")):
            if isinstance(one.get(key), dict):
                parts[label] = one[key]
        for label, part in parts.items():
            _shape(facts, name + label, part, document, sent)


def _commands(facts):
    for command in COMMANDS:
        app = typer.Typer(add_completion=False)
        app.command()(import_module(f"baccarat.cli.{command}").command)
        parameters = typer.main.get_command(app).params
        facts[f"baccarat {command}"] = {"demands": [one.opts[0] for one in parameters if one.required]}
        for one in parameters:
            fact = {"default": repr(one.default), "envvar": one.envvar}
            for key, bound in (("minimum", "min"), ("maximum", "max")):
                if getattr(one, bound, None) is not None:
                    fact[key] = getattr(one, bound)
            for flag in [*one.opts, *one.secondary_opts]:
                facts[f"baccarat {command} {flag}"] = fact


def _python(facts):
    for name in baccarat.__all__:
        public = getattr(baccarat, name)
        facts[f"baccarat.{name}"] = {}
        if inspect.isclass(public):
            fields = (
                [one.name for one in dataclasses.fields(public)] if dataclasses.is_dataclass(public) else []
            )
            for member in {*fields, *vars(public)}:
                if not member.startswith("_"):
                    facts[f"baccarat.{name}.{member}"] = {}
            if issubclass(public, Exception):
                facts[f"baccarat.{name}"] = {"may be": [base.__name__ for base in public.__mro__]}
                continue
        parameters = inspect.signature(public).parameters.values()
        facts[f"baccarat.{name}"]["demands"] = [one.name for one in parameters if one.default is one.empty]
        for place, one in enumerate(parameters):
            fact = {} if one.kind is one.KEYWORD_ONLY else {"position": place}
            if isinstance(one.default, int | str | tuple | None):
                fact["default"] = repr(one.default)
            facts[f"baccarat.{name}({one.name})"] = fact
