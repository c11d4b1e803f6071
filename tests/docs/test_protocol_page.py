"""The protocol's page names all that the server says and takes."""

import re
from typing import Annotated, get_args, get_origin

import pytest

from baccarat.protocol.socket import ClientMessage, Event, RejectionCode, ServerMessage
from tests.support.process import ROOT

PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")


def models(union):
    if isinstance(union, type):
        return [union]
    parts = get_args(union)[:1] if get_origin(union) is Annotated else get_args(union)
    return [model for part in parts for model in models(part)]


@pytest.mark.parametrize("model", models(ServerMessage) + models(ClientMessage))
def test_each_message_is_described_with_its_fields(model):
    (kind,) = get_args(model.model_fields["type"].annotation)
    fields = {field.serialization_alias or name for name, field in model.model_fields.items()} - {"type"}
    if issubclass(model, Event):
        fields -= {"seq", "now"}
    places = {
        "snapshot": [PAGE[PAGE.index("### The snapshot") : PAGE.index("### Events")]],
        "error": [PAGE[PAGE.index("### What a client sends") :]],
    }.get(kind) or [row for row in PAGE.splitlines() if row.startswith("|") and f"`{kind}`" in row]
    assert any(fields <= set(re.findall(r"`(\w+)`", place)) for place in places), fields


def test_each_rejection_is_described():
    assert [code for code in get_args(RejectionCode) if f"`{code}`" not in PAGE] == []


def test_the_routes_are_the_servers(server):
    served = {
        f"{method.upper()} {path}"
        for path, methods in server.get("/openapi.json").json()["paths"].items()
        for method in methods
    }
    described = set(re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) /[^`]*)`", PAGE))
    assert described <= served
    console = (ROOT / "docs" / "console.md").read_text(encoding="utf-8")
    assert [route for route in served - described if f"`{route}`" not in console] == []
