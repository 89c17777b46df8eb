"""The kinds of list, and what the columns of each may be called."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from tracker.files.catalogue import COLUMNS
from tracker.model.design import Body, Design
from tracker.model.folding import folded
from tracker.model.refusal import N_
from tracker.model.ruleset import Ruleset
from tracker.text.fields import field_info, field_label
from tracker.text.language import _, current_language, every_language
from tracker.text.measure_words import measure_label
from tracker.text.ruleset_words import track_name

ListKind = Literal["gear", "design", "person"]
TRACK, VALUE = "track:", "value:"  # before an id, they are the meanings of a game's own columns
# What says the most about a list: the heading of its names.
SUBJECTS: dict[ListKind, str] = {
    "gear": "weapon, arme, weapon name, item, objet, equipment, équipement, matériel, gun",
    "design": "vehicle, véhicule, ship, starship, vaisseau, craft, car, "
    "voiture, engin, mech, unit, vehicle name",
    "person": "character, personnage, person, personne, PJ, PNJ, PC, NPC, hero, "
    "héros, character name, nom du personnage",
}
_ARMOUR = "armor, armour, blindage, armure, protection, AR, AV, SP, DR, toughness, résistance"
_DESIGN = {
    "chassis": "type, kind, class, classe, category, catégorie, genre",
    "max_speed": "max speed, vitesse max, vitesse maximale, speed, vitesse, spd, vit, move, mph, kph, km/h",
    "handling": "maniabilité, manœuvrabilité, maneuver, manoeuvre, maneuverability, "
    "agility, agilité, agi, hnd, man",
    "armour": _ARMOUR,
    "structure": "struc, str, points de structure, PS, SDP, HP, hit points, PV, hull, coque, body",
    "crew": "équipage, C&P, crew and passengers, crew/passengers, seats, places, sièges, occupants, occ",
    "passengers": "passagers, pass, psgr, pax",
    "weapons": "weapon, armes, arme, armament, armement, wpns",
    "damage": "dégâts, dommages, dmg",
    "range": "autonomie, range",
    "shield": "shields, bouclier, boucliers",
    "mass": "weight, poids, masse",
    "note": "description, notes, remarques",
}
_PERSON = {
    "hp": "HP, PV, points de vie, health, santé, vie",
    "skill": "tir, shooting, gunnery, skill, compétence, attack, attaque",
    "driving": "conduite, drive, pilot, piloting, pilotage",
    "armour": _ARMOUR,
    "helmet": "casque",
    "endurance": "end",
    "initiative": "init",
    "weapons": "weapon, armes, arme",
    "damage": "dégâts, dommages, dmg",
    "range": "portée, range",
    "rounds": "ammo, munitions, coups",
}
_OWN_LABELS = {"crew": N_("Crew"), "passengers": N_("Passengers"), "weapons": N_("Weapons")}
_MONEY, _WEIGHT = "cost, price, prix, coût", "weight, poids, mass, masse, wt"


class Vocabulary(NamedTuple):
    labels: dict[str, str]  # by meaning, in the reader's language
    guesses: dict[str, tuple[int, str]]  # by the key of a heading: how doubtful it is, and its meaning


def key(text: str) -> str:
    return re.sub(r"[\W_]", "", folded(text)).removesuffix("s")


def vocabulary(kind: ListKind, ruleset: Ruleset) -> Vocabulary:
    return _vocabulary(kind, ruleset, current_language())


@lru_cache(maxsize=32)
def _vocabulary(kind: ListKind, ruleset: Ruleset, _language: str) -> Vocabulary:
    owner: type = {"gear": object, "design": Design, "person": Body}[kind]
    named = {"name": f"{SUBJECTS[kind]}, model, modèle, désignation"}
    fields = {
        "gear": {each: field_info(each).headings for each in COLUMNS},
        "design": named | _DESIGN,
        "person": named | _PERSON,
    }[kind]
    if kind == "gear" and ruleset.has_figure("pierce"):  # in other games, these stand for other things
        fields["pierce"] += ", AP, PA, pen, penetration, pénétration"
    labels: dict[str, str] = {}
    usual: dict[str, tuple[int, str]] = {}
    own: dict[str, tuple[int, str]] = {}
    for field, headings in fields.items():
        label = _OWN_LABELS.get(field) or field_info(field, owner).label
        labels[field] = _(label) if field in _OWN_LABELS else field_label(field, owner)
        usual |= {key(each): (rank, field) for rank, each in enumerate(headings.split(", "), 1) if each}
        own |= {key(each): (0, field) for each in (field, *every_language(label))}
    for meaning, label, names in _columns_of_game(kind, ruleset):
        labels[meaning] = label
        own |= {key(each): (0, meaning) for each in names if key(each)}
    return Vocabulary(labels, usual | own)


def _columns_of_game(kind: ListKind, ruleset: Ruleset) -> Iterator[tuple[str, str, list[str]]]:
    for track in ruleset.tracks if kind == "design" else ():
        yield (
            TRACK + track.id,
            track_name(ruleset, track.id),
            [track.id, *every_language(track.name, "sample")],
        )
    for measure in ruleset.measures if kind != "person" else ():
        usual = (
            _MONEY if measure is ruleset.money else _WEIGHT if key(measure.unit) in ("kg", "t", "lb") else ""
        )
        names = [measure.id, *every_language(measure.name, "sample"), *usual.split(", ")]
        yield VALUE + measure.id, measure_label(ruleset, measure), names
