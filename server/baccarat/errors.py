"""Failures that are somebody's to put right, as opposed to bugs."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, and a command exits with 2."""


class CheckFailed(Exception):
    """A bot caught the house out: a card, a payout or an audit file is not as it must be."""


class Refused(Exception):
    """A request that is turned down, with the `code` that a client is told and its HTTP status."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status


class Unavailable(Refused):
    """The database did not answer. Whether a write took effect is not known."""

    def __init__(self, cause: str = "") -> None:
        super().__init__("unavailable", "The table is waiting for its database. Try again.", 503)
        self.cause = cause


def no_such(what: str) -> Refused:
    """What does not exist and what is private get this one answer."""
    return Refused("not_found", f"There is no such {what}.", 404)
