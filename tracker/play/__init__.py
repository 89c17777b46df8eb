"""A combat in play, without Qt: what waits for dice, what to warn of or offer, what the players see."""
