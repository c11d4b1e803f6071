"""What builds and packages the project. None of it is installed."""
