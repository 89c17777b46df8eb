"""Which of their legal moves a combatant picks, by its orders and by what each move does."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat

from msgspec import Struct

from tracker.model import limits
from tracker.model.arms import can_fire, is_armed, weapons_of, working_guns
from tracker.model.combatants import Combatant, Orders, Person, Ref, Vehicle
from tracker.model.dice_code import mean_of
from tracker.model.manoeuvres import ALONGSIDE
from tracker.model.standing import (
    CAMPS,
    able_driver,
    are_foes,
    are_friends,
    can_be_driven,
    driver_of,
    in_reserve,
    is_beaten,
    is_moving,
    is_rolling,
    is_ruined,
)
from tracker.model.state import State
from tracker.moves.aiming import FairAim, fair_aims
from tracker.moves.kinds import Move, Shoot, Target
from tracker.moves.legal import why_not, why_not_at_all
from tracker.moves.purposes import Purpose
from tracker.moves.stations import Station
from tracker.moves.targets import sitting_ducks
from tracker.rules.equipment import repair_cost
from tracker.rules.geometry import bears, gap_between, is_placed, lead, mass_dice, shelter_of, speed_of
from tracker.rules.manoeuvre_check import has_a_fire
from tracker.rules.scores import PLAIN_CONTROL, aim_penalty, check_for, control_score
from tracker.tactics.pace import best_pace
from tracker.tactics.simulation import Simulation

_AGGRESSIVE: set[Orders] = {"hunt", "disable", "ram", "board"}
_THROWN = 5  # metres, below which a weapon stays in the hand
_WORTH_AIMING = 0.25
_LEAST_REACH = 50
MOST_OUTWEIGHED = 1  # doublings of its own mass, past which a vehicle does not ram
_HOPELESS = 0.05  # the chance below which a driver keeps to the road


class Pick(Struct, frozen=True):
    move: Move
    target: Target | None = None
    aim: FairAim | None = None


def named_target(state: State, actor: Combatant) -> Combatant | None:
    """Whom a combatant's orders name, or its vehicle's."""
    id = actor.after or state.unit_of(actor).after
    return state.vehicles.get(id) or state.people.get(id) if id else None


class Tactician:
    """Weighs one station's moves, in the fight as it stands."""

    def __init__(self, sim: Simulation, station: Station, orders: Orders | None = None) -> None:
        self._sim, self._station, self._state = sim, station, sim.state
        self._actor = actor = sim.state[station.actor]
        self._unit, self._ride = sim.state.unit_of(actor), sim.state.carrier_of(actor)
        self._orders = orders or actor.orders or self._unit.orders or "hold"

    @property
    def _foes(self) -> list[tuple[int, Ref]]:
        return self._sim.foes_near(self._actor)

    def _try(self, purpose: Purpose, *targets: Combatant) -> Pick | None:
        """The move for that purpose on the first of these that it is legal on, or on its likeliest."""
        state, station = self._state, self._station
        if (move := station.by_purpose.get(purpose)) is None:
            return None
        if not move.takes_target:
            return None if why_not(state, station, move) else Pick(move)
        if not why_not_at_all(state, station, move):
            for target in [Target(each.ref) for each in targets] or move.candidates(state):
                if not move.obstacle_on(state, target):
                    return Pick(move, target)
        return None

    def _wanted(self) -> Iterator[Combatant]:
        """Yields whom it goes for first: the one that its orders name, whoever last hurt it, the quarry."""
        state, sim, actor = self._state, self._sim, self._actor
        standing = sim.standing[1 - CAMPS[actor.side or ""]]
        named = named_target(state, actor) if actor.after or self._unit.after else None
        grudge = state.turn.grudges.find(self._unit.ref)
        for ref in (
            named.ref if named else None,
            grudge,
            sim.quarry if self._orders in _AGGRESSIVE else None,
        ):
            if ref and (wanted := state.get(ref)):
                unit = state.unit_of(wanted)
                at = ref if unit is wanted else unit.ref
                if at in standing and at not in sim.unseen and not in_reserve(state, unit):
                    yield unit

    def _preferred(self, foes: Iterable[tuple[int, Ref]]) -> Iterator[tuple[int, Combatant]]:
        """Yields those that it wants and then these, each with its gap. Wrecks come last."""
        state, wrecks = self._state, []
        for foe in self._wanted():
            if not _is_a_ruin(foe) or foe is named_target(state, self._actor) or foe.ref == self._sim.quarry:
                yield gap_between(state, self._unit, foe), foe
        for gap, ref in foes:
            if _is_a_ruin(foe := state[ref]):
                wrecks.append((gap, foe))
            else:
                yield gap, foe
        yield from wrecks

    def driving(self) -> Pick | None:
        """Picks the manoeuvre that a driver's orders call for, if any can be tried."""
        state, vehicle, orders = self._state, self._ride, self._orders
        if (
            vehicle
            and not (vehicle.leader or vehicle.parked)
            and orders != "hold"
            and (pick := self._try("rejoin"))
        ):
            return pick
        if orders == "hold" or not (vehicle and (foes := self._foes)):
            return None
        if orders == "escape":
            is_boarded, (gap, nearest) = self._boarders(), (foes[0][0], state[foes[0][1]])
            if not is_boarded and not _is_a_threat(state, nearest, gap / 2):
                return None
            swerves = is_boarded or _is_outdriven(state, vehicle, nearest)
            if check_for(state, control_score(state, vehicle, PLAIN_CONTROL)).chance < _HOPELESS:
                return None
            return self._try("swerve" if swerves else "shake_off") or self._try(
                "shake_off" if swerves else "swerve"
            )
        for gap, prey in self._preferred(foes):
            if shelter_of(state, prey) is not vehicle:
                return self._hunting(vehicle, prey, gap)
        return None

    def _hunting(self, vehicle: Vehicle, prey: Combatant, gap: int) -> Pick | None:
        state, orders = self._state, self._orders
        is_disarmed = orders != "board" and not is_armed(vehicle) and not can_shoot(state, vehicle)
        if vehicle.speed and (orders == "ram" or (is_disarmed and mass_dice(state, vehicle, prey) <= 0)):
            if mass_dice(state, vehicle, prey) <= MOST_OUTWEIGHED and (blow := self._try("ram", prey)):
                return blow
            if not self._mounts():
                return self._try("nudge", prey) or self._try("close_in", prey)
        if turning := self._bring_to_bear(vehicle, prey):
            return turning
        ready = (each.reach for each in self._station.weapons if not each.obstacle(state))
        reach = ALONGSIDE if orders == "board" else next(ready, ALONGSIDE)
        return self._try("close_in", prey) if gap > reach else None

    def _bring_to_bear(self, vehicle: Vehicle, prey: Combatant) -> Pick | None:
        """Picks the manoeuvre that puts its prey in the arc of its strongest gun, if none bears."""
        state = self._state
        guns = working_guns(vehicle)
        if not guns or any(bears(state, vehicle, each, prey) for each in guns):
            return None
        purposes: dict[str, Purpose] = {"front": "fall_in", "rear": "overtake", "sides": "close_in"}
        arc = max(guns, key=lambda each: mean_of(each.damage or 0)).arc
        return self._try(purposes[arc or ""], prey) or self._try("close_in", prey)

    def pace(self) -> Pick | None:
        """Picks a speed: 0 by a quarry that has stopped or, for the quarry, the best one."""
        state, vehicle, move = self._state, self._ride, self._station.by_purpose.get("pace")
        if not (state.chase and vehicle and move and self._sim.quarry):
            return None
        speed, quarry = vehicle.speed, state.vehicles[self._sim.quarry.id]
        if quarry is not vehicle:
            speed = speed if is_moving(quarry) else 0
        elif self._orders == "escape" or speed:
            foes = (state[ref] for _gap, ref in self._foes)
            pursuers = [each for each in foes if isinstance(each, Vehicle) and each.leader]
            speed = best_pace(state, vehicle, pursuers, is_fleeing=self._orders == "escape")
        if speed == vehicle.speed:
            return None
        target = Target(vehicle.ref, speed=speed)
        return None if why_not(state, self._station, move, target) else Pick(move, target)

    def emergency(self) -> Pick | None:
        """Picks what comes before any shot: giving up, leaving a wreck, the wheel, or a fire."""
        state, vehicle = self._state, self._state.vehicle_of(self._actor)
        for shot in self._station.weapons:
            if can_fire(state[shot.owner], shot.weapon):
                break
        else:
            if (
                (self._orders != "escape" or self._actor.side == "players")
                and self._gives_up()
                and (pick := self._try("give_up"))
            ):
                return pick
        if vehicle is None:
            return self._try("run_away") if self._orders == "escape" else None
        is_stuck = not (vehicle.speed or can_be_driven(state, vehicle) or _has_turret(vehicle))
        if is_ruined(vehicle) or (is_stuck and self._orders == "escape" and self._actor.side != "players"):
            is_safe = not (
                is_moving(vehicle) or is_rolling(state, vehicle)
            )  # at speed, getting out is a fall
            return (self._try("all_out") or self._try("get_out")) if is_safe else None
        if self._station.drives and not self._station.is_alone:
            return None
        if not self._station.drives and not able_driver(state, vehicle) and can_be_driven(state, vehicle):
            is_needed = is_placed(state, vehicle) and (self._orders != "hold" or vehicle.leader)
            if is_needed and not driver_of(state, vehicle) and (pick := self._try("take_wheel")):
                return pick
        if (
            vehicle.conditions
            and has_a_fire(state, vehicle)
            and self._is_most_spare()
            and not self._boarders()
        ):
            return self._try("douse")
        return None

    def _is_most_spare(self) -> bool:
        """Whether nobody else of the crew, but for its driver, would be missed less."""
        crew = self._sim.stations(self._state.place_of(self._actor))
        hands = [each for each in crew if not each.drives] or crew
        spare = min(hands, key=lambda each: max((shot.strength for shot in each.own), default=0))
        return spare.actor == self._station.actor

    def _gives_up(self) -> bool:
        """Whether its side can neither fire nor drive, and the other can fire. Players on foot fight on."""
        state, actor, camp = self._state, self._actor, CAMPS[self._actor.side or ""]
        if actor.side == "players" and not state.vehicle_of(actor):
            return False
        own, theirs = ((state[ref] for ref in self._sim.standing[each]) for each in (camp, 1 - camp))
        has_hope = any(
            can_shoot(state, x) or (isinstance(x, Vehicle) and can_be_driven(state, x)) for x in own
        )
        return not has_hope and any(can_shoot(state, each) for each in theirs)

    def _boarders(self) -> list[Person]:
        """Lists the foes who share its ride, their driver first."""
        state, ride = self._state, self._ride
        if ride is None or not self._sim.may_be_boarded:
            return []
        riders = state.aboard(ride.id) + (state.attached_to(ride.id, "clinging") if state.attached else [])
        if not (foes := [x for x in riders if x.side != self._actor.side and are_foes(self._actor, x)]):
            return []
        standing = (each for each in foes if not is_beaten(state, each) and each.ref not in self._sim.unseen)
        return sorted(standing, key=lambda each: each is not driver_of(state, ride))

    def fighting(self) -> Pick | None:
        """Picks a blow at whoever shares the ride, a leap aboard, or a shot."""
        state, station = self._state, self._station
        if (near := self._boarders()) and not (station.drives and not station.is_alone):
            pick = (
                self._shot(partial(zip, repeat(0), near))
                or self._try("throw_off", *near)
                or self._try("strike", *near)
            )
            if pick:
                return pick
        if self._ride and not state.vehicle_of(self._actor) and are_foes(self._actor, self._ride):
            return self._try("sit") if not near else None
        is_busy = (
            station.drives and not station.is_alone and speed_of(state, self._actor) and not self._mounts()
        )
        if is_busy or not (foes := self._foes):
            return None
        if self._orders == "board" and not station.drives and all(each.mount is None for each in station.own):
            first = (foe for _gap, foe in self._preferred(foes[:1]))
            prey = next((x for x in first if isinstance(x, Vehicle) and state.aboard(x.id)), None)
            if prey and (pick := self._try("board", prey)):
                return pick
        if self._orders == "hold":
            self._sim.rng.shuffle(foes := [*foes])
        return self._shot(partial(self._preferred, foes))

    def _mounts(self) -> bool:
        """Whether a mounted weapon is still to fire. A driver keeps both hands on the wheel for any less."""
        return any(each.mount and not each.obstacle(self._state) for each in self._station.weapons)

    def _shot(self, foes: Callable[[], Iterable[tuple[int, Combatant]]]) -> Pick | None:
        """The strongest weapon at the first of these in its range or, failing that, in twice its range."""
        state, station = self._state, self._station
        ready = []
        for shot in station.weapons:
            if not why_not_at_all(state, station, shot):
                if pick := self._shot_between(shot, foes(), 0, shot.reach):
                    return pick
                ready.append(shot)
        for shot in ready:
            if pick := self._shot_between(shot, foes(), shot.reach, 2 * shot.reach):
                return pick
        return None

    def _shot_between(
        self, shot: Shoot, foes: Iterable[tuple[int, Combatant]], least: int, most: int
    ) -> Pick | None:
        state = self._state
        for gap, foe in foes:
            if least <= gap <= most:
                target = Target((mark := self._mark_on(foe)).ref)
                if type(mark) is Vehicle and not shot.mount and shot.reach < _THROWN:
                    continue  # nobody takes a knife to a vehicle
                if mark is not foe and self._actor.side == "allies" and not can_shoot(state, foe):
                    continue  # they are about to give up
                if not shot.obstacle_on(state, target) and shot.check(state, target).can_pass:
                    return Pick(shot, target, self._aim(shot, target) if self._orders == "disable" else None)
        return None

    def _mark_on(self, foe: Combatant) -> Combatant:
        """A vehicle that can neither move nor fire matters only for those in it."""
        state = self._state
        if type(foe) is Vehicle and (not (foe.speed or is_armed(foe)) or is_ruined(foe)):
            return next((each for each in sitting_ducks(state, foe) if are_foes(self._actor, each)), foe)
        return foe

    def _aim(self, shot: Shoot, target: Target) -> FairAim | None:
        """Picks a wheel or the engine, if it has a fair chance to hit it."""
        state, aimed = self._state, self._state[target.ref]
        for aim in fair_aims(state, aimed, self._actor) if isinstance(aimed, Vehicle) and aimed.speed else ():
            if aim.kind not in ("wheel", "engine"):
                break
            if shot.check(state, target, aim_penalty(state, aim.location, aim.item)).chance >= _WORTH_AIMING:
                return aim
        return None

    def tending(self) -> Pick | None:
        """Picks first aid for a friend aboard who is down, or else a repair."""
        state, vehicle = self._state, self._state.vehicle_of(self._actor)
        if vehicle is None:
            return None
        is_mendable = vehicle.kits and any(
            repair_cost(vehicle, vehicle.design.item[id], state.options)
            for id, degree in vehicle.degree.items()
            if degree and not vehicle.design.item[id].when_used
        )
        down = [each for each in state.aboard(vehicle.id) if each.down and are_friends(self._actor, each)]
        return (self._try("heal", *down) if down else None) or (self._try("mend") if is_mendable else None)

    def waiting(self) -> Pick | None:
        """Picks something for someone with no shot: closing on foot, a blow, holding fire, or cover."""
        state, actor = self._state, self._actor
        if not (foes := self._foes):
            return None
        gap, nearest = foes[0][0], state[foes[0][1]]
        if not self._ride and self._orders in _AGGRESSIVE:
            prey = next(self._wanted(), nearest)
            if pick := self._try("strike", self._mark_on(nearest)) or self._try("run", prey):
                return pick
        is_coming = speed_of(state, nearest) and (lead(state, actor, nearest) or 0) > 0
        hold = self._station.others.get("hold")
        if hold and is_coming and not speed_of(state, actor) and not why_not(state, self._station, hold):
            return Pick(hold)
        return self._try("cover") if self._station.weapons and _is_a_threat(state, nearest, gap) else None

    def action(self) -> Pick | None:
        """Picks what to do besides driving."""
        return self.emergency() or self.fighting() or self.tending() or self.waiting()


