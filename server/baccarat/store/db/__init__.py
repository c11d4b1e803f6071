"""Connections, the schema, and the threads that run statements."""
