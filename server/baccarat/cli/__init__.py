"""The `baccarat` command, one file a subcommand."""
