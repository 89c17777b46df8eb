"""The Logs screen: replay, search, summary and export."""
