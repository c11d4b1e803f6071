"""Tournaments, their entrants, and the places that those hold at each table."""
