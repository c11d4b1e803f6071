"""Punto banco: deal, settle, work out the odds and verify a shoe."""
