"""Betting strategies: what one sees, the built-in systems, and backtests. Nothing here uses the network."""
