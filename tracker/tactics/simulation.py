"""A fight that is being played by the program. It keeps what the tactics ask at every shot."""

from bisect import bisect_left
from collections.abc import Container
from copy import copy
from operator import itemgetter
from random import Random

from tracker.model import facts as e
from tracker.model.actions import AddCondition
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.manoeuvres import HOLDING
from tracker.model.standing import CAMPS, in_the_open, is_gutted, is_moving, is_steered, quarry_of
from tracker.model.state import State
from tracker.model.step import Step
from tracker.moves.stations import Station, station_key, stations_of
from tracker.rules.control import upsets
from tracker.rules.geometry import gaps_to, lead, position_of
from tracker.rules.held_fire import holders
from tracker.rules.outcome import camp_fought_for, manned_camps

_NEAREST = 24  # in a crowd, so many foes around someone are weighed
_MATTER = {
    e.Seated, e.Struck, e.Wounded, e.ConditionChanged, e.ItemChanged, e.VehicleChanged, e.PersonChanged,
    e.Reminded, e.Fired, e.CarriedFired, e.ChaseChanged, e.Attached,
}  # fmt: skip
_UPSETTING = {e.ControlDue, e.ItemChanged, e.ConditionChanged}
_GOING = {"max_speed", "can_steer"}  # the figures on which being beaten depends


