"""Read-only pictures of a combat: cards, the bill, and what the players may see."""
