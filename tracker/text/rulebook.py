"""Each rule in a sentence, with its game and its mark. A GM must never take our rule for the book's."""

from typing import Any, Literal, NamedTuple

from tracker.model.options import CRITICAL_CHECK, Options
from tracker.model.refusal import N_
from tracker.model.ruleset import Ruleset
from tracker.text.game_words import measured
from tracker.text.language import _, dotted
from tracker.text.ruleset_words import part_text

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
    "rounds": Rule("", "house", N_("A weapon spends its ammunition once, whether it hits or misses.")),
    "location": Rule(SILICIUM, "book", N_("The vehicle’s own hit table gives the location.")),
    "aimed": Rule(SILICIUM, "book", N_("An aimed shot lands where it was aimed.")),
    "damage": Rule(
        SILICIUM,
        "book",
        N_(
            "Damage is the weapon’s code, plus the bonus, plus an extra d6. A 6 confirmed at or under "
            "the attack’s chance adds another d6, and so does each 6 after it."
        ),
    ),
    "wait": Rule("", "house", N_("Whoever waits takes their turn later in the round.")),
    "turns": Rule("", "house", N_("A condition in turns counts its holder’s own, skipped ones included.")),
    "held_fire": Rule(
        "", "house", N_("Whoever holds their fire has one shot at 10 m, before a foe rams or passes.")
    ),
    "soak_test": Rule(
        "",
        "house",
        N_("The usual skill, less 10 for each point of FA past the first, plus 5 for each of endurance."),
    ),
    "plain_test": Rule("", "house", N_("A plain test is at the usual skill, unless another is given.")),
    "opposed": Rule("", "house", N_("One who passes still loses to an opponent who then passes by more.")),
    "drops_out": Rule("", "house", N_("A vehicle that crashes, or is stopped dead, no longer keeps pace.")),
    "arrival": Rule(
        "", "house", N_("A reserve arrives as its round starts, at its place beside the quarry.")
    ),
    "clinging": Rule("", "house", N_("Whoever clings goes with the vehicle, outside its armour.")),
    "behind": Rule("", "house", N_("Whoever is behind a vehicle has cover, until it moves.")),
    "thrown": Rule(
        "", "house", N_("A crash or a lost test throws off whoever clings, for 1D at each full 30 km/h.")
    ),
    "total": Rule("", "gm", N_("The damage was given as a total, and nothing is added to it.")),
    "aimed_item": Rule(
        "", "house", N_("A hit on a chosen part is one critical on it, if anything gets through.")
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
    "passed_on": Rule(
        SILICIUM,
        "reading",
        N_("A critical on a destroyed location that holds nothing more goes to the whole vehicle’s table."),
    ),
    "reroll": Rule("", "house", N_("A critical that finds nothing is rolled again, up to 20 rolls.")),
    "nothing_left": Rule("", "house", N_("With nothing left to strike on the table, no roll is made.")),
    "explosion": Rule(
        SILICIUM,
        "reading",
        N_("An explosion is one blow, armour first, with no extra d6. Nothing explodes twice."),
    ),
    "blast_location": Rule("", "house", N_("The blast is located by a roll on the default hit table.")),
    "empty_magazine": Rule(TWIN, "reading", N_("A launcher with an empty magazine has nothing to set off.")),
    "no_rule": Rule("", "house", N_("A critical destroys an item for which the ruleset has no rule.")),
    "armour_holds": Rule("", "house", N_("Armour absorbs what it can, and does not wear.")),
    "critical_percent": Rule("", "house", N_("A d100 at or under what went through is one critical.")),
    "critical_amount": Rule(
        "", "house", N_("What went through is read on the critical check, with no roll.")
    ),
    "through": Rule(
        "",
        "house",
        N_(
            "What the armour does not stop goes to this game’s own table, once the damage reaches the armour."
        ),
    ),
    "armour_dice": Rule(
        "", "house", N_("Dice are rolled for each point of armour, and say how much it stops.")
    ),
    "blows": Rule("", "house", N_("One hit becomes so many blows, each with its own location and damage.")),
    "strike_item": Rule("", "house", N_("Of the items that fit and still work, one is struck at random.")),
    "cross": Rule("", "house", N_("Each part behind the armour absorbs what it can, in order.")),
    "shield": Rule("", "house", N_("A shield absorbs first, and wears point for point.")),
    "recharge": Rule("", "house", N_("A shield regains its recharge each round, up to full.")),
    "effect": Rule("", "house", N_("Damage from a table or a condition is an unlocated wound.")),
    "duration": Rule("", "house", N_("A condition loses one round as each round ends, and ends at 0.")),
    "score": Rule(
        "",
        "house",
        N_("The score is the skill, with the GM’s modifier, the range, and the state of both sides."),
    ),
    "to_hit": Rule(SILICIUM, "reading", N_("An attack is a roll against its score.")),
    "dodge": Rule(SILICIUM, "reading", N_("A successful dodge turns a hit into a miss.")),
    "area": Rule(
        "", "house", N_("A blast lands on one location of each vehicle, and nothing is added to it.")
    ),
    "control": Rule(
        "",
        "house",
        N_("Control is a test of driving plus handling. With no driver or no steering, it fails."),
    ),
    "turn": Rule("", "house", N_("The turn goes to the next in the order who can act.")),
    "initiative": Rule("", "house", N_("The highest initiative goes first. Ties keep their order.")),
    "pace": Rule("", "house", N_("A follower takes its leader’s speed, up to its own top speed.")),
    "route": Rule("", "house", N_("The next stretch is rolled on the terrain, and is seen a round ahead.")),
    "falls_back": Rule("", "house", N_("Whoever is slower than the quarry loses up to 50 m a round.")),
    "left_behind": Rule("", "house", N_("Whoever stops, or is 150 m from the quarry, is left behind.")),
    "loses_quarry": Rule(
        "", "house", N_("Here, a pursuer who fails badly where the quarry has passed loses it.")
    ),
    "advance": Rule("", "house", N_("Each round, a vehicle covers the distance that its speed gives.")),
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
        SILICIUM, "reading", N_("The wound is the force plus an extra d6 that needs no confirmation.")
    ),
    "untracked": Rule("", "house", N_("A player keeps this sheet, so nothing is rolled for them.")),
    "harm": Rule("", "house", N_("Damage that reaches a person’s toughness goes to this game’s own table.")),
    "wrecks": Rule("", "house", N_("Any location with no structure left wrecks the vehicle.")),
    "body": Rule("", "house", N_("The body table gives the part that is hit.")),
    "wound": Rule("", "gm", N_("A wound of the GM’s own.")),
    "protection": Rule(
        SILICIUM,
        "house",
        N_("Endurance and protection come off the wound. The book says so only for a crew hit."),
    ),
    "bare_head": Rule(TWIN, "book", N_("A wound to the bare head of an organic person is doubled.")),
    "non_lethal": Rule(COPS, "book", N_("A non-lethal wound stops at 1 hit point.")),
    "soak": Rule(COPS, "book", N_("Harm with stopping power (FA) calls for a soak roll.")),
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


