"""The vehicles and people that last from one combat to the next."""
