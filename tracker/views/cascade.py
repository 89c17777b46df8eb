"""The parts that a step strikes, in the order that it strikes them."""

from tracker.model import facts as e
from tracker.model.combatants import Ref
from tracker.model.step import Step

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
