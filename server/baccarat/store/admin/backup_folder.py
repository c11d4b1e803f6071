"""A folder that holds the last few backups, and gets another on a schedule."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import structlog

from baccarat.store.db.database import Database

RETRY_SECONDS = 15 * 60

# Only files with names like these are ever deleted.
_NAME = "baccarat-%Y%m%d-%H%M%S.backup"
_NAMES = f"baccarat-{'[0-9]' * 8}-{'[0-9]' * 6}.backup"

log = structlog.get_logger()


@dataclass
class BackupFolder:
    """`failure` is why the latest try failed, if it did."""

    path: Path
    every_seconds: float
    keep: int
    failure: str | None = None
    _retry_at: float = 0

    def age(self) -> float | None:
        """Return the seconds since the newest backup. One that is dated in the future is passed over."""
        times = [file.stat().st_mtime for file in self.path.glob(_NAMES)]
        now = time.time()
        return min((now - made for made in times if made <= now), default=None)

    def back_up_if_due(self, database: Database) -> None:
        """The files say when a backup is due, so a restart neither skips one nor repeats one."""
        if time.monotonic() < self._retry_at:
            return
        try:
            age = self.age()
            if age is None or age >= self.every_seconds:
                self._back_up(database)
            self.failure = None
        except OSError as error:
            self.failure = str(error)
            self._retry_at = time.monotonic() + min(RETRY_SECONDS, self.every_seconds)
            log.error("backup_failed", cause=self.failure)

    def _back_up(self, database: Database) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        made = self.path / time.strftime(_NAME, time.gmtime())
        # A process of its own keeps the work away from the tables, and the environment hides the password.
        run = subprocess.run(
            [sys.executable, "-m", "baccarat", "backup", made],
            env=os.environ | {"BACCARAT_DATABASE": database.url.render_as_string(hide_password=False)},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if run.returncode:
            cause = run.stderr.strip().rpartition("\n")[2].removeprefix("baccarat: ")
            raise OSError(cause or f"the backup was stopped, with status {run.returncode}")
        log.info("backup_made", file=str(made))
        for old in sorted(set(self.path.glob(_NAMES)) - {made}, reverse=True)[self.keep - 1 :]:
            old.unlink(missing_ok=True)
