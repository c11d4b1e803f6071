"""Sockets: the WebSocket protocol, a room for each table, snapshots and message handlers."""
