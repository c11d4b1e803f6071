"""The database as a whole: migrating, checking, backing up and restoring."""
