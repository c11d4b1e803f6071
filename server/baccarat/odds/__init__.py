"""Exact odds and simulation: NumPy, on tables generated from `rules`."""
