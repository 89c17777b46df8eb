"""Fits a chassis's template, which is written for the default game, to another."""

from collections.abc import Iterable
from statistics import fmean

from msgspec.structs import replace

from tracker.files.ruleset_file import default_ruleset
from tracker.files.samples import designs_of, template
from tracker.model.boxes import body_of, bounds_of, boxes_of
from tracker.model.design import Box, Chassis, Design
from tracker.model.ruleset import Ruleset


def template_for(chassis: Chassis | None, ruleset: Ruleset) -> Design:
    """To the scale of the game's own shipped designs. If it has none, only the handling is scaled."""
    base = template(chassis)
    models = [each for each in designs_of(ruleset).values() if each.game != default_ruleset().key]
    if not models:
        return replace(base, handling=ruleset.options.test.scaled(base.handling, least=0))
    armour, structure = (_scale(models, figure) for figure in ("armour", "structure"))
    locations = (
        replace(
            each,
            armour=max(1, round(each.armour * armour)),
            structure=max(1, round(each.structure * structure)) if structure else 0,
        )
        for each in base.locations
    )
    base = replace(base, locations=tuple(locations))
    like = min(
        models, key=lambda each: (each.chassis != chassis, abs(_mean(each, "armour") - _mean(base, "armour")))
    )
    hp = next((each.hp for each in like.crew), None)
    crew = tuple(replace(each, hp=hp or each.hp) for each in base.crew)
    return replace(
        base, handling=like.handling, tracks=like.tracks, values=like.values, limits=like.limits, crew=crew
    )


def _mean(design: Design, figure: str) -> float:
    return fmean(getattr(each, figure) for each in design.locations)


def _scale(models: Iterable[Design], figure: str) -> float:
    """How much of a figure these designs have, for each point that their chassis's templates have."""
    return fmean(_mean(each, figure) / _mean(template(each.chassis), figure) for each in models)


def in_the_games_shape(base: Design, ruleset: Ruleset) -> Design:
    """A game with one pool gets one location, with no table of criticals yet."""
    if not ruleset.options.through or ruleset.has_figure("then"):
        return base
    one, body = template(None), bounds_of(body_of(boxes_of(base)))
    location = replace(
        one.locations[0],
        armour=round(_mean(base, "armour")),
        structure=round(_mean(base, "structure")),
        box=Box(0, 0, int(body.width), int(body.height), "nose"),
        internal_table=None,
    )
    items = tuple(replace(each, location=location.id) for each in base.equipment)
    return replace(
        base, locations=(location,), hit_tables=one.hit_tables, equipment=items, internal_table=None
    )


def with_layers(design: Design, ruleset: Ruleset) -> Design:
    """In a game of layers, what gets through a location crosses its items, and then the location itself."""
    if not ruleset.has_figure("then"):
        return design
    locations = (
        replace(each, then=(*(item.id for item in design.items_in(each.id)), each.id))
        for each in design.locations
    )
    return replace(design, locations=tuple(locations))
