"""A table's life as a pure state machine, and the dealers that drive it."""
