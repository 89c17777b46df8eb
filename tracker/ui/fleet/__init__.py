"""The Fleet screen: vehicles and people between evenings."""
