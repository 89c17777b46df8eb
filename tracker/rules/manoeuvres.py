"""Trying a manoeuvre: its test, the opposed ones, and a small function for each effect of the road."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracker.model import manoeuvres as m
from tracker.model.actions import Collide, Collider, Control, TryManoeuvre
from tracker.model.boxes import End, location_at
from tracker.model.combatants import Attachment, Combatant, Person, Ref, Vehicle
from tracker.model.facts import Manoeuvred
from tracker.model.refusal import find, refuse_any
from tracker.model.standing import has_control, is_stopped, pilot_of
from tracker.model.state import State
from tracker.rules import collisions, conditions, control, effects, riders, road
from tracker.rules.manoeuvre_check import (
    actor_obstacle,
    after_closing,
    pursuers_of,
    spare_speed,
    speed_of,
    target_obstacle,
)
from tracker.rules.resolution import Resolution
from tracker.rules.scope import Scope
from tracker.rules.scores import control_score, manoeuvre_score

BADLY = 30  # the margin, on a d100, by which a test fails badly


class Attempt(NamedTuple):
    rule: str
    actor: Ref
    subject: Ref  # that the effects are on
    other: Ref | None


def try_manoeuvre(res: Resolution, action: TryManoeuvre) -> None:
    state = res.state
    actor = (
        res.vehicle(action.vehicle, "vehicle")
        if action.actor.kind == "vehicle" and action.vehicle
        else res.person(action.actor.id)
    )
    target = res.combatant(action.aimed_at) if action.aimed_at else None
    if action.id is None:
        res.test_of("manoeuvre", "plain_test", manoeuvre_score(state, action), actor)
        return
    manoeuvre = find(res.ruleset.manoeuvre, action.id, "id")
    if obstacle := actor_obstacle(state, manoeuvre, actor) or target_obstacle(
        state, manoeuvre, actor, target
    ):
        refuse_any([obstacle])
    vehicle = state.vehicle_of(actor)
    others: Sequence[Combatant] = [target] if target else ()
    if vehicle and not target and manoeuvre.on == "pursuers":
        others = pursuers_of(state, vehicle, manoeuvre.within)
    margin = 0
    if manoeuvre.test != "none":
        margin = res.test_of("manoeuvre", manoeuvre.rule_id, manoeuvre_score(state, action), actor)
    beaten = [each for each in others if margin >= 0 and not _does_better(res, manoeuvre, each, margin)]
    passed = margin >= 0 and bool(beaten or not others)
    res.record(manoeuvre.rule_id, Manoeuvred(actor.ref, passed))
    own = (actor if manoeuvre.by == "anyone" else vehicle or actor).ref
    attempt = Attempt(manoeuvre.rule_id, actor.ref, own, next((each.ref for each in beaten or others), None))
    is_bad = margin <= -res.options.test.scaled(BADLY)
    res.depth += 1
    _apply(
        res,
        manoeuvre.passes if passed else (*manoeuvre.fails, *(manoeuvre.fails_badly if is_bad else ())),
        attempt,
    )
    for each in others:
        listed = manoeuvre.passes_on_target if each in beaten else manoeuvre.fails_on_target
        _apply(res, listed, attempt._replace(subject=each.ref, other=own))
    res.depth -= 1


def _does_better(res: Resolution, manoeuvre: m.Manoeuvre, other: Combatant, margin: int) -> bool:
    """Whether an opponent's driver passes by more. A vehicle that stands still cannot oppose."""
    state = res.state
    if manoeuvre.test != "opposed" or not isinstance(other, Vehicle):
        return False
    if not (speed_of(state, other) and has_control(state, other)) or is_stopped(state, other):
        return False
    res.roll_group += 1
    theirs = res.test_of(
        "opposed", "opposed", control_score(state, other, Control(other.id)), pilot_of(state, other)
    )
    return theirs > margin


def _apply(res: Resolution, listed: m.ManoeuvreEffects, attempt: Attempt) -> None:
    for effect in listed:
        if isinstance(effect, m.RoadEffect):
            _HANDLERS[type(effect)](res, effect, attempt)
        else:
            effects.apply(res, attempt.rule, (effect,), Scope(attempt.subject))
    effects.check_length(res)


def _vehicle(res: Resolution, attempt: Attempt) -> Vehicle | None:
    return res.state.vehicle_of(res.state[attempt.subject])


