"""The campaign file: its tables, its migrations and its backups."""
