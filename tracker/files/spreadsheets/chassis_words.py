"""Guessing a vehicle's chassis from what its book calls it."""

import re
from collections.abc import Sequence

from tracker.model.design import Chassis
from tracker.model.folding import folded

_WORDS: dict[Chassis, str] = {
    "spaceship": "spaceship starship starfighter spacecraft freighter shuttle dropship "
    "vaisseau navette corvette frigate",
    "rotorcraft": "helicopter helicoptere helico rotorcraft rotor chopper gyro copter autogire gunship vtol",
    "aircraft": "aircraft plane jet avion biplan fighter bomber airship dirigeable glider aerodyne",
    "hovercraft": "hovercraft aeroglisseur speeder swoop skiff grav raft hover skimmer",
    "boat": "boat ship bateau navire vedette yacht canot canoe submarine submersible barge ferry launch",
    "exoskeleton": "exoskeleton exosquelette mech mecha walker marcheur",
    "tank": "tank char apc afv ifv crawler halftrack tracked chenille",
    "bike": "bike motorcycle moto scooter trike quad cycle velo",
    "truck": "truck camion lorry hauler bus tram semi rig wagon tracteur tractor",
    "van": "van fourgon fourgonnette camionnette ambulance minivan minibus",
    "car": "car voiture berline coupe jeep buggy taxi sedan saloon limo limousine compact suv",
}
# Names whose words, taken one by one, would mislead.
_COMPOUNDS = {
    r"pick[- ]?up(?: truck)?|(?:station|estate) wagon": "car",
    r"(?:tank|tanker) (?:truck|lorry)": "truck",
    r"jet[- ]?(?:ski|boat)": "boat",
    r"(?:chopper|jet|rocket) (?:motor)?(?:bike|cycle)|moto chopper": "bike",
    r"(?:jet|rocket) car": "car",
    r"(?:fuel|gas|water|air|spare) tanks?|air ?bags?": "",
}
# Where a book says that it goes, with what goes there: the likeliest first.
_ELEMENTS: dict[str, tuple[Chassis, ...]] = {
    "sea water naval nautical river ocean watercraft mer eau maritime": ("boat", "hovercraft"),
    "air aerial flying aerien": ("aircraft", "rotorcraft", "hovercraft"),
    "space espace spatial": ("spaceship",),
    "land ground road wheeled terre terrestre route": (
        "car",
        "bike",
        "van",
        "truck",
        "tank",
        "exoskeleton",
        "hovercraft",
    ),
}


def _words(text: str) -> set[str]:
    text = folded(text)
    for compound, word in _COMPOUNDS.items():
        text = re.sub(compound, word, text)
    return {form for each in re.findall(r"[^\W\d]+", text) for form in (each, each.removesuffix("s"))}


def chassis_in(text: str) -> Chassis | None:
    """By a whole word or, failing that, by the end of one, as in “streetbike”."""
    words = _words(text)
    whole = (chassis for chassis, names in _WORDS.items() if words & set(names.split()))
    ends = (
        x
        for x, names in _WORDS.items()
        for name in names.split()
        for word in words
        if len(name) > 3 and word.endswith(name)
    )
    # « Un blindé » is a tank, and « un camion blindé » a truck.
    return next(whole, None) or next(ends, None) or ("tank" if "blinde" in words else None)


def element_in(text: str) -> tuple[Chassis, ...]:
    named = [kinds for names, kinds in _ELEMENTS.items() if _words(text) & set(names.split())]
    return named[0] if len(named) == 1 else ()


def guess_chassis(kind: str, name: str, hints: Sequence[str], usual: Chassis) -> Chassis:
    """Goes by the book's type, then the name, then any hint; but never out of the element that they name."""
    element = next(filter(None, map(element_in, (kind, *hints))), ())
    named = (chassis_in(each) for each in (kind, name, *hints))
    return chassis_in(kind) or next(
        (x for x in named if x and (x in element or not element)), (*element, usual)[0]
    )
