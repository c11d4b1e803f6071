"""The task that deals a table, its supervisor, and the writing of a move."""
