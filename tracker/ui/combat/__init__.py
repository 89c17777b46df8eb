"""The Combat place: roster, target, attack and trail."""
