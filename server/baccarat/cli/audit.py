"""`baccarat audit`: verify a shoe from its file or its link."""

import json
import re
from dataclasses import asdict
from http.client import HTTPException
from typing import Annotated
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import Request, urlopen

import typer

from baccarat.errors import InputError
from baccarat.fairness.audit_file import MAX_AUDIT_BYTES
from baccarat.fairness.signing import fingerprint
from baccarat.fairness.verdict import Check, Finding, Verdict
from baccarat.fairness.verifier import verify_audit
from baccarat.reading.files import check_size, read_argument, read_at_most
from baccarat.rules.bets import ShoeKind

SILENCE_SECONDS = 60

_SHOE_PATH = re.compile(r"(?P<site>.*?)(/api)?/shoes/(?P<id>[^/]+)(/audit|/replay)?/?")
_REFUSALS = {
    404: "there is no such shoe. A private table's link needs its ?key=",
    409: "the shoe is still in play, and has no audit file until it ends",
}
_DESCRIPTIONS: dict[Check, str] = {
    "form": "Every value has the right form",
    "rules": "The rules are within their ranges",
    "commitment": "The server's seed is the one that it committed to",
    "seeds": "Each player's seed matches a pledge",
    "shuffle": "The seal and the burn follow from the seeds",
    "cards": "Every round has the shoe's next cards, and the right winner",
    "payouts": "Every payout and commission is right",
    "ending": "The shoe ended where the file says",
    "signature": "The signature fits the file and the key",
}
# Other kinds of shoe give some checks another meaning.
_DESCRIPTIONS_BY_KIND: dict[ShoeKind, dict[Check, str]] = {
    "blind": {
        "seeds": "Each round's seeds are those that were pledged",
        "shuffle": "Each round's seal follows from the server's seed",
        "cards": "Every round has the cards that its seeds draw, and the right winner",
        "payouts": "The bets are those that were locked, and every payout and commission is right",
    },
    "real": {
        "commitment": "A real shoe has no commitment",
        "seeds": "A real shoe has no seeds",
        "shuffle": "A person shuffled, which no file can prove",
        "cards": "Every round follows the drawing rules, with no more of a card than the decks hold",
    },
}
_PROVED: dict[ShoeKind, str] = {
    "sealed": "Proved: the cards follow from the seeds, and the payouts from the cards.\n"
    "Not proved by a file alone: that players saw these cards, that nobody steered\n"
    "the order, or that the order was kept secret.",
    "blind": "Proved: the cards follow from the seeds, and the payouts from the cards.\n"
    "Not proved by a file alone: that players saw these cards, or that nobody knew them\n"
    "while bets were open. A player knows that of each round with their seed and none missing.",
    "real": "Proved: the drawing rules were followed, and the payouts follow from the cards.\n"
    "Not proved: anything about the shuffle, or that these cards were dealt.\n"
    "A person entered them.",
}
_LABELS = {"passed": ("ok", "green"), "failed": ("FAILED", "red"), "skipped": ("skipped", "yellow")}


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE|URL", help="An audit or evidence file, - for standard input, or a shoe's link."
        ),
    ],
    key: Annotated[
        str | None, typer.Option(metavar="HEX", help="The server's public key, or its fingerprint.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    allow_real: Annotated[
        bool,
        typer.Option("--allow-real", help="Let a shoe of real cards pass, though its shuffle is unproved."),
    ] = False,
) -> None:
    if source.lower().startswith(("http://", "https://")):
        data, shoe_id = _download(source)
    else:
        data, shoe_id = read_argument(source, MAX_AUDIT_BYTES), None
    verdict = verify_audit(data, key, shoe_id, allow_real=allow_real)
    if as_json:
        fields = {"ok": verdict.ok, **asdict(verdict)}
        # As in a shoe's rules, only the other kinds are named.
        if verdict.shoe == "sealed":
            del fields["shoe"]
        print(json.dumps(fields))
    else:
        _print_verdict(verdict, key_was_given=key is not None)
    raise typer.Exit(0 if verdict.ok else 1)


def _download(link: str) -> tuple[bytes, str | None]:
    """Return the file at a link, and the shoe's id if the link names one. A page stands for its file."""
    try:
        url = urlsplit(link)
        if shoe := _SHOE_PATH.fullmatch(url.path):
            url = url._replace(path=f"{shoe['site']}/api/shoes/{shoe['id']}/audit")
        request = Request(url.geturl(), headers={"User-Agent": "baccarat-table"})
        with urlopen(request, timeout=SILENCE_SECONDS) as response:
            check_size(getattr(response, "length", None) or 0, MAX_AUDIT_BYTES)
            return read_at_most(response, MAX_AUDIT_BYTES), unquote(shoe["id"]) if shoe else None
    except HTTPError as error:
        cause = _REFUSALS.get(error.code, "it gave no audit file")
        raise InputError(f"the server answered {error.code}: {cause}") from error
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        # The query may hold a private table's key.
        raise InputError(
            f"cannot fetch {link.partition('?')[0]}: {getattr(error, 'reason', error)}"
        ) from error


def _print_verdict(verdict: Verdict, key_was_given: bool) -> None:
    descriptions = _DESCRIPTIONS | _DESCRIPTIONS_BY_KIND.get(verdict.shoe, {})
    for check, outcome in verdict.checks.items():
        label, colour = _LABELS[outcome]
        typer.echo(f"{typer.style(label.ljust(8), fg=colour)}{descriptions[check]}")
    _print_findings("Problems", verdict.problems)
    _print_findings("Notes", verdict.notes)
    if not verdict.ok or verdict.public_key is None:
        typer.secho("\nThis shoe FAILS its audit.", fg="red", bold=True)
        return
    rounds = f"{verdict.rounds} round{'s' * (verdict.rounds != 1)}"
    typer.secho(f"\nThis shoe passes its audit: {rounds}.", fg="green", bold=True)
    advice = "as you expected" if key_was_given else "which --key can hold to one that you know"
    typer.echo(f"Signed by the key {fingerprint(verdict.public_key)}, {advice}.\n{_PROVED[verdict.shoe]}")


def _print_findings(title: str, findings: tuple[Finding, ...]) -> None:
    if findings:
        typer.secho(f"\n{title}", bold=True)
    for finding in findings:
        typer.echo(f"  {finding.describe()}")
