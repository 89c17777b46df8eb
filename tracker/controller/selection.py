"""Who fires at whom."""

from msgspec.structs import replace

from tracker.campaign.combats.combat import Combat
from tracker.model.combatants import Combatant, Ref
from tracker.model.refusal import Refused
from tracker.model.standing import are_friends
from tracker.moves.stations import is_done, stations_of
from tracker.moves.targets import is_idle, likeliest_target
from tracker.rules.geometry import is_placed


class Selection:
    """The GM's attacker and target, which follow the turn."""

    def __init__(self, combat: Combat) -> None:
        self._combat = combat
        self.is_held = False  # a player has acted while the GM was typing, so the turn is not followed yet
        self._head = combat.row.head
        self.attacker_ref = combat.settings.attacker
        self.target_ref = combat.settings.target
        # The turn that was last followed. The selection is saved with an action, and so may be a turn behind.
        state, place = combat.state, combat.state.order.current
        waiting = (
            [each.actor for each in stations_of(state, place) if not is_done(state, each)] if place else []
        )
        self._turn = (state.round, place if self.attacker_ref in waiting else None)

    @property
    def attacker(self) -> Combatant | None:
        return self._combat.state.get(self.attacker_ref)

    @property
    def target(self) -> Combatant | None:
        """The one that was picked or, if it is gone, the likeliest."""
        state = self._combat.state
        ref = self.target_ref if self.target_ref in state else likeliest_target(state, self.attacker)
        return state.get(ref or next(iter(state.order.places), None))

    def aimed_at(self) -> Combatant:
        if (target := self.target) is None:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        return target

    def set_attacker(self, ref: Ref | None) -> None:
        """With turns, a vehicle stands for the first of its crew who has yet to act."""
        state, aims = self._combat.state, self._combat.aims
        if ref in state.order.places and ref and self._follows_turns:
            ref = self._next_station(ref) or ref
        own = state.get(aims.of(ref).target) if self._follows_turns else None
        firer, aimed = state.get(ref), state.get(self.target_ref)
        if self._follows_turns and not own and firer and aimed and are_friends(firer, aimed):
            own = state.get(aims.target_for(state, firer.ref))
        is_good = own and not is_idle(state, own)
        self.target_ref = (
            own.ref if own and is_good else aims.target_after_change(state, ref, self.target_ref)
        )
        self.attacker_ref = ref

    def turn_to_a_foe(self) -> None:
        """Takes the aim off a friend, who had it only for want of a foe."""
        state, firer, aimed = self._combat.state, self.attacker, self.target
        if self._follows_turns and firer and aimed and are_friends(firer, aimed):
            self.target_ref = likeliest_target(state, firer) or aimed.ref

    def _next_station(self, place: Ref) -> Ref | None:
        state = self._combat.state
        stations = stations_of(state, place)
        waiting = [each for each in stations if not is_done(state, each)]
        if not is_placed(state, state[place]):
            waiting.sort(key=lambda each: not each.own)  # off the road, the armed have most to do
        return next((each.actor for each in (*waiting, *stations[-1:])), None)

    def _has_acted(self, place: Ref) -> bool:
        """Whether the attacker is one of this place's crew, and is done."""
        state = self._combat.state
        waiting = [each.actor for each in stations_of(state, place) if not is_done(state, each)]
        return self.attacker_ref in state.turn.deeds and self.attacker_ref not in waiting

    def follow_turn(self) -> bool:
        """Loads whoever is next to act in the turn, with their last target. Says whether that is news."""
        if self.is_held:
            return False
        state, aims = self._combat.state, self._combat.aims
        was, self._turn = self._turn, (state.round, state.order.current)
        turn = state.order.current if was != self._turn and self._follows_turns else None
        head, self._head = self._head, self._combat.row.head
        place = state.order.current if self._follows_turns and head != self._head else None
        is_due = place and (self._head < head or self._has_acted(place))  # undone, or done
        if place and is_due and not turn and self._next_station(place) != self.attacker_ref:
            turn = place
        if turn:
            self.attacker_ref = self._next_station(turn) or turn
            self.target_ref = aims.target_for(state, self.attacker_ref) or self.target_ref
        if self.attacker_ref not in state:
            self.attacker_ref = None
        self.target_ref = target.ref if (target := self.target) else None
        self._combat.settings = replace(
            self._combat.settings, attacker=self.attacker_ref, target=self.target_ref
        )
        return turn is not None

    @property
    def _follows_turns(self) -> bool:
        return "turns" in self._combat.settings.uses
