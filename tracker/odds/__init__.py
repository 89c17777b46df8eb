"""Exact odds and simulation, over the rules."""
