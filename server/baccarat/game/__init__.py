"""The game as pure functions: a table's state and steps, and the judging of what players ask for."""
