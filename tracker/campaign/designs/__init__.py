"""Editing designs."""
