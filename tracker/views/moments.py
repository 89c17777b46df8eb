"""The beats that the players saw, with the dice and the parts to show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.combatants import Ref
from tracker.model.identity_cache import identity_cache
from tracker.model.step import Step, opens_a_round, pulled_off
from tracker.story.beats import Beat, beats_of
from tracker.story.narrator import Narrator
from tracker.text.language import _, current_language
from tracker.text.names import roll_text
from tracker.text.ruleset_words import part_name
from tracker.views.cascade import StruckPart, struck_parts

_MOST_DICE = 6


class Moment(NamedTuple):
    beat: Beat  # without the id of its subject
    dice: Sequence[tuple[str, str]] = ()
    struck: str = ""  # the name of whom to look at
    parts: Sequence[StruckPart] = ()
    hero: Ref | None = None  # the players' character whose deed it is. It is never sent.
    felled: tuple[str, ...] = ()  # who it put out of the fight
    feat: str = ""  # the manoeuvre that the hero pulled off
    others: tuple[str, ...] = ()  # on a screen: all else that has happened since the players acted
    place: int = 0  # how many of those came before it


def moments_of(step: Step) -> list[Moment]:
    return _moments_in(step, current_language())


@identity_cache(1024)
def _moments_in(step: Step, _language: str) -> list[Moment]:
    narrator, action = Narrator(step, for_players=True), step.action
    moments = []
    for beat in beats_of(step, for_players=True):
        subject = beat.subject
        parts = struck_parts(step, subject) if subject and narrator.shown(subject) == "exact" else []
        moments.append(Moment(beat._replace(subject=None), (), narrator.name(subject), parts))
    if opens_a_round(step) or not moments:
        return moments
    doer = step.state.people.get(
        (action.who if isinstance(action, a.TryManoeuvre) else getattr(action, "shooter", None)) or ""
    )
    fallen = (each.subject for each in narrator.outcomes if each.kind in ("down", "wreck", "beaten"))
    return [
        moments[0]._replace(
            dice=list(_open_dice(narrator))[:_MOST_DICE] if moments[0].beat.opening else (),
            hero=doer.ref if doer and doer.side == "players" and narrator.name(doer.ref) else None,
            felled=tuple(dict.fromkeys(map(narrator.name, fallen))),
            feat=_feat(step),
        )
    ]


def _feat(step: Step) -> str:
    manoeuvre, ruleset = pulled_off(step), step.state.ruleset
    return part_name(ruleset, manoeuvre) if manoeuvre and manoeuvre.test != "none" else ""


def _open_dice(narrator: Narrator) -> Iterator[tuple[str, str]]:
    """The dice that are rolled in front of the players."""
    shot, ruleset = narrator.shot, narrator.step.state.ruleset
    blows = [
        each.fact
        for each in narrator.step.events
        if isinstance(each.fact, e.DamageRolled) and shot and not each.depth and each.fact.cause != "blast"
    ]
    for event in narrator.step.events:
        match fact := event.fact:
            case e.Tested(purpose="to_hit" | "control") if shot is None or shot.firer:
                if rolled := roll_text(ruleset, event.answers):
                    yield _("roll to hit") if fact.purpose == "to_hit" else _("control test"), rolled
            case e.Tested(purpose="manoeuvre" | "dodge") if narrator.shown(fact.combatant) == "exact":
                if rolled := roll_text(ruleset, event.answers):
                    yield _("test"), rolled
            case e.DamageRolled() if blows and fact is blows[0]:
                yield _("damage"), _damage_words(blows)
            case e.Exploded() if fact.total and narrator.shown(Ref("vehicle", fact.vehicle)) == "exact":
                yield _("explosion"), str(fact.total)


def _damage_words(blows: Sequence[e.DamageRolled]) -> str:
    """Writes out a short sum. Of a longer one, it gives the total and the number of hits."""
    hits = sum(each.cause == "weapon" for each in blows)
    if len(blows) < 3 or hits < 2:
        return " + ".join(str(each.total) for each in blows)
    return _("{amount} ({n} hits)").format(amount=sum(each.total for each in blows), n=hits)
