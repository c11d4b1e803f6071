"""What every action is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from baccarat.actions.pledgers import Pledgers
from baccarat.actions.rates import Rates
from baccarat.bus import Bus
from baccarat.bus.messages import Message
from baccarat.clock import now_ms
from baccarat.config import Config
from baccarat.store.admin.backup_folder import BackupFolder
from baccarat.store.db.executor import Store


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    bus: Bus[Message]
    config: Config
    rates: Rates
    # `caught_up` returns once this node shows a table as it is stored. With None it waits for every table.
    caught_up: Callable[[str | None], Awaitable[None]]
    signing_key: str
    public_key: str
    # The clock gives milliseconds since 1970.
    clock: Callable[[], int] = now_ms
    backups: BackupFolder | None = None
    pledgers: Pledgers = field(default_factory=Pledgers)
