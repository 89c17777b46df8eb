"""The Logs place: replay, search, summary and export."""
