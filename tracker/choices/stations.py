"""Who acts in a turn, what each could choose, and who has acted."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from tracker.choices.options import DoNothing, HoldFire, Option, Shoot, Try, UseItem
from tracker.model.actions import (
    AddCondition,
    Blast,
    NextRound,
    NextTurn,
    Pass,
    Shot,
    TakeTurn,
    TryManoeuvre,
    Wait,
)
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.manoeuvres import HOLDING
from tracker.model.standing import able_driver, acting_crew, can_act, firing_rank, inability
from tracker.model.state import State
from tracker.model.step import Step, opens_a_round
from tracker.rules.weapons import weapons_of

Deed = Literal["shot", "manoeuvre", "free", "other"]
_SHOTS, _TURNS = (Shot, Blast), (NextTurn, NextRound, Wait, TakeTurn)
_LOOK_BACK = 2000  # steps


class Station(NamedTuple):
    """One of a crew; or someone with a turn of their own; or a vehicle with no seats."""

    actor: Ref
    weapons: list[Shoot]  # all that they can reach, the strongest first
    own: list[Shoot]  # what they carry, and the mounted weapons that are theirs
    others: dict[str, Option]  # by key
    drives: bool = False
    is_alone: bool = False
    rank: int = 0  # gunners fire first, and drivers last

    @property
    def options(self) -> list[Option]:
        others = self.others.values()
        is_driving = self.drives and not self.is_alone
        return [*others, *self.own] if is_driving else [*self.own, *others]


def stations_of(state: State, place: Ref) -> list[Station]:
    """Those who can act in this place's turn, the driver first."""
    combatant = state[place]
    if not can_act(state, combatant):
        return []
    if isinstance(combatant, Vehicle) and not combatant.design.of_kind("seat"):
        weapons = _strongest_first(_weapons(combatant, None))
        return [Station(place, weapons, weapons, _other_options(state, combatant, True), True, True)]
    crew = acting_crew(state, combatant) if isinstance(combatant, Vehicle) else [combatant]
    vehicle = state.vehicle_of(combatant)
    if vehicle is None or inability(state, vehicle) not in (None, "no_crew"):
        return [_station(state, each, None, {}) for each in crew]
    gunners = _gunners(state, vehicle)
    stations = [_station(state, each, vehicle, gunners) for each in crew]
    return sorted(stations, key=lambda each: (not each.drives, each.rank))


def station_key(state: State, place: Ref) -> object:
    """All that a place's stations depend on, and that a fight can change."""
    combatant = state[place]
    vehicle = state.vehicle_of(combatant)
    own = place, combatant.side, inability(state, combatant), state.position_of(combatant) is None
    if vehicle is None:
        return own
    crew = [
        (
            each.id,
            each.seat,
            vehicle.degree[each.seat or ""],
            can_act(state, each),
            each.ref in state.order.places,
        )
        for each in state.aboard(vehicle.id)
    ]
    return own, vehicle.id, inability(state, vehicle), *crew


def _station(state: State, person: Person, vehicle: Vehicle | None, gunners: Mapping[str, str]) -> Station:
    mounted, carried = _weapons(vehicle, person.id) if vehicle else [], _weapons(person, person.id)
    weapons = _strongest_first([*_strongest_first(mounted), *_strongest_first(carried)])
    own = [each for each in weapons if each in carried or gunners.get(each.weapon.id) == person.id]
    drives = vehicle is not None and able_driver(state, vehicle) is person
    is_alone = vehicle is not None and len(state.aboard(vehicle.id)) == 1
    rank = firing_rank(vehicle, person) if vehicle else 0
    return Station(person.ref, weapons, own, _other_options(state, person, drives), drives, is_alone, rank)


