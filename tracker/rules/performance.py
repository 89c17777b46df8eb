"""What damage does to a vehicle: figures derived from its items, unless the GM overrides one."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.state import DESTROYED, State, Vehicle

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
    return max([vehicle.degree[item.id] for item in vehicle.design.of_kind("steering")], default=0)


def performance(vehicle: Vehicle) -> Performance:
    design = vehicle.design
    engine, engines = engine_share(vehicle)
    power, powers = power_share(vehicle)
    steering = steering_degree(vehicle)
    derived = Performance(
        design.max_speed * engine // engines if power else 0,
        design.handling + STEERING_CHANGE[steering],
        design.range * power // powers,
        steering < DESTROYED,
    )
    for figure, value in vehicle.overrides.items():
        derived = replace(derived, **{str(figure): bool(value) if figure == "can_steer" else value})
    return derived


def lacks_driver(state: State, vehicle: Vehicle) -> bool:
    seats = [seat.id for seat in vehicle.design.of_kind("seat") if seat.role == "driver"]
    return bool(seats) and not any(each.seat in seats and not each.down for each in state.aboard(vehicle.id))
