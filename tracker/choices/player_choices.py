"""What a player may choose on their phone. It is worked out as if all that is hidden were not there."""

from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple, get_args

from msgspec.structs import replace

from tracker.choices.aiming import AimKind, fair_aims, with_aim
from tracker.choices.options import Option, Shoot, Try
from tracker.choices.shots import default_dodge, score_of
from tracker.choices.sides import in_the_open, is_itself, is_out
from tracker.choices.stations import Station, TurnRecord
from tracker.choices.tactics import suggested_driving
from tracker.model.actions import Attack, Hit, Leave, ref_to_fields
from tracker.model.answers import wait
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.manoeuvres import Cling
from tracker.model.refusal import Problem, problem
from tracker.model.standing import are_foes, are_friends, is_beaten
from tracker.model.state import State
from tracker.model.visibility import public_name, visibility
from tracker.rules.perform import perform
from tracker.rules.road import facing_table, lead


class PlayerChoice(NamedTuple):
    option: Option
    why_not: Problem | None
    targets: dict[Ref, Problem | None]  # each with why it cannot be chosen; empty if it takes none
    distance: int | None = None  # of a shot that was held for a charge

    def allows(self, target: Ref | None) -> bool:
        return target in self.targets and not self.targets[target] if target else not self.targets


def without_hidden(state: State) -> State:
    hidden = [each.ref for each in state.combatants if visibility(state, each) == "hidden"]
    for ref in hidden:
        if ref in state:  # a crew leaves with its vehicle
            state = perform(state, Leave(**ref_to_fields(ref)), wait).state
    return state


def characters_of(state: State) -> dict[str, Ref]:
    """Whom a player may be, by name: the people of the players' side, and its vehicles that have no seat."""
    own = (each for each in state.combatants if each.side == "players" and visibility(state, each) == "exact")
    return public_names(
        state, (each for each in own if isinstance(each, Person) or not each.design.of_kind("seat"))
    )


def public_names(state: State, combatants: Iterable[Combatant]) -> dict[str, Ref]:
    """Namesakes are numbered, so that a phone can name each without an id."""
    named: dict[str, Ref] = {}
    for combatant in combatants:
        name = public_name(state, combatant)
        numbered = (f"{name} ({number})" for number in count(2))
        named[next(each for each in chain([name], numbered) if each not in named)] = combatant.ref
    return named


def turn_choices(seen: State, station: Station, record: TurnRecord) -> list[PlayerChoice]:
    """`seen` is the state without what is hidden."""
    actor = seen[station.actor]
    others = [each for each in in_the_open(seen) if not is_itself(seen, actor, each)]
    others.sort(
        key=lambda each: (is_beaten(seen, each), not are_foes(actor, each), abs(lead(seen, actor, each) or 0))
    )
    foes = [each for each in others if not are_friends(actor, each) and not is_out(seen, each)]
    drives = foes and station.drives and station.actor not in record.deeds
    first = suggested_driving(seen, station, foes[0]) if drives else None
    choices = []
    for option in sorted(station.options, key=lambda each: each is not first):
        why_not = option.obstacle(seen, None)
        if isinstance(option, Shoot) and option.identity in record.fired:
            choices.append(PlayerChoice(option, problem("That weapon has fired this round."), {}))
        elif isinstance(option, Try) and station.actor in record.deeds:  # a lone driver has driven
            choices.append(PlayerChoice(option, problem("{name} has acted this turn.", name=actor.label), {}))
        elif option.takes_target or (
            why_not and isinstance(option, Try) and option.manoeuvre.on == "pursuers"
        ):
            targets = {
                each.ref: option.obstacle(seen, each) for each in (others if _is_a_jump(option) else foes)
            }
            nearest = next(iter(targets.values()), problem("There is no target in sight."))
            choices.append(PlayerChoice(option, nearest if all(targets.values()) else None, targets))
        else:
            choices.append(PlayerChoice(option, why_not, {}))
    return choices


def _is_a_jump(option: Option) -> bool:
    """Whether it takes someone onto another vehicle, which may be a friend's."""
    return isinstance(option, Try) and any(isinstance(each, Cling) for each in option.manoeuvre.passes)


def held_choices(
    seen: State, station: Station, record: TurnRecord, foe: Ref, distance: int
) -> list[PlayerChoice]:
    """The shots of someone who has held their fire, now that a foe comes."""
    ready = (
        each for each in station.own if each.identity not in record.fired and not each.obstacle(seen, None)
    )
    return [PlayerChoice(each, None, {foe: None}, distance) for each in ready]


def aims_offered(target: Combatant) -> list[AimKind]:
    """The same whatever is left inside, so that the list betrays nothing."""
    if not isinstance(target, Vehicle):
        return []
    has_wheels = any(each.box and each.box.shape == "wheel" for each in target.design.locations)
    return [kind for kind in get_args(AimKind) if has_wheels or kind != "wheel"]


def shot_for(state: State, attack: Attack, aim: AimKind | None, *, rolls: bool, dodges: bool) -> Attack | Hit:
    """A player's shot as this combat plays it. An aim at what is no longer there is no aim."""
    target = state[attack.ref]
    if not rolls:
        names = ("target", "who", "attacker", "shooter", "weapon")
        table = facing_table(state, state.get(attack.firer), target)
        return Hit(table=table, **{name: getattr(attack, name) for name in names})
    if dodges:
        attack = replace(attack, dodge=default_dodge(state, target))
    aims = fair_aims(state, target) if isinstance(target, Vehicle) else ()
    return next((with_aim(state, attack, each) for each in aims if each.kind == aim), attack)


def has_no_chance(seen: State, choice: PlayerChoice, target: Ref) -> bool:
    """Whether their own figures leave no chance. The target's defence is secret, and is left out."""
    action = choice.option.action_on(seen, seen[target])
    if not isinstance(action, Attack):
        return False
    terms = score_of(seen, replace(action, distance=choice.distance)).terms
    return not seen.options.test.can_pass(sum(value for source, value in terms if source != "defence"))
