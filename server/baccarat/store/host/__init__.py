"""The host's access, controls and public log."""
