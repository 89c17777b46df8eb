"""The Combat screen: the order, the target, the attack and the history."""
