"""A fight that is being played by the program. It keeps what the tactics ask at every shot."""

from collections.abc import Container
from copy import copy
from random import Random

from tracker.choices.held_fire import holders
from tracker.choices.stations import Station, TurnRecord, station_key, stations_of
from tracker.model import facts as e
from tracker.model.actions import AddCondition
from tracker.model.combatants import Combatant, HeldCondition, Ref, Vehicle
from tracker.model.manoeuvres import HOLDING, SHAKEN_OFF, SWERVING
from tracker.model.standing import CAMPS, FOES, PARTY, is_beaten, is_gutted, quarry_of
from tracker.model.state import State
from tracker.model.step import Step

_MOVES_PEOPLE = (e.Seated, e.Attached)
_MATTER = {
    *_MOVES_PEOPLE,
    e.Struck,
    e.Wounded,
    e.ConditionChanged,
    e.ItemChanged,
    e.VehicleChanged,
    e.ControlDue,
}


def _may_change_standing(fact: e.AnyFact) -> bool:
    """Whether it may leave someone beaten, or change who acts."""
    if type(fact) is e.Struck:
        return fact.destroys
    if type(fact) is e.Wounded:
        return not fact.hp[1]
    if type(fact) is e.ConditionChanged:
        was, now = fact.before, fact.after
        is_brief = (was or now or HeldCondition()).id in (SWERVING, SHAKEN_OFF, HOLDING)
        return not (is_brief or (was and now and was.is_endless == now.is_endless))
    return type(fact) is e.ItemChanged or (
        type(fact) is e.VehicleChanged and fact.field in ("wreck", "reserve")
    )


class Simulation:
    def __init__(self, state: State, rng: Random, record: TurnRecord | None = None) -> None:
        self.state, self.rng, self.record = state, rng, record or TurnRecord()
        self.dodgers: Container[Ref] = ()  # who dodge every shot
        self.unseen: Container[Ref] = ()  # whom nobody fires at
        self.upset: dict[Ref, bool] = {}  # who may need a new driver, and whether they have lost handling
        self._stations: dict[Ref, list[Station]] = {}
        self._known: dict[object, list[Station]] = {}  # shared by every copy
        self.may_hold = bool(holders(state))  # so that most fights never look for held fire
        self._count_sides()

    def _count_sides(self) -> None:
        state = self.state
        units: list[Combatant] = [*state.vehicles.values(), *state.people.on_foot()]
        self.camp = {each.ref: CAMPS[each.side] for each in units if each.side in CAMPS}
        self.standing = [
            [ref for ref, camp in self.camp.items() if camp == side and not is_beaten(state, state[ref])]
            for side in (PARTY, FOES)
        ]
        self.reserves = [each.ref for each in state.vehicles.values() if each.reserve]
        quarry = quarry_of(state)
        self.quarry = quarry.ref if quarry else None

    def copy(self, rng: Random) -> "Simulation":
        """Another fight from the same start, which shares what has been worked out."""
        sim = copy(self)
        sim.rng, sim.record, sim.upset = rng, TurnRecord(), {}
        sim.standing, sim._stations = [list(side) for side in self.standing], dict(self._stations)
        return sim

    def stations(self, place: Ref) -> list[Station]:
        if place not in self._stations:
            key = station_key(self.state, place)
            if key not in self._known:
                self._known[key] = stations_of(self.state, place)
            self._stations[place] = self._known[key]
        return self._stations[place]

    def foes_of(self, camp: int) -> list[Ref]:
        foes = self.standing[1 - camp]
        if self.reserves or self.unseen:
            return [ref for ref in foes if ref not in self.reserves and ref not in self.unseen]
        return foes

    def note(self, step: Step) -> None:
        """Takes in a step that has been played."""
        self.state = step.state
        self.record.note(step)
        self.may_hold = self.may_hold or (type(step.action) is AddCondition and step.action.id == HOLDING)
        changed: dict[Ref, bool] = {}
        for event in step.events:
            fact = event.fact
            if type(fact) not in _MATTER:
                continue
            if type(fact) in _MOVES_PEOPLE:
                self._stations.clear()
                self._count_sides()
                self.upset |= {
                    each.ref: False for each in self.state.vehicles.values() if each.ref not in self.upset
                }
            elif type(fact) is e.ControlDue:
                self.upset[Ref("vehicle", fact.vehicle)] = True
            elif _may_change_standing(fact):
                for ref in e.subjects_of(fact):
                    changed[ref] = changed.get(ref, False) or self._changes_crew(ref, fact)
                    if type(fact) is e.ItemChanged or type(fact) is e.ConditionChanged:
                        self.upset[ref] = self.upset.get(ref, False) or loses_handling(fact)
        for ref, changes_crew in changed.items():
            self._reassess(ref, changes_crew)

    def _changes_crew(self, ref: Ref, fact: e.AnyFact) -> bool:
        """Whether a fact may change who acts. Working the stations out again is the slow part."""
        if type(fact) is e.ItemChanged:
            return self.state.vehicles[ref.id].design.item[fact.item].kind == "seat"
        if type(fact) is e.ConditionChanged:
            known = self.state.ruleset.condition.get((fact.after or fact.before or HeldCondition()).id or "")
            return bool(known and known.stops)
        return type(fact) is not e.Struck or is_gutted(self.state.vehicles[ref.id])

    def _reassess(self, ref: Ref, changes_crew: bool) -> None:
        """Whether a vehicle, or someone on foot, is beaten; and who can still act for it."""
        state = self.state
        unit = state.unit_of(state[ref])
        if changes_crew:
            for each in (unit, *(state.aboard(unit.id) if isinstance(unit, Vehicle) else ())):
                self._stations.pop(each.ref, None)
            self.upset.setdefault(unit.ref, False)
        if isinstance(unit, Vehicle) and unit.ref in self.reserves and not unit.reserve:
            self.reserves = [each for each in self.reserves if each != unit.ref]
        if unit.ref in self.camp:
            standing = self.standing[self.camp[unit.ref]]
            is_out = is_beaten(state, unit)
            if is_out and unit.ref in standing:
                standing.remove(unit.ref)
            elif not is_out and unit.ref not in standing:  # a condition that stopped it has ended
                standing.append(unit.ref)


def loses_handling(fact: e.ItemChanged | e.ConditionChanged) -> bool:
    return any(
        after < before for figure, before, after in fact.effects if figure in ("handling", "can_steer")
    )
