"""A player's choices, and the die that they are asked for, in words. Neither gives a score or an id."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice

from msgspec import Struct

from tracker.choices.aiming import AimKind, aim_penalty
from tracker.choices.options import Shoot, Try, option_text
from tracker.choices.player_choices import PlayerChoice, aims_offered, has_no_chance, public_names
from tracker.choices.sides import in_the_open
from tracker.model.actions import TryManoeuvre
from tracker.model.combatants import Ref
from tracker.model.facts import Tested
from tracker.model.refusal import Problem
from tracker.model.standing import is_beaten
from tracker.model.state import State
from tracker.model.step import Step
from tracker.rules.road import lead
from tracker.rules.weapons import rounds_left
from tracker.text import terms
from tracker.text.language import _, capitalised, dotted, labelled, with_sign
from tracker.text.narrator import Narrator
from tracker.text.status import shots_text, weapon_damage
from tracker.text.terms import Tone
from tracker.views.players_view import seen_of
from tracker.views.sights import condition_of

_MOST_TARGETS = 40


class TargetCard(Struct, frozen=True):
    name: str
    detail: str
    tone: Tone
    why_not: str
    aims: list[tuple[AimKind, str]]
    is_beaten: bool


class ChoiceCard(Struct, frozen=True):
    name: str
    detail: str
    help: str
    why_not: str
    has_dice: bool
    targets: list[TargetCard]


class TurnCard(Struct, frozen=True):
    title: str
    choices: list[ChoiceCard]


class RollCard(Struct, frozen=True):
    context: str
    so_far: list[str]
    title: str
    help: str
    takes_digits: bool
    is_own: bool  # it is part of their own action
    can_go_back: bool


def turn_card(seen: State, character: Ref, choices: Sequence[PlayerChoice], *, rolls: bool) -> TurnCard:
    names = {ref: name for name, ref in public_names(seen, in_the_open(seen)).items()}
    condition = cache(lambda ref: condition_of(seen_of(seen, seen[ref])))

    aim_text = cache(partial(_aim_text, seen))

    def target_card(choice: PlayerChoice, ref: Ref) -> TargetCard:
        option, gap = choice.option, abs(choice.distance or lead(seen, seen[character], seen[ref]) or 0)
        is_far = isinstance(option, Shoot) and gap > option.reach
        word, tone = condition(ref)
        if rolls and not choice.targets[ref] and has_no_chance(seen, choice, ref):
            is_far, word, tone = False, _("next to no chance"), "warn"
        detail = dotted(f"{gap} m" if gap else "", _("long range") if is_far else "", word)
        aims = aims_offered(seen[ref]) if rolls and isinstance(option, Shoot) else []
        labels = [(kind, aim_text(kind)) for kind in aims]
        return TargetCard(
            names[ref],
            detail,
            "plain" if tone == "good" else tone,
            _why(choice.targets[ref]),
            labels,
            is_beaten(seen, seen[ref]),
        )

    cards = []
    for choice in choices:
        option, name, detail = choice.option, choice.option.label(seen), ""
        if isinstance(option, Shoot):
            left = rounds_left(seen[option.owner], option.weapon)
            name, detail = option.weapon.label, dotted(weapon_damage(option.weapon), shots_text(left))
        has_dice = isinstance(option, Shoot) or (isinstance(option, Try) and option.manoeuvre.test != "none")
        targets = [
            target_card(choice, ref) for ref in islice(choice.targets, 0 if choice.why_not else _MOST_TARGETS)
        ]
        cards.append(
            ChoiceCard(name, detail, option_text(seen, option), _why(choice.why_not), has_dice, targets)
        )
    return TurnCard(_("Your turn") if choices[0].distance is None else _("Here they come"), cards)


def _why(obstacle: Problem | None) -> str:
    return obstacle.cause(_) if obstacle else ""


def _aim_text(state: State, kind: AimKind) -> str:
    penalty = aim_penalty(state, kind, None if kind == "wheel" else kind)
    return _(terms.AIMS[kind]) + (f" ({with_sign(penalty)})" if penalty else "")


def roll_card(step: Step, character: Ref, *, is_own: bool, has_dice: bool) -> RollCard:
    context, question = _context(step), step.pause.question if step.pause else None
    if question is None:  # another action has landed, and this one now needs no more dice
        return RollCard(
            context, [], _("The fight has moved on"), _("Your dice are kept."), False, True, False
        )
    titles = {
        "to_hit": _("Roll {dice} to hit"),
        "damage": _("Roll {dice} for damage"),
        "dodge": _("Roll {dice} to dodge"),
    }
    title = titles.get(question.purpose) or labelled(
        capitalised(_(terms.PURPOSES[question.purpose])), "{dice}"
    )
    help = [_("Type what they add up to.") if question.dice.count > 1 else _("Type what it shows.")]
    if question.dice.suffix:
        help = [
            _("Type the total, with its rerolls.")
            if question.dice.explodes
            else _("Type the number of successes.")
        ]
    if question.purpose == "damage" and step.prior.options.open_die:
        help.append(_("The open die is rolled for you."))
    so_far = list(_passed_tests(step, character)) if is_own else []
    title = title.format(dice=question.dice)
    return RollCard(context, so_far, title, " ".join(help), True, is_own, is_own and not has_dice)


def _context(step: Step) -> str:
    narrator = Narrator(step, for_players=True)
    if shot := narrator.shot:
        text = (
            _("{weapon} at {target}")
            if shot.weapon
            else _("{firer} fires at {target}")
            if shot.firer
            else _("A shot at {target}")
        )
        return text.format(**shot._asdict())
    return narrator.opening() if isinstance(step.action, TryManoeuvre) else ""


def _passed_tests(step: Step, character: Ref) -> Iterator[str]:
    for event in step.events:
        fact = event.fact
        if (
            isinstance(fact, Tested)
            and fact.passed
            and event.answers
            and (fact.purpose == "to_hit" or fact.combatant == character)
        ):
            text = _("{roll} hits") if fact.purpose == "to_hit" else _("{roll} passes")
            yield "✓ " + text.format(roll=sum(each.value or 0 for each in event.answers))
