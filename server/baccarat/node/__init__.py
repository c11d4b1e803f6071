"""One running server: start-up, wiring and maintenance."""
