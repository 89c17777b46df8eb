"""Each rule in a sentence, with its game and its mark. A GM must never take our rule for the book's."""

from typing import Any, Literal, NamedTuple

from tracker.model.options import PRESETS, Options
from tracker.model.refusal import N_
from tracker.text.language import _

SILICIUM, TWIN, COPS = "L’Âge du Silicium", "Twin Galaxies", "COPS"
MARKS = {"book": N_("book"), "reading": N_("our reading"), "house": N_("house rule"), "gm": N_("the GM")}


class Rule(NamedTuple):
    game: str
    mark: Literal["book", "reading", "house", "gm"]
    text: str


RULES = {
    "gm": Rule("", "gm", N_("Decided at the table.")),
    "ruling": Rule("", "gm", N_("A ruling: no rule and no die was used.")),
    "wreck": Rule("", "gm", N_("The books never say when a vehicle is wrecked. A wreck can still be hit.")),
    "rounds": Rule("", "house", N_("A weapon spends its rounds once, whether it hits or misses.")),
    "location": Rule(SILICIUM, "book", N_("The vehicle’s own hit table gives the location.")),
    "aimed": Rule(SILICIUM, "book", N_("An aimed shot lands where it was aimed.")),
    "damage": Rule(
        SILICIUM,
        "book",
        N_(
            "Damage is the weapon’s code, plus the bonus, plus the open d6. A 6 confirmed at or under "
            "the attack’s chance adds another d6, and so does each 6 after it."
        ),
    ),
    "specific": Rule(TWIN, "reading", N_("Specific damage is a second blow on the same location.")),
    "blow": Rule(
        SILICIUM, "book", N_("Armour absorbs what it can and loses as much. The rest goes to structure.")
    ),
    "destroyed": Rule(
        SILICIUM,
        "book",
        N_("With no structure left, a location is destroyed. We read that its armour goes too."),
    ),
    "ignore_armour": Rule(COPS, "house", N_("Armour is untouched, and all the damage goes to structure.")),
    "loses_equipment": Rule("", "house", N_("A destroyed location loses every item but its seats.")),
    "spill": Rule("", "house", N_("What structure could not absorb lands on the next location.")),
    "critical_check": Rule(
        SILICIUM,
        "book",
        N_("Damage through the armour calls for a check: 51–80 one critical, 81–95 two, 96–100 four."),
    ),
    "own_check": Rule("", "house", N_("This combat uses the GM’s own critical-check table.")),
    "at_least_one": Rule(SILICIUM, "book", N_("A location already destroyed takes at least one critical.")),
    "dead": Rule(
        SILICIUM, "reading", N_("A critical on something absent, empty or already destroyed does nothing.")
    ),
    "reroll": Rule("", "house", N_("A dead result is rolled again, up to 20 rolls.")),
    "nothing_left": Rule("", "house", N_("With nothing left to strike on the table, no roll is made.")),
    "item": Rule(SILICIUM, "book", N_("A critical destroys a weapon or an option.")),
    "ammo": Rule(SILICIUM, "book", N_("Struck ammunition explodes, for its damage times the rounds left.")),
    "engine": Rule(
        SILICIUM, "book", N_("Each critical is a stage: top speed falls to 90%, to 50%, then to 0.")
    ),
    "steering": Rule(
        SILICIUM, "book", N_("Each critical is a stage: handling −10, then −50, then no steering.")
    ),
    "small_part": Rule(
        SILICIUM,
        "book",
        N_("An engine or steering of 2 spaces skips the first stage. We read the same for 1."),
    ),
    "battery": Rule(
        SILICIUM, "book", N_("Each critical destroys one battery. We cut the range in proportion.")
    ),
    "fuel": Rule(SILICIUM, "book", N_("A struck tank explodes on 1–20, for 20 damage a space.")),
    "fuel_holds": Rule(SILICIUM, "reading", N_("On 21 or more the tank holds, and nothing happens.")),
    "explosion": Rule(
        SILICIUM,
        "reading",
        N_("An explosion is one blow, armour first, with no open die. Nothing explodes twice."),
    ),
    "blast_location": Rule("", "house", N_("The blast is located by a roll on the default hit table.")),
    "degrees": Rule(
        TWIN,
        "book",
        N_("A d6 gives the degree of damage, by the item’s family. Degrees add up; 3 is destroyed."),
    ),
    "no_family": Rule("", "house", N_("A weapon with no family takes degrees like any other equipment.")),
    "magazine": Rule(TWIN, "book", N_("On a 6, a launcher sets off its whole magazine.")),
    "empty_magazine": Rule(TWIN, "reading", N_("A launcher with an empty magazine has nothing to set off.")),
    "repair": Rule(
        TWIN,
        "book",
        N_("Light damage costs one kit, serious damage two. Kits cannot mend what is destroyed."),
    ),
    "coasting": Rule(
        SILICIUM, "book", N_("A vehicle with no top speed loses half its deceleration each round.")
    ),
    "slowing": Rule("", "house", N_("A vehicle above its top speed loses its deceleration each round.")),
    "collision": Rule(
        TWIN,
        "book",
        N_("The speed and the kind of collision give the dice. We put a boundary in the higher band."),
    ),
    "fall": Rule(TWIN, "book", N_("The height gives the dice. A good landing under 6 m removes one.")),
    "cops_fall": Rule(
        COPS, "book", N_("The height and the landing give the dice and the FA. Armour does not count.")
    ),
    "crew_force": Rule(
        SILICIUM, "reading", N_("A crew hit’s force is the damage that went through the armour.")
    ),
    "crew_hit": Rule(
        SILICIUM, "reading", N_("The wound is the force plus an open die that needs no confirmation.")
    ),
    "untracked": Rule("", "house", N_("A player keeps this sheet, so nothing is rolled for them.")),
    "body": Rule("", "house", N_("The body table gives the part that is hit.")),
    "wound": Rule("", "gm", N_("A wound of the GM’s own.")),
    "protection": Rule(
        SILICIUM,
        "house",
        N_("Endurance and protection come off the wound. The book says so only for a crew hit."),
    ),
    "bare_head": Rule(TWIN, "book", N_("A wound to the bare head of an organic person is doubled.")),
    "non_lethal": Rule(COPS, "book", N_("A non-lethal wound stops at 1 hit point.")),
    "soak": Rule(COPS, "book", N_("Harm with an FA calls for a soak roll.")),
    "blast": Rule(COPS, "book", N_("An explosion wounds each person by their distance, unlocated.")),
    "drowning": Rule(
        COPS,
        "reading",
        N_("Breath lasts half the Sang-froid, in minutes. Then each round costs 5 hit points."),
    ),
    "strike": Rule(
        TWIN, "book", N_("Each 5 points of the strength roll move one column along the strike table.")
    ),
    "recoil": Rule(TWIN, "reading", N_("Striking something hard hurts the striker, through any armour.")),
    "poison": Rule(
        COPS, "house", N_("The successes of the victim’s roll pick a row of the GM’s poison table.")
    ),
}


