"""The parts that a step strikes, in the order that it strikes them."""

from tracker.model import facts as e
from tracker.model.actions import Attack, Shot
from tracker.model.answers import Answer, Question
from tracker.model.combatants import Ref, Vehicle
from tracker.model.step import Step
from tracker.rules.geometry import facing_table

# A location or a part of the body, or else an item. The two may have the same id.
StruckPart = tuple[str, str]


def struck_parts(step: Step, target: Ref) -> list[StruckPart]:
    parts: list[StruckPart] = []
    for event in step.events:
        match event.fact:
            case e.PartHit(who=who, part=part) if Ref("person", who) == target:
                parts.append(("location", part))
            case e.Struck(vehicle=id, location=location) if Ref("vehicle", id) == target:
                parts.append(("location", location))
            case e.ItemChanged(vehicle=id, item=item) | e.Exploded(vehicle=id, item=item):
                parts += [("item", item)] if Ref("vehicle", id) == target else []
            case e.CrewHit(vehicle=id, who=who) if Ref("vehicle", id) == target:
                parts.append(("item", step.prior.people[who].seat or ""))
    return list(dict.fromkeys(parts))


def table_rolled(step: Step, vehicle: Vehicle) -> str | None:
    """The id of the hit table on which a step rolled a location of this vehicle, or is about to."""
    asked: list[Answer | Question] = [
        *e.answers_of(step.events),
        *([step.pause.question] if step.pause else []),
    ]
    if not any((each.purpose, each.about) == ("location", vehicle.id) for each in asked):
        return None
    shot, default = step.action, vehicle.design.hit_tables[0].id
    if not isinstance(shot, Shot) or shot.location or shot.item:
        return default
    facing = facing_table(
        step.prior, step.prior.get(shot.firer), step.prior[shot.ref], getattr(shot, "distance", None)
    )
    return shot.table or (facing if isinstance(shot, Attack) else None) or default
