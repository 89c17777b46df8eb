"""The kinds of move: a shot, a manoeuvre, using an item, holding fire, and doing nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import limits
from tracker.model.actions import (
    Action,
    AddCondition,
    Attack,
    Pass,
    RefFields,
    TryManoeuvre,
    Use,
    ref_to_fields,
)
from tracker.model.arms import can_fire, rounds_left
from tracker.model.checks import Check
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.design import DESTROYED, Equipment, Item
from tracker.model.dice_code import mean_of
from tracker.model.facts import Scored
from tracker.model.manoeuvres import ALONGSIDE, HOLDING, CloseIn, Manoeuvre, ManoeuvreEffects
from tracker.model.refusal import N_, Problem, problem
from tracker.model.ruleset import Ruleset
from tracker.model.standing import (
    able_driver,
    are_foes,
    are_friends,
    in_reserve,
    in_the_open,
    is_beaten,
    is_left_behind,
    is_out,
    is_ruined,
)
from tracker.model.state import State
from tracker.moves.chase import paces_for
from tracker.moves.purposes import HOSTILE, conditions_given, purpose_of
from tracker.moves.targets import in_line_of_fire, people_at_hand
from tracker.rules.equipment import repair_cost
from tracker.rules.geometry import (
    bears,
    caught_in_blast,
    closing,
    gap_between,
    is_at_hand,
    lead,
    metres_a_round,
    sealed_in,
    shelter_of,
    spare_speed,
    speed_of,
)
from tracker.rules.held_fire import held_shot_of
from tracker.rules.manoeuvre_check import actor_obstacle, target_obstacle
from tracker.rules.scores import check_for, is_worth_trying, score_between
from tracker.text.language import _, dotted
from tracker.text.ruleset_words import part_name
from tracker.text.status import shots_text

_ARCS = {
    "front": N_("{item} fires only ahead."),
    "rear": N_("{item} fires only behind."),
    "sides": N_("{item} fires only alongside."),
}


class Target(Struct, frozen=True, cache_hash=True):
    ref: Ref
    item: str | None = None  # to mend, or to sit in
    speed: int | None = None  # for their own vehicle


class Move(ABC):
    """One thing that someone could do. It names combatants and holds none, so damage leaves it good."""

    key: str
    actor: Ref
    takes_target = False
    lists_targets = False  # they are parts or people at hand, and not whoever the GM has in view

    @abstractmethod
    def label(self, state: State) -> str: ...

    @abstractmethod
    def action(self, target: Target | None) -> Action: ...

    def candidates(self, state: State) -> Iterable[Target]:
        """Lists what it could be aimed at, whether or not that is possible now."""
        return ()

    def obstacle(self, state: State) -> Problem | None:
        """Why it cannot be done at all, if that is so."""
        return None

    def obstacle_on(self, state: State, target: Target) -> Problem | None:
        return None


class Shoot(Move):
    takes_target = True

    def __init__(self, actor: Ref, owner: Ref, weapon: Equipment) -> None:
        self.actor, self.owner, self.weapon = actor, owner, weapon
        self.mount = (owner.id, weapon.id) if owner.kind == "vehicle" else None
        self.key = f"{'w' if self.mount else 'k'}:{weapon.id}"
        self._made: dict[Target | None, Attack] = {}
        second = mean_of(weapon.specific.damage) if weapon.specific else 0
        self.strength, self.reach = mean_of(weapon.damage or 0) + second, weapon.range or limits.FIGURE

    def label(self, state: State) -> str:
        return dotted(self.weapon.label, shots_text(rounds_left(state[self.owner], self.weapon)))

    def action(self, target: Target | None) -> Attack:
        """Makes the bare attack. `action_for` adds the aim, the dodge and the armour that is in the way."""
        if (made := self._made.get(target)) is None:
            made = self._made[target] = self._attack(target)
        return made

    def scored(self, state: State, target: Target, modifier: int = 0) -> Scored:
        attack = replace(self.action(target), modifier=modifier) if modifier else self.action(target)
        return score_between(state, attack, state[self.owner], state[target.ref], self.weapon)

    def check(self, state: State, target: Target, modifier: int = 0) -> Check:
        return check_for(state, self.scored(state, target, modifier))

    def _attack(self, target: Target | None) -> Attack:
        return Attack(
            **(ref_to_fields(target.ref) if target else RefFields()),
            attacker=self.owner.id if self.mount else None,
            weapon=self.weapon.id,
            shooter=self.actor.id if self.actor.kind == "person" else None,
        )

    def candidates(self, state: State) -> Iterable[Target]:
        actor = state[self.actor]
        return (Target(each.ref) for each in in_line_of_fire(state, actor) if not are_friends(actor, each))

    def obstacle(self, state: State) -> Problem | None:
        if not can_fire(owner := state[self.owner], self.weapon):
            is_broken = isinstance(owner, Vehicle) and owner.degree[self.weapon.id] == DESTROYED
            text = (
                N_("{item} is destroyed and cannot fire.") if is_broken else N_("{item} has no shots left.")
            )
            return problem(text, item=self.weapon.label)
        return problem("That weapon has fired this round.") if self.mount in state.turn.fired else None

    def obstacle_on(self, state: State, target: Target) -> Problem | None:
        actor, aimed = state[self.actor], state[target.ref]
        if found := _hostility_obstacle(state, actor, aimed):
            return found
        if not self.mount and (hull := sealed_in(state, actor)) and state.carrier_of(aimed) is not hull:
            return problem("Nobody can fire a hand weapon out of {name}.", name=hull.label)
        if self.mount and type(aimed) is Person and state.carrier_of(aimed) is state[self.owner]:
            return problem("{name} is too close for a mounted weapon.", name=aimed.label)
        owner, held = state[self.owner], held_shot_of(state, self.actor) if state.turn.interrupted else None
        ahead = -held.distance if held and held.foe == target.ref else None
        if (
            isinstance(owner, Vehicle)
            and isinstance(self.weapon, Item)
            and not bears(state, owner, self.weapon, aimed, ahead)
        ):
            return problem(_ARCS[self.weapon.arc or ""], item=self.weapon.label)
        for caught in caught_in_blast(state, aimed, self.weapon.blast) if self.weapon.blast else ():
            if are_friends(actor, caught) or caught is state.carrier_of(actor):
                return problem("The blast would catch {name}.", name=caught.label)
        if gap_between(state, actor, aimed) > self.reach and not held:
            # The target's defence is left out, since it may be a secret.
            scored = self.scored(state, target)
            known = tuple(each for each in scored.terms if each[0] not in ("defence", "target"))
            if not is_worth_trying(state, replace(scored, terms=known)):
                return problem("{name} is out of reach.", name=aimed.label)
        return None


def _hostility_obstacle(state: State, actor: Combatant, aimed: Combatant) -> Problem | None:
    if aimed is state.carrier_of(actor):
        return problem("{name} is aboard {vehicle}.", name=actor.label, vehicle=aimed.label)
    if are_friends(actor, aimed):
        return problem("{target} is on the same side as {name}.", target=aimed.label, name=actor.label)
    if is_out(state, aimed):
        return problem("{name} is out of the fight.", name=aimed.label)
    if is_left_behind(state, aimed):
        return problem("{name} has been left behind.", name=aimed.label)
    return problem("{name} is in reserve.", name=aimed.label) if in_reserve(state, aimed) else None


class Try(Move):
    def __init__(self, actor: Ref, manoeuvre: Manoeuvre, ruleset: Ruleset) -> None:
        self.actor, self.manoeuvre, self.key = actor, manoeuvre, f"m:{manoeuvre.id}"
        self.purpose = purpose_of(manoeuvre, ruleset)
        self.takes_target = manoeuvre.on not in ("nobody", "pursuers")
        self.lists_targets = self.takes_target and manoeuvre.on != "target"

    def label(self, state: State) -> str:
        return part_name(state.ruleset, self.manoeuvre)

    def action(self, target: Target | None) -> TryManoeuvre:
        actor, aimed = (
            self.actor,
            target.ref if target and self.takes_target and target.speed is None else None,
        )
        return TryManoeuvre(
            self.manoeuvre.id,
            who=actor.id if actor.kind == "person" else None,
            vehicle=actor.id if actor.kind == "vehicle" else None,
            target=aimed.id if aimed and aimed.kind == "vehicle" else None,
            victim=aimed.id if aimed and aimed.kind == "person" else None,
            item=target.item if target else None,
            speed=target.speed if target else None,
        )

    def candidates(self, state: State) -> Iterator[Target]:
        actor, on = state[self.actor], self.manoeuvre.on
        if on == "target":
            others = (
                each
                for each in in_the_open(state)
                if each is not actor
                and each is not state.carrier_of(actor)
                and not is_left_behind(state, each)
            )
            yield from (
                Target(x.ref) for x in others if not (self.purpose in HOSTILE and are_friends(actor, x))
            )
        elif on == "pace" and (own := state.vehicle_of(actor)):
            yield from (Target(own.ref, speed=each) for each in paces_for(state, own))
        elif on == "straggler":
            for unit in (
                each for each in in_the_open(state) if each.left_behind and are_friends(actor, each)
            ):
                if isinstance(unit, Person) or state.aboard(unit.id):
                    yield Target(unit.ref)
        elif on in ("foe", "friend"):
            near = people_at_hand(state, actor)
            for person in sorted(
                near, key=lambda x: (are_foes(actor, x) == (on == "friend"), not x.down and on == "friend")
            ):
                is_own = person is actor or are_friends(actor, person)
                if not is_own if on == "foe" else is_own or person.down:
                    yield Target(person.ref)
        elif on in ("item", "seat"):
            for vehicle in (each for each in state.vehicles.values() if is_at_hand(state, actor, each)):
                yield from (Target(vehicle.ref, each.id) for each in self._parts(state, actor, vehicle))

    def _parts(self, state: State, actor: Combatant, vehicle: Vehicle) -> list[Item]:
        if self.manoeuvre.on == "seat":  # the wheel first
            return sorted(vehicle.design.of_kind("seat"), key=lambda each: each.role != "driver")
        items = () if are_foes(actor, vehicle) else vehicle.design.equipment
        items = tuple(sorted(items, key=lambda each: bool(each.when_used)))  # what is only used up comes last
        return [each for each in items if self.purpose != "mend" or repair_cost(vehicle, each, state.options)]

    def obstacle(self, state: State) -> Problem | None:
        actor, manoeuvre = state[self.actor], self.manoeuvre
        found = actor_obstacle(state, manoeuvre, actor)
        if found or (found := None if self.takes_target else target_obstacle(state, manoeuvre, actor, None)):
            return found
        ride = state.carrier_of(actor)
        if (
            ride
            and manoeuvre.by == "driver"
            and not self.takes_target
            and not ride.speed
            and self.purpose != "rejoin"
        ):
            return problem("{name} is not moving.", name=ride.label)
        needs_both_hands = self.purpose in ("mend", "heal") and ride and able_driver(state, ride) is actor
        if (
            ride
            and (needs_both_hands or self.purpose in ("all_out", "give_up", "cover"))
            and speed_of(state, ride)
        ):
            return problem("{name} has to stop first.", name=ride.label)
        if (
            ride
            and self.purpose == "all_out"
            and sum(not is_beaten(state, x) for x in state.aboard(ride.id)) < 2
        ):
            return problem("Nobody else aboard can get out.")
        if ride and self.purpose in ("take_wheel", "douse", "mend") and is_ruined(ride):
            return problem("{name} is a wreck.", name=ride.label)
        if self.purpose == "cover" and (actor.id in state.attached or _holds(state, actor, manoeuvre.passes)):
            return problem("{name} has cover already.", name=actor.label)
        return None

    def obstacle_on(self, state: State, target: Target) -> Problem | None:
        actor, aimed = state[self.actor], state[target.ref]
        if target.speed is not None:
            return None
        return target_obstacle(state, self.manoeuvre, actor, aimed, target.item) or self._pointless(
            state, actor, aimed
        )

    def _pointless(self, state: State, actor: Combatant, aimed: Combatant) -> Problem | None:
        """Why the rules would allow it, and it would make no sense."""
        purpose, name, vehicle = self.purpose, aimed.label, state.vehicle_of(actor)
        if purpose in HOSTILE:
            struck = (shelter_of(state, aimed) if purpose in ("ram", "nudge") else None) or aimed
            if found := _hostility_obstacle(state, actor, struck):
                return found
        elif purpose in ("help", "board", "close_in", "run") and is_out(state, aimed):
            return problem("{name} is out of the fight.", name=name)
        if purpose in ("sit", "mend") and isinstance(aimed, Vehicle) and is_ruined(aimed):
            return problem("{name} is a wreck.", name=name)
        if purpose in ("force_off", "nudge", "fall_in", "overtake") and not (
            speed_of(state, aimed) and speed_of(state, actor)
        ):
            return problem(
                "{name} is not moving.", name=vehicle.label if vehicle and not vehicle.speed else name
            )
        if purpose == "ram" and state.chase and vehicle and vehicle.speed:
            # Nobody turns round in a chase. Braking lets a foe come up, and a wreck does not.
            caught_up = ALONGSIDE + metres_a_round(state, speed_of(state, aimed))
            if (lead(state, vehicle, aimed) or 0) > caught_up:
                return problem("{name} is too far behind to ram.", name=name)
        if purpose in ("fall_in", "overtake") and vehicle:
            ahead = lead(state, vehicle, aimed) or 0
            if ahead < 0 if purpose == "fall_in" else ahead > 0:
                return problem("{name} is there already.", name=vehicle.label)
            if purpose == "overtake" and spare_speed(state, vehicle, aimed) <= 0:
                return problem("{name} is too fast to gain on.", name=name)
        if purpose == "help" and _holds(state, aimed, self.manoeuvre.passes_on_target):
            return problem("{name} has help already.", name=name)
        if purpose == "run" and speed_of(state, aimed):
            return problem("{name} is too fast to gain on.", name=name)
        if purpose in ("close_in", "run"):
            near = next((each.gap for each in self.manoeuvre.passes if isinstance(each, CloseIn)), 0)
            if gap_between(state, actor, aimed) <= near:
                return problem("{name} is alongside already.", name=name)
            if vehicle and not closing(state, vehicle, aimed, near):
                return problem("{name} is too fast to gain on.", name=name)
        return None


def _holds(state: State, holder: Combatant, effects: ManoeuvreEffects) -> bool:
    given = {each.id for each in conditions_given(effects, state.ruleset)}
    return any(each.id in given for each in holder.conditions)


class UseItem(Move):
    def __init__(self, actor: Ref, vehicle: str, item: Item) -> None:
        self.actor, self.vehicle, self.item, self.key = actor, vehicle, item, f"u:{item.id}"

    def label(self, state: State) -> str:
        return self.item.label

    def action(self, target: Target | None) -> Use:
        return Use(self.vehicle, self.item.id, self.actor.id if self.actor.kind == "person" else None)

    def obstacle(self, state: State) -> Problem | None:
        if state.vehicles[self.vehicle].degree[self.item.id] == DESTROYED:
            return problem("{item} is destroyed and cannot be used.", item=self.item.label)
        return None


class HoldFire(Move):
    key = "hold"

    def __init__(self, actor: Ref) -> None:
        self.actor = actor

    def label(self, state: State) -> str:
        return _("Hold fire")

    def action(self, target: Target | None) -> AddCondition:
        return AddCondition(**ref_to_fields(self.actor), id=HOLDING)


class DoNothing(Move):
    key = "pass"

    def __init__(self, actor: Ref) -> None:
        self.actor = actor

    def label(self, state: State) -> str:
        return _("Do nothing")

    def action(self, target: Target | None) -> Pass:
        return Pass(**ref_to_fields(self.actor))


def has_test(move: Move | None) -> bool:
    return isinstance(move, Try) and move.manoeuvre.test != "none"


def asks_gm(move: Move | None) -> bool:
    """Whether the player has to say what they do."""
    return isinstance(move, Try) and move.purpose == "ask"
