"""The Garage screen: the library and the design editor."""
