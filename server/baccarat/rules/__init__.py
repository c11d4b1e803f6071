"""The game itself: pure, and standard library only."""