def can_shoot(state: State, unit: Combatant) -> bool:
    """Whether a vehicle, its crew or someone on foot has a weapon that still fires."""
    crew = [x for x in state.aboard(unit.id) if not is_beaten(state, x)] if isinstance(unit, Vehicle) else []
    return (not is_beaten(state, unit) and is_armed(unit)) or any(map(is_armed, crew))


def _is_a_ruin(unit: Combatant) -> bool:
    return type(unit) is Vehicle and is_ruined(unit)


def _is_a_threat(state: State, unit: Combatant, gap: float) -> bool:
    """Whether a foe is near enough to be one."""
    if gap <= _LEAST_REACH:
        return True
    owners = [unit, *(state.aboard(unit.id) if isinstance(unit, Vehicle) else ())]
    return any(gap <= (each.range or limits.FIGURE) for owner in owners for each in weapons_of(owner))


def _is_outdriven(state: State, vehicle: Vehicle, other: Combatant) -> bool:
    """Whether the other's driver is the better, so that an opposed test is a poor bet."""
    if not isinstance(other, Vehicle):
        return False
    own, theirs = (
        check_for(state, control_score(state, each, PLAIN_CONTROL)).chance for each in (vehicle, other)
    )
    return theirs > own


def _has_turret(vehicle: Vehicle) -> bool:
    return any(each.arc in (None, "any") for each in working_guns(vehicle))
