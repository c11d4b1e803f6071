"""This package runs a dealer for each table, and writes each of its moves to the database."""
