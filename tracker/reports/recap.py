"""A short account for the group's chat, of only what the players could see."""

from itertools import groupby

from tracker.play.moments import moment_of
from tracker.play.players_view import players_view
from tracker.reports.combat_log import CombatLog
from tracker.text.language import _, labelled

LENGTH = 2000
_ROUND_HEADING = 20


def recap(log: CombatLog) -> str:
    """If it would be too long, the lesser moments go first."""
    last = log.steps[-1].state
    standing = " · ".join(
        f"{each.name} ({each.condition[0].lower()})" for each in players_view(last).vehicles
    )
    ending = labelled(_("How they stand"), standing if len(standing) < 700 else standing[:699] + "…")
    # If there was a start, what came before it was the GM's preparation.
    played = ((number, step) for number, step in log.numbered() if step.prior.started == last.started)
    moments = [(number, *moment) for number, step in played if (moment := moment_of(step))]
    room = LENGTH - len(log.name) - len(ending) - 4
    kept, rounds = [], set()
    for number, round, _weight, text in sorted(moments, key=lambda each: -each[2]):
        if (cost := len(text) + 3 + (0 if round in rounds else _ROUND_HEADING)) <= room:
            kept.append((number, round, f"• {text}"))
            rounds.add(round)
            room -= cost
    lines = [log.name]
    for round, told in groupby(sorted(kept), lambda each: each[1]):
        lines += [_("Round {number}").format(number=round), *(text for _number, _round, text in told)]
    return "\n".join([*lines, ending])