class Simulation:
    def __init__(self, state: State, rng: Random) -> None:
        self.state, self.rng = state, rng
        self.dodgers: Container[Ref] = ()  # who dodge every shot
        self.unseen: Container[Ref] = ()  # whom nobody fires at
        # Who may need a new driver, and whether they have lost handling.
        self.upset = {
            x.ref: False for x in state.vehicles.values() if is_moving(x) and not is_steered(state, x)
        }
        self.soaks = [each.ref for each in state.reminders if each.kind == "soak"]
        self.may_hold = bool(holders(state))  # so that most fights never look for held fire
        self._stations: dict[Ref, list[Station]] = {}
        self._known: dict[object, list[Station]] = {}  # shared by every copy
        self._manned = manned_camps(state)
        self.standing: list[dict[Ref, None]] = [{}, {}]  # the vehicles and people on foot of each camp
        self._lines: dict[int, tuple[int, list[Ref]]] = {}  # a crowd along the road, as a round found it
        self._near: dict[tuple[int, int | None], list[tuple[int, Ref]]] = {}  # until anyone moves or falls
        self.quarry = self._find_quarry()
        crews = ({CAMPS.get(each.side or "") for each in state.aboard(id)} for id in state.vehicles)
        self.may_be_boarded = bool(state.attached) or any(len(camps) > 1 for camps in crews)
        for unit in in_the_open(state):
            self._reassess(unit)

    def copy(self, rng: Random) -> "Simulation":
        """Makes another fight from the same start, which shares what has been worked out."""
        sim = copy(self)
        sim.rng, sim.upset, sim.soaks, sim._lines = rng, dict(self.upset), list(self.soaks), {}
        sim._near = {}
        sim.standing, sim._stations = [dict(side) for side in self.standing], dict(self._stations)
        return sim

    def stations(self, place: Ref) -> list[Station]:
        if place not in self._stations:
            key = station_key(self.state, place)
            if key not in self._known:
                self._known[key] = stations_of(self.state, place)
            self._stations[place] = self._known[key]
        return self._stations[place]

    def foes_near(self, actor: Combatant) -> list[tuple[int, Ref]]:
        """Lists the foes that still fight, each with its gap, the nearest first."""
        state, camp = self.state, 1 - CAMPS[actor.side or ""]
        key = camp, position_of(state, actor)
        if (found := self._near.get(key)) is None:
            refs = self.standing[camp] if len(self.standing[camp]) <= _NEAREST else self._around(actor, camp)
            found = self._near[key] = gaps_to(state, actor, [ref for ref in refs if ref not in self.unseen])
            found.sort(key=itemgetter(0))
        return found

    def _find_quarry(self) -> Ref | None:
        return quarry.ref if (quarry := quarry_of(self.state)) else None

    def _around(self, actor: Combatant, camp: int) -> list[Ref]:
        """Picks from a crowd without sorting it for each who acts."""
        state, standing = self.state, self.standing[camp]

        def place(ref: Ref) -> int:
            return lead(state, state[ref], actor) or 0

        if self._lines.get(camp, (0, []))[0] != state.round or not self._lines[camp][1]:
            self._lines[camp] = state.round, sorted((x for x in standing if x not in self.unseen), key=place)
        line = self._lines[camp][1]
        start = max(0, min(bisect_left(line, 0, key=place) - _NEAREST // 2, len(line) - _NEAREST))
        line[start : start + _NEAREST] = near = [x for x in line[start : start + _NEAREST] if x in standing]
        return near

    def note(self, step: Step) -> None:
        """Takes in a step that has been played."""
        self.state = step.state
        if type(step.action) is AddCondition and step.action.id == HOLDING:
            self.may_hold = True
        changed: dict[Ref, bool] = {}  # with whether its crew may have changed
        may_upset = False
        for event in step.events:
            may_upset |= type(event.fact) in _UPSETTING
            if type(event.fact) in _MATTER and (changes_crew := self._take_in(event.fact)) is not None:
                subjects = e.subjects_of(event.fact)
                if type(event.fact) is e.Seated:
                    subjects.append(step.prior.unit_of(step.prior.people[event.fact.who]).ref)
                for ref in subjects:
                    changed[ref] = changed.get(ref, False) or changes_crew
        for id in upsets(step.events) if may_upset else ():
            self.upset[Ref("vehicle", id)] = True
        for ref, changes_crew in changed.items():
            self._update(ref, changes_crew)

    def _take_in(self, fact: e.AnyFact) -> bool | None:
        """Notes a fact. Returns whether it may change who acts, or only who is beaten; or else None."""
        if type(fact) is e.VehicleChanged or type(fact) is e.PersonChanged:
            if fact.field == "position":
                self._near.clear()
                return True if fact.before is None or fact.after is None else None
            if fact.field == "leader":
                self.quarry = self._find_quarry()
            self.may_be_boarded |= fact.field == "side"
            return True if fact.field in ("wreck", "reserve", "hp", "side", "left_behind") else None
        if type(fact) is e.Fired or type(fact) is e.CarriedFired:
            return None if fact.rounds[1] else False
        if type(fact) is e.ConditionChanged:
            if (held := fact.after or fact.before) and held.id in self.state.ruleset.stopping:
                return True
            return False if fact.effects and not _GOING.isdisjoint(map(itemgetter(0), fact.effects)) else None
        if type(fact) is e.Struck:
            return is_gutted(self.state.vehicles[fact.vehicle]) if fact.destroys else None
        if type(fact) is e.Wounded:
            return None if fact.hp[1] else True
        if type(fact) is e.ItemChanged:
            return self.state.vehicles[fact.vehicle].design.item[fact.item].kind == "seat"
        if type(fact) is e.Reminded and fact.reminder.kind == "soak":
            self.soaks.append(fact.reminder.ref)
        elif type(fact) is e.ChaseChanged:
            self.quarry = self._find_quarry()
        elif type(fact) is e.Seated or type(fact) is e.Attached:
            self.may_be_boarded = True
        return True if type(fact) is e.Seated else None

    def _update(self, ref: Ref, changes_crew: bool) -> None:
        """Works out again whether a combatant stands and, if need be, who acts with it."""
        state = self.state
        unit = state.unit_of(state[ref])
        self._near.clear()
        if changes_crew:
            for each in (unit, *(state.aboard(unit.id) if isinstance(unit, Vehicle) else ())):
                self._stations.pop(each.ref, None)
            self.upset.setdefault(unit.ref, False)
        for rider in state.attached_to(unit.id) if state.chase and isinstance(unit, Vehicle) else ():
            self._stations.pop(rider.ref, None)
            self._reassess(rider)
        if unit.ref != ref:  # they may have been on foot
            for side in self.standing:
                side.pop(ref, None)
        self._reassess(unit)

    def _reassess(self, unit: Combatant) -> None:
        camp = camp_fought_for(self.state, unit, self._manned)
        for number, side in enumerate(self.standing):
            if number == camp:
                side.setdefault(unit.ref)
            else:
                side.pop(unit.ref, None)
