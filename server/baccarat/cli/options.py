"""Options that several commands share."""

from typing import Annotated

import typer

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="BACCARAT_DATABASE",
        metavar="URL",
        help="sqlite:///file.db or postgresql://user:password@host/name; by default in your data folder.",
    ),
]