# The same steps, for a game that has nothing of the three books.
_PLAINLY = {
    "damage": N_("Damage is the weapon’s code, plus the bonus and whatever the game gives for the margin."),
    "critical_check": N_("Damage through the armour calls for a critical check."),
    "explosion": N_("An explosion is one blow, armour first. Nothing explodes twice."),
    "crew_hit": N_("The wound is the force of the hit."),
    "protection": N_("What protects a person comes off the wound."),
    "collision": N_("The speed and the kind of collision give the damage."),
    "fall": N_("The height gives the damage."),
    "destroyed": N_("With no structure left, a location is destroyed, and its armour goes too."),
    "repair": N_("A repair costs kits. They cannot mend what is destroyed."),
}


def rule_of(ruleset: Ruleset, id: str) -> Rule:
    """A step of the procedure, or a part of the ruleset, in the reader's language."""
    if ruleset.options.critical_check != CRITICAL_CHECK:
        id = {"critical_check": "own_check"}.get(id, id)
    part = ruleset.cited.get(id)
    if part is None or id in RULES:
        game, mark, text = RULES.get(id, RULES["gm"])
        if game and not ruleset.is_of_the_books:
            game, mark, text = "", "house", _PLAINLY.get(id, text)
        return Rule(game, mark, measured(ruleset, _(text)))
    return Rule(part.game, part.mark or "gm", part_text(ruleset, part))


def source_of(rule: Rule) -> str:
    return dotted(rule.game, _(MARKS[rule.mark]))


def explain_rule(rule: Rule) -> str:
    return f"{rule.text}\n[{source_of(rule)}]"


# Each option: its name, and each value in words with its mark.
OPTIONS: dict[str, tuple[str, dict[Any, tuple[str, str]]]] = {
    "armour": (
        N_("Armour"),
        {
            "wears": (N_("Wears as it absorbs"), "book"),
            "holds": (N_("Absorbs, and does not wear"), "house"),
            "dice": (N_("Is rolled as dice"), "house"),
        },
    ),
    "critical_by": (
        N_("Criticals"),
        {
            "roll": (N_("Are rolled on the critical check"), "book"),
            "percent": (N_("One, on a d100 at or under what went through"), "house"),
            "amount": (N_("What went through is read on the critical check"), "house"),
        },
    ),
    "open_die": (
        N_("Extra d6"),
        {
            True: (N_("Add a d6 to damage, and more after a 6"), "book"),
            False: (N_("The weapon’s damage alone"), "house"),
        },
    ),
    "head_doubles": (
        N_("Bare head"),
        {
            False: (N_("A wound like any other"), ""),
            True: (N_("Doubles the wound, as in Twin Galaxies"), "book"),
        },
    ),
    "overflow": (
        N_("Overflow"),
        {
            "lost": (N_("Damage past the structure is lost"), ""),
            "spill": (N_("It spills to the next location"), "house"),
        },
    ),
    "blast_location": (
        N_("Explosions"),
        {
            "item": (N_("Land where the item is"), "reading"),
            "rolled": (N_("Land on a rolled location"), "house"),
        },
    ),
    "dead_critical": (
        N_("Criticals on a lost part"),
        {"wasted": (N_("Have no effect"), "reading"), "reroll": (N_("Are rolled again"), "house")},
    ),
    "crew_force": (
        N_("Force of a crew hit"),
        {
            "through": (N_("All that went through the armour"), "reading"),
            "capped": (N_("Only the structure that was lost"), "house"),
        },
    ),
    "destroyed_location": (
        N_("A destroyed location"),
        {
            "keeps_equipment": (N_("Keeps its equipment"), ""),
            "loses_equipment": (N_("Loses its equipment"), "house"),
            "wrecks": (N_("Wrecks the vehicle"), "house"),
        },
    ),
}


def applies(option: str, options: Options) -> bool:
    """Whether an option has any bearing, given the others."""
    if option == "armour_die":
        return options.armour == "dice"
    return not (options.through and option in ("critical_by", "critical_check", "overflow", "crew_force"))


def option_words(option: str, ruleset: Ruleset) -> dict[Any, str]:
    """Each value of an option in words, with its mark if the game is one of the books'."""
    values = OPTIONS[option][1].items()
    return {
        value: f"{_(text)} [{_(MARKS[mark])}]" if mark and ruleset.books else _(text)
        for value, (text, mark) in values
    }
