"""A client that plays a strategy at a live table or through a tournament."""
