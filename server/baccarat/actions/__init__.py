"""One function for each thing that a player or the host does: a transaction, then its announcement."""
