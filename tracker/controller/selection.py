"""Who fires at whom."""

from msgspec.structs import replace

from tracker.campaign.combats.combat import Combat
from tracker.choices.sides import likeliest_target
from tracker.model.combatants import Combatant, Ref
from tracker.model.refusal import Refused
from tracker.model.visibility import visibility


class Selection:
    """One actor's attacker and target. The GM's follow the turn, and a player's attacker is their own."""

    def __init__(self, combat: Combat, character: Ref | None) -> None:
        self._combat, self._character = combat, character
        # The turn that was last followed. A combat that was left with someone selected opens with them.
        self._turn = (combat.state.round, combat.state.order.current if combat.settings.target else None)
        self.attacker_ref = character or combat.settings.attacker
        self.target_ref = None if character else combat.settings.target

    @property
    def attacker(self) -> Combatant | None:
        return self._combat.state.get(self.attacker_ref)

    @property
    def target(self) -> Combatant | None:
        """The one that was picked or, if it is gone, the likeliest."""
        state = self._combat.state
        ref = self.target_ref if self.target_ref in state else likeliest_target(state, self.attacker)
        target = state.get(ref or next(iter(state.order.places), None))
        return None if target and self._character and visibility(state, target) == "hidden" else target

    def aimed_at(self) -> Combatant:
        if (target := self.target) is None:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        return target

    def set_attacker(self, ref: Ref | None) -> None:
        self.target_ref = self._combat.aims.target_after_change(self._combat.state, ref, self.target_ref)
        self.attacker_ref = ref

    def follow_turn(self) -> bool:
        """Loads the shooter and last target of whoever has just got the turn. Says whether anyone has."""
        state, aims = self._combat.state, self._combat.aims
        was, self._turn = self._turn, (state.round, state.order.current)
        turn = state.order.current if was != self._turn and self._follows_turns else None
        if turn:
            self.attacker_ref = aims.attacker_for_turn(state, turn)
            self.target_ref = aims.target_for(state, self.attacker_ref) or self.target_ref
        if self.attacker_ref not in state:
            self.attacker_ref = self._character
        self.target_ref = target.ref if (target := self.target) else None
        if not self._character:
            self._combat.settings = replace(
                self._combat.settings, attacker=self.attacker_ref, target=self.target_ref
            )
        return turn is not None

    @property
    def _follows_turns(self) -> bool:
        return not self._character and "turns" in self._combat.settings.uses
