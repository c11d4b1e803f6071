"""Shuffles that anyone can check, and the audit file that proves them."""
