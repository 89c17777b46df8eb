"""Keeping what is shipped, and unedited, in the GM's language."""

from msgspec.structs import replace

from tracker.campaign.campaign import Campaign
from tracker.files.catalogue import Gear
from tracker.files.ruleset_file import default_ruleset
from tracker.files.samples import sample_designs
from tracker.model.design import Design
from tracker.model.folding import folded
from tracker.text.language import LANGUAGES, current_language, speaking


def follow_language(campaign: Campaign) -> None:
    """Translates the designs and catalogue lines that are exactly as shipped in another language."""
    record, language = campaign.catalogue(default_ruleset()), current_language()
    if record.body.language == language:
        return
    from tracker.files.spreadsheets.lists import sample_catalogue  # most starts do without it

    designs: dict[Design, Design] = {}
    gear: dict[Gear, Gear] = {}
    own_designs, own_gear = sample_designs().values(), sample_catalogue()
    for other in LANGUAGES.keys() - {language}:
        with speaking(other):
            designs |= zip(
                (replace(each, game="") for each in sample_designs().values()), own_designs, strict=True
            )
            gear |= zip(sample_catalogue(), own_gear, strict=True)
    with campaign.database.transaction(writes=True):
        library = campaign.designs.all()
        for each in library:
            new = designs.get(replace(each.body, game=""))
            if new and all(other.key != folded(new.name) for other in library if other is not each):
                campaign.designs.restate(each, replace(new, game=each.game))
        taken = {folded(each.name) for each in record.body.gear if each not in gear}
        gear = {old: new for old, new in gear.items() if folded(new.name) not in taken}
        lines = tuple(gear.get(each, each) for each in record.body.gear)
        campaign.catalogues.restate(record, replace(record.body, gear=lines, language=language))