def source_of(rule: str) -> str:
    game, mark, _text = RULES[rule]
    return " · ".join(filter(None, (game, _(MARKS[mark]))))


def explain_rule(rule: str) -> str:
    return f"{_(RULES[rule].text)}\n[{source_of(rule)}]"


PRESET_NAMES = {"silicium": N_("L’Âge du Silicium"), "hybrid": N_("Twin Galaxies hybrid")}
# Each option: its name, and each value in words with its mark.
OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "criticals": (
        N_("Criticals"),
        {
            "silicium": N_("Fixed effects, as in L’Âge du Silicium [book]"),
            "degrees": N_("Twin Galaxies’ degrees on Silicium’s trigger: a hybrid [house]"),
        },
    ),
    "open_die": (
        N_("Open die"),
        {True: N_("Add an open d6 to damage [book]"), False: N_("The weapon’s damage alone [house]")},
    ),
    "head_doubles": (
        N_("Bare head"),
        {False: N_("A wound like any other"), True: N_("Doubles the wound, as in Twin Galaxies [book]")},
    ),
    "overflow": (
        N_("Overflow"),
        {
            "lost": N_("Damage past the structure is lost"),
            "spill": N_("It spills to the next location [house]"),
        },
    ),
    "blast_location": (
        N_("Explosions"),
        {"item": N_("Land where the item is [reading]"), "rolled": N_("Land on a rolled location [house]")},
    ),
    "dead_critical": (
        N_("Dead criticals"),
        {"wasted": N_("Do nothing [reading]"), "reroll": N_("Are rolled again [house]")},
    ),
    "crew_force": (
        N_("Force of a crew hit"),
        {
            "through": N_("All that went through the armour [reading]"),
            "capped": N_("Only the structure that was lost [house]"),
        },
    ),
    "destroyed_location": (
        N_("A destroyed location"),
        {"keeps_equipment": N_("Keeps its equipment"), "loses_equipment": N_("Loses its equipment [house]")},
    ),
}


def rules_name(options: Options) -> str:
    return next(
        (_(PRESET_NAMES[id]) for id, preset in PRESETS.items() if preset == options), _("Custom rules")
    )
