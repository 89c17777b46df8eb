"""The Garage place: the library and the design editor."""
