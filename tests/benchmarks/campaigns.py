"""Campaign files to measure."""

from contextlib import closing
from random import Random

from tests.ambush import ambush
from tracker.campaign.campaign import Campaign
from tracker.model.actions import Hit, NextRound
from tracker.model.answers import random_dice
from tracker.rules.perform import perform


def fought(folder, actions):
    """The sample fight's six vehicles after so many actions. The first, F1, is left whole to be shot at."""
    path = folder / f"{actions}.sqlite"
    if not path.exists():
        with closing(Campaign(path)) as campaign:
            campaign.add_samples()
            combat, rng = ambush(campaign), Random(1)
            steps = list(combat.steps)
            for number in range(1, actions + 1):
                action = Hit(f"v{rng.randint(3, 6)}", "1D") if number % 20 else NextRound()
                steps.append(perform(steps[-1].state, action, random_dice(rng)))
            combat.replace_from(1, steps[1:])
    return path
