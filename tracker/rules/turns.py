"""What happens by itself from one round to the next."""

from tracker.model.actions import NextRound
from tracker.model.facts import RoundBegan
from tracker.model.performance import performance
from tracker.rules.hazards import hold_breath
from tracker.rules.resolution import Resolution


def next_round(res: Resolution, _action: NextRound) -> None:
    res.record("gm", RoundBegan(res.state.round + 1))
    for vehicle in res.state.vehicles.values():
        top, braking = performance(vehicle).max_speed, vehicle.design.deceleration
        rule, loss = ("slowing", braking) if top else ("coasting", (braking + 1) // 2)
        if vehicle.speed > top and loss and not vehicle.reserve:
            res.change_vehicle(rule, vehicle.id, "speed", max(top, vehicle.speed - loss))
    hold_breath(res)
