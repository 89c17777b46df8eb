"""The Fleet place: vehicles and people between evenings."""
