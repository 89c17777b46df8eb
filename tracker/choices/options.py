"""What one of a crew could choose to do. The buttons, the tactics and the phones all offer these."""

from abc import ABC, abstractmethod

from tracker.choices.chase import is_moving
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
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.design import DESTROYED, Equipment, Item
from tracker.model.dice_code import mean_of
from tracker.model.manoeuvres import HOLDING, CloseIn, Manoeuvre
from tracker.model.refusal import Problem, Refused, problem
from tracker.model.standing import are_friends
from tracker.model.state import State
from tracker.rules.manoeuvre_check import actor_obstacle, after_closing, pursuers_of, target_obstacle
from tracker.rules.road import lead
from tracker.rules.weapons import loaded_weapon, rounds_left
from tracker.text.language import _, capitalised, dotted, labelled
from tracker.text.ruleset_words import effects_text, part_name, table_text
from tracker.text.status import shots_text


class Option(ABC):
    """One choice. It names combatants and holds none, so it stays good while they take damage."""

    key: str
    takes_target = False

    @abstractmethod
    def label(self, state: State) -> str: ...

    @abstractmethod
    def action(self, target: Ref | None) -> Action: ...

    def action_on(self, state: State, target: Combatant | None) -> Action:
        return self.action(target.ref if target else None)

    def obstacle(self, state: State, target: Combatant | None) -> Problem | None:
        """Why it is not on offer, if that is so."""
        return None


class Shoot(Option):
    takes_target = True

    def __init__(self, owner: Ref, weapon: Equipment, shooter: str | None) -> None:
        self.owner, self.weapon, self.shooter = owner, weapon, shooter
        self.key = f"{'w' if owner.kind == 'vehicle' else 'k'}:{weapon.id}"
        self.identity = owner.kind, owner.id, weapon.id  # the same, whoever fires it
        self.strength = mean_of(weapon.damage or 0) + (
            mean_of(weapon.specific.damage) if weapon.specific else 0
        )
        self.reach = weapon.range or limits.FIGURE
        self._attacks: dict[Ref | None, Attack] = {}

    def label(self, state: State) -> str:
        left = rounds_left(state[self.owner], self.weapon)
        return dotted(self.weapon.label, shots_text(left))

    def action(self, target: Ref | None) -> Attack:
        if target not in self._attacks:
            attacker = self.owner.id if self.owner.kind == "vehicle" else None
            aimed = ref_to_fields(target) if target else RefFields()
            self._attacks[target] = Attack(
                **aimed, attacker=attacker, weapon=self.weapon.id, shooter=self.shooter
            )
        return self._attacks[target]

    def obstacle(self, state: State, target: Combatant | None) -> Problem | None:
        try:
            loaded_weapon(state[self.owner], self.weapon.id, 1)
        except Refused as refusal:
            return refusal.problems[0]
        return None


class Try(Option):
    def __init__(self, manoeuvre: Manoeuvre, actor: Ref) -> None:
        self.manoeuvre, self.actor = manoeuvre, actor
        self.key, self.takes_target = f"m:{manoeuvre.id}", manoeuvre.on == "target"

    def label(self, state: State) -> str:
        return part_name(state.ruleset, self.manoeuvre)

    def action_on(self, state: State, target: Combatant | None) -> TryManoeuvre:
        aimed = self._aimed(state, target)
        return self._on(aimed.ref if aimed else None)

    def _aimed(self, state: State, target: Combatant | None) -> Combatant | None:
        """One that is for pursuers is tried on all who are near, or else on the target."""
        unit, vehicle = state.unit_of(target) if target else None, state.vehicle_of(state[self.actor])
        if self.manoeuvre.on != "pursuers" or vehicle is None:
            return unit if self.takes_target else None
        is_pursuer = isinstance(unit, Vehicle) and is_moving(unit) and not are_friends(unit, vehicle)
        return unit if is_pursuer and not pursuers_of(state, vehicle, self.manoeuvre.within) else None

    def action(self, target: Ref | None) -> TryManoeuvre:
        return self._on(target if self.takes_target else None)

    def _on(self, aimed: Ref | None) -> TryManoeuvre:
        actor = self.actor
        return TryManoeuvre(
            self.manoeuvre.id,
            who=actor.id if actor.kind == "person" else None,
            vehicle=actor.id if actor.kind == "vehicle" else None,
            target=aimed.id if aimed and aimed.kind == "vehicle" else None,
            victim=aimed.id if aimed and aimed.kind == "person" else None,
        )

    def obstacle(self, state: State, target: Combatant | None) -> Problem | None:
        actor, aimed = state[self.actor], self._aimed(state, target)
        manoeuvre = self.manoeuvre
        found = actor_obstacle(state, manoeuvre, actor) or target_obstacle(state, manoeuvre, actor, aimed)
        return found or self._pointless(state, actor, aimed)

    def _pointless(self, state: State, actor: Combatant, aimed: Combatant | None) -> Problem | None:
        """What the rules would allow, but would change nothing."""
        vehicle, effects = state.vehicle_of(actor), self.manoeuvre.passes
        if vehicle is None or self.manoeuvre.by != "driver":
            return None
        if aimed is None and not vehicle.speed:
            return problem("{name} is not moving.", name=vehicle.label)
        if aimed and len(effects) == 1 and isinstance(effects[0], CloseIn):
            if abs(lead(state, vehicle, aimed) or 0) <= effects[0].gap:
                return problem("{name} is alongside already.", name=aimed.label)
            if after_closing(state, vehicle, aimed, effects[0].gap) == vehicle.position:
                return problem("{name} is too fast to gain on.", name=aimed.label)
        return None


class UseItem(Option):
    def __init__(self, vehicle: str, item: Item) -> None:
        self.vehicle, self.item, self.key = vehicle, item, f"u:{item.id}"

    def label(self, state: State) -> str:
        return self.item.label

    def action(self, target: Ref | None) -> Use:
        return Use(self.vehicle, self.item.id)

    def obstacle(self, state: State, target: Combatant | None) -> Problem | None:
        if state.vehicles[self.vehicle].degree[self.item.id] == DESTROYED:
            return problem("{item} is destroyed and cannot be used.", item=self.item.label)
        return None


class HoldFire(Option):
    key = "hold"

    def __init__(self, actor: Ref) -> None:
        self.actor = actor

    def label(self, state: State) -> str:
        return _("Hold fire")

    def action(self, target: Ref | None) -> AddCondition:
        return AddCondition(**ref_to_fields(self.actor), id=HOLDING)


class DoNothing(Option):
    key = "pass"

    def __init__(self, actor: Ref) -> None:
        self.actor = actor

    def label(self, state: State) -> str:
        return _("Do nothing")

    def action(self, target: Ref | None) -> Pass:
        return Pass(**ref_to_fields(self.actor))


def option_text(state: State, option: Option) -> str:
    """What an option other than a shot does, in a line."""
    ruleset = state.ruleset
    if isinstance(option, Try):
        passes, on_target = option.manoeuvre.passes, option.manoeuvre.passes_on_target
        theirs = labelled(_("Target"), effects_text(ruleset, on_target)) if on_target else ""
        return capitalised(dotted(effects_text(ruleset, passes) if passes else "", theirs))
    if isinstance(option, UseItem):
        return capitalised(table_text(ruleset, ruleset.table[option.item.when_used or ""]))
    return (
        _("Until their next turn, they have a shot at 10 m if a foe rams or goes past.")
        if option.key == "hold"
        else ""
    )
