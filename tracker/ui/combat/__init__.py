"""The Combat screen: roster, target, attack and trail."""
