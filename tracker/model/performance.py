"""What damage does to a vehicle: figures derived from its items, unless the GM overrides one."""

from collections.abc import Callable

from msgspec import Struct

from tracker.model.state import DESTROYED, Override, State, Vehicle

ENGINE_PERCENT = (100, 90, 50, 0)
STEERING_CHANGE = (0, -10, -50, -50)


class Performance(Struct, frozen=True, gc=False):
    max_speed: int
    handling: int
    range: int
    can_steer: bool


def engine_share(vehicle: Vehicle) -> tuple[int, int]:
    """As a fraction, so that the top speed is rounded only once."""
    left = whole = 0
    for engine in vehicle.design.of_kind("engine"):
        left += ENGINE_PERCENT[vehicle.degree[engine.id]] * engine.spaces
        whole += 100 * engine.spaces
    return (left, whole) if whole else (1, 1)


def power_share(vehicle: Vehicle) -> tuple[int, int]:
    left = whole = 0
    for battery in vehicle.design.of_kind("battery"):
        left += vehicle.stock[battery.id]
        whole += battery.stock or 0
    for tank in vehicle.design.of_kind("fuel"):
        left += vehicle.degree[tank.id] < DESTROYED
        whole += 1
    return (left, whole) if whole else (1, 1)


def steering_degree(vehicle: Vehicle) -> int:
    worst = 0
    for item in vehicle.design.of_kind("steering"):
        if vehicle.degree[item.id] > worst:
            worst = vehicle.degree[item.id]
    return worst


def _max_speed(vehicle: Vehicle) -> int:
    left, whole = engine_share(vehicle)
    return vehicle.design.max_speed * left // whole if power_share(vehicle)[0] else 0


def _range(vehicle: Vehicle) -> int:
    left, whole = power_share(vehicle)
    return vehicle.design.range * left // whole


DERIVED: dict[Override, Callable[[Vehicle], int]] = {
    "max_speed": _max_speed,
    "handling": lambda vehicle: vehicle.design.handling + STEERING_CHANGE[steering_degree(vehicle)],
    "range": _range,
    "can_steer": lambda vehicle: int(steering_degree(vehicle) < DESTROYED),
}


def performance(vehicle: Vehicle) -> Performance:
    max_speed, handling, range_, steers = (
        vehicle.overrides.get(name, derive(vehicle)) for name, derive in DERIVED.items()
    )
    return Performance(max_speed, handling, range_, bool(steers))


def lacks_driver(state: State, vehicle: Vehicle) -> bool:
    seats = [seat.id for seat in vehicle.design.of_kind("seat") if seat.role == "driver"]
    return bool(seats) and not any(each.seat in seats and not each.down for each in state.aboard(vehicle.id))