def _gunners(state: State, vehicle: Vehicle) -> dict[str, str]:
    """Whose each mounted weapon is: a gunner's who sits beside it, or else the next free hand's."""
    able = (each for each in state.aboard(vehicle.id) if can_act(state, each))
    crew, gunners = sorted(able, key=partial(firing_rank, vehicle)), dict[str, str]()
    hands = [each for each in crew if each is not able_driver(state, vehicle)] or crew
    for option in _strongest_first(_weapons(vehicle, None)) if hands else ():
        place = vehicle.design.item[option.weapon.id].location

        def unfitness(person: Person, place: str = place) -> tuple[int, bool]:
            return [*gunners.values()].count(person.id), vehicle.design.item[
                person.seat or ""
            ].location != place

        gunners[option.weapon.id] = min(hands, key=unfitness).id
    return gunners


def _weapons(owner: Combatant, shooter: str | None) -> list[Shoot]:
    return [Shoot(owner.ref, weapon, shooter) for weapon in weapons_of(owner)]


def _strongest_first(options: list[Shoot]) -> list[Shoot]:
    return sorted(options, key=lambda each: -each.strength)


def _other_options(state: State, actor: Combatant, drives: bool) -> dict[str, Option]:
    """Without a place on the road, nobody has a manoeuvre, or a reason to hold their fire."""
    vehicle, options = state.vehicle_of(actor), list[Option]()
    is_placed = state.position_of(actor) is not None
    for manoeuvre in state.ruleset.manoeuvre.values() if is_placed else ():
        may = {"driver": drives, "aboard": vehicle is not None, "anyone": isinstance(actor, Person)}
        if may[manoeuvre.by]:
            options.append(Try(manoeuvre, actor.ref))
    for item in vehicle.design.equipment if vehicle else ():
        if vehicle and item.when_used in state.ruleset.table:
            options.append(UseItem(vehicle.id, item))
    options += [HoldFire(actor.ref)] if is_placed else []
    return {each.key: each for each in (*options, DoNothing(actor.ref))}


def station_of(state: State, combatant: Combatant) -> Station | None:
    return next(
        (each for each in stations_of(state, state.place_of(combatant)) if each.actor == combatant.ref), None
    )


class TurnRecord:
    """What each has done in their turn, and which weapons have fired this round."""

    def __init__(self) -> None:
        self.deeds: dict[Ref, Deed] = {}
        self.fired: set[tuple[str, str, str]] = set()

    def note(self, step: Step) -> None:
        action = step.action
        if isinstance(action, _SHOTS):
            self._note_shot(action)
        elif isinstance(action, _TURNS):
            self._note_turn(step)
        elif isinstance(action, TryManoeuvre) and action.id:
            actor = action.actor
            is_free = step.state.ruleset.manoeuvre[action.id].free and actor not in self.deeds
            self.deeds[actor] = "free" if is_free else "manoeuvre"
        elif isinstance(action, Pass) or (isinstance(action, AddCondition) and action.id == HOLDING):
            self.deeds[action.ref] = "other"

    def _note_turn(self, step: Step) -> None:
        state, place = step.state, step.state.order.current
        if state.round > step.prior.round:
            self.deeds, self.fired = {}, set()
        elif self.deeds and place and place not in step.prior.order.put_off:
            # A shot that was held until now has not used up this turn.
            self.deeds.pop(place, None)
            for person in state.aboard(place.id):
                if person.ref in self.deeds and state.place_of(person) == place:
                    del self.deeds[person.ref]

    def _note_shot(self, action: Shot | Blast) -> None:
        if action.attacker and action.weapon:
            self.fired.add(("vehicle", action.attacker, action.weapon))
        if action.shooter:
            self.deeds[Ref("person", action.shooter)] = "shot"

    def is_done(self, station: Station) -> bool:
        deed = self.deeds.get(station.actor)
        if station.actor.kind == "vehicle":  # with no crew, it drives and fires everything
            return deed == "other" or all(each.identity in self.fired for each in station.weapons)
        return deed is not None and not (deed == "free" and station.is_alone)


def record_of(steps: Sequence[Step]) -> TurnRecord:
    """Reads the round so far. Unless turns are running, nobody has used up anything."""
    record, state = TurnRecord(), steps[-1].state
    recent = steps[-_LOOK_BACK:] if state.order.in_progress else ()
    played = takewhile(
        lambda each: each.prior.order.in_progress and not opens_a_round(each), reversed(recent)
    )
    for step in reversed(list(played)):
        record.note(step)
    return record
