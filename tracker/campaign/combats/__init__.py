"""Stored combats."""