def _close_in(res: Resolution, effect: m.CloseIn, attempt: Attempt) -> None:
    if (vehicle := _vehicle(res, attempt)) and attempt.other:
        position = after_closing(res.state, vehicle, res.state[attempt.other], effect.gap)
        if position != vehicle.position:
            road.place(res, attempt.rule, vehicle, position)


def _drop_back(res: Resolution, effect: m.DropBack, attempt: Attempt) -> None:
    if (vehicle := _vehicle(res, attempt)) and vehicle.position is not None:
        road.place(res, attempt.rule, vehicle, vehicle.position - effect.metres)


def _control(res: Resolution, effect: m.TestControl, attempt: Attempt) -> None:
    if vehicle := _vehicle(res, attempt):
        res.roll_group += 1
        control.control(res, Control(vehicle.id, modifier=effect.modifier))


def ram_of(state: State, rammer: Vehicle, target: Combatant, least: int) -> Collide:
    """The collision of a ram. Into something stopped, the heavier ploughs on and the lighter stops dead."""
    is_moving, extra = speed_of(state, target) > 0, collisions.mass_dice(rammer, target)
    speed = max(least, spare_speed(state, rammer, target)) if is_moving else rammer.speed or least
    if isinstance(target, Person):
        struck = Collider(who=target.id, extra_dice=collisions.mass_dice(target, rammer))
        return Collide(
            speed, "violent", (Collider(rammer.id, location_at(rammer.design, "front"), None, extra), struck)
        )
    is_ahead = is_moving and (rammer.position or 0) > (target.position or 0)
    ends: tuple[End, End] = ("rear", "front") if is_ahead else ("front", "rear" if is_moving else "side")
    new_speed = None if is_moving else rammer.speed // 2 if extra < 0 else 0
    own = Collider(rammer.id, location_at(rammer.design, ends[0]), None, extra, new_speed)
    struck = Collider(
        target.id, location_at(target.design, ends[1]), None, collisions.mass_dice(target, rammer)
    )
    return Collide(speed, "violent", (own, struck))


def _ram(res: Resolution, effect: m.Ram, attempt: Attempt) -> None:
    if (vehicle := _vehicle(res, attempt)) and attempt.other:
        target = res.state.unit_of(res.state[attempt.other])
        if isinstance(target, Person) and (held := res.state.attached.get(target.id)):
            target = res.state.vehicles[held.vehicle]  # which is in the way
        collisions.collide(res, ram_of(res.state, vehicle, target, effect.least))


def _cling(res: Resolution, _effect: m.Cling, attempt: Attempt) -> None:
    actor, other = res.state[attempt.actor], res.state.get(attempt.other)
    if isinstance(actor, Person) and isinstance(other, Vehicle):
        riders.hold_on(res, "clinging", actor, Attachment(other.id, "clinging"))


def _fall(res: Resolution, effect: m.FallOff, attempt: Attempt) -> None:
    state, actor = res.state, res.state[attempt.actor]
    if isinstance(actor, Person):
        speed = speed_of(state, actor) or (speed_of(state, state[attempt.other]) if attempt.other else 0)
        riders.fall_off(res, actor, speed, effect)


def _shake(res: Resolution, _effect: m.ShakeRiders, attempt: Attempt) -> None:
    if vehicle := _vehicle(res, attempt):
        for person in res.state.attached_to(vehicle.id, "clinging"):
            res.roll_group += 1
            scored = manoeuvre_score(res.state, TryManoeuvre(who=person.id))
            if person.down or res.test_of("hang_on", "thrown", scored, person) < 0:
                riders.fall_off(res, person, vehicle.speed)


def _put_out(res: Resolution, _effect: m.PutOut, attempt: Attempt) -> None:
    holder = _vehicle(res, attempt) or res.state[attempt.subject]
    fires = (index for index, each in enumerate(holder.conditions) if res.ruleset.sign_of(each.id) == "fire")
    if (index := next(fires, None)) is not None:
        conditions.end(res, attempt.rule, holder.ref, index)


_HANDLERS: dict[type, Callable[[Resolution, Any, Attempt], None]] = {
    m.CloseIn: _close_in,
    m.DropBack: _drop_back,
    m.TestControl: _control,
    m.Ram: _ram,
    m.Cling: _cling,
    m.FallOff: _fall,
    m.ShakeRiders: _shake,
    m.PutOut: _put_out,
}
