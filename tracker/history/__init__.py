"""The log as something to change: dice that are awaited, corrections and edits."""
