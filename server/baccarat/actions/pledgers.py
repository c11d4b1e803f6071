"""Who has pledged from which address. Only this node knows, so no address is ever stored."""


class Pledgers:
    def __init__(self) -> None:
        self._tables: dict[str, tuple[str | None, dict[str, set[int]]]] = {}

    def at(self, table: str, shoe: str | None, address: str) -> set[int]:
        """Return those who have pledged for the shoe from `address`. A new shoe starts with nobody."""
        if table not in self._tables or self._tables[table][0] != shoe:
            self._tables[table] = (shoe, {})
        return self._tables[table][1].setdefault(address, set())
