"""Opens the evidence that a browser saves: an audit file, and that browser's unsigned findings."""

from baccarat.errors import InputError
from baccarat.fairness.audit_file import read_json
from baccarat.fairness.fields import TEXT, shown, whole
from baccarat.fairness.verdict import Finding

FORMAT = "baccarat-evidence/1"
MAX_FINDINGS_LISTED = 50


def open_evidence(file: object) -> tuple[object, list[Finding]]:
    """Return the audit file inside evidence, and its findings as notes. Other files pass through."""
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        return file, []
    listed = file.get("findings")
    findings = [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []
    notes = list(map(_as_note, findings[:MAX_FINDINGS_LISTED]))
    if unlisted := len(findings) - len(notes):
        notes.append(Finding(None, "findings", f"The evidence has {unlisted:,} more findings."))
    if not isinstance(text := file.get("audit_file"), str):
        cause = "this evidence has no audit file. Once the shoe has ended, audit its page's link"
        raise InputError("\n  ".join([cause, *map(Finding.describe, notes)]))
    try:
        return read_json(text.encode(errors="surrogatepass")), notes
    except InputError as error:
        raise InputError(f"in the evidence's audit_file, {error}") from error


def _as_note(finding: dict[str, object]) -> Finding:
    """Anyone can write evidence, so only values of the expected kinds are taken from it."""
    number = finding.get("round")
    keys = [key for key in ("code", "field", "says", "should") if TEXT.fits(finding.get(key))]
    details = ", ".join(f"{key} {shown(finding[key])}" for key in keys)
    return Finding(
        number if isinstance(number, int) and whole(1).fits(number) else None,
        "findings",
        f"Unchecked, from the browser that saved the evidence: {details or 'no details'}.",
    )
