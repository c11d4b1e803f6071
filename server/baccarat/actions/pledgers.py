"""Who has pledged from which address. Only this node knows, so no address is ever stored."""


class Pledgers:
    def __init__(self) -> None:
        self._tables: dict[str, tuple[str | None, dict[str, set[int]]]] = {}

    def at(self, table: str, pledged_for: str | None, address: str) -> set[int]:
        """Return those who have pledged for a shoe or round from `address`. A new one has nobody."""
        if table not in self._tables or self._tables[table][0] != pledged_for:
            self._tables[table] = (pledged_for, {})
        return self._tables[table][1].setdefault(address, set())
