import pytest

from tests.rig import after, do, run, script
from tracker.files.ruleset_file import shipped_ruleset
from tracker.files.samples import sample_designs
from tracker.files.spreadsheets.lists import sample_catalogue
from tracker.model.facts import Scored
from tracker.story.narrator import headline, summary
from tracker.story.outcomes import outcomes_of
from tracker.text.fact_words import score_text
from tracker.text.formula_words import dice_text, formula_text
from tracker.text.grammar import sentence, the
from tracker.text.language import _, set_language
from tracker.text.names import Names
from tracker.text.ruleset_words import part_text
from tracker.text.status import vague_condition
from tracker.text.titles import firer_name
from tracker.text.trail import trail


@pytest.mark.parametrize(
    ("language", "name", "noun"),
    [
        ("en", "Shells", ("the shells", 2)),
        ("en", "Glacis", ("the glacis", 1)),
        ("en", "Left", ("the left side", 1)),
        ("en", "Pod 2", ("Pod 2", 1)),
        ("en", "Old Betsy", ("Old Betsy", 1)),
        ("fr", "Obus", ("les obus", 2)),
        ("fr", "Arrière", ("l’arrière", 1)),
        ("fr", "Roue avant gauche", ("la roue avant gauche", 1)),
        ("fr", "Droite", ("le flanc droit", 1)),
        ("fr", "Zorglub", ("Zorglub", 1)),
    ],
)
def test_a_name_takes_its_article_only_where_it_is_sure(language, name, noun):
    set_language(language)
    assert the(name) == noun


def test_every_sample_part_has_its_french_article():
    set_language("fr")
    parts = [part for each in sample_designs().values() for part in (*each.locations, *each.equipment)]
    names = {each.name for each in (*parts, *sample_catalogue()) if not any(map(str.isdigit, each.name))}
    assert sorted(name for name in names if the(name).text == name) == []
    assert sentence("le moteur cale.") == "Le moteur cale."


def test_a_cascade_is_told_in_the_order_that_it_happened():
    blow = do("critical", {"ruled": "0"}, target="a", item="belt")
    step = run(script(do("set", target="a", figure="structure", part="rear", value=1), blow)).steps[-1]
    assert summary(step)[0] == "The belt goes up and takes the rear with it."


@pytest.mark.parametrize(
    ("actions", "said"),
    [
        (
            [do("describe", target="a", reserve=True), do("describe", target="a", reserve=False)],
            "a joins the fight",
        ),
        ([do("amend", who="npc", hidden=True)], "npc slips out of sight"),
        ([do("leave", target="b")], "b leaves"),
    ],
)
def test_a_ruling_reads_as_a_sentence(actions, said):
    assert headline(run(script(*actions)).steps[-1]) == said


def test_a_wound_on_someone_who_is_down_has_no_arrow():
    wound = do("wound", who="npc", damage=99, part="torso", ignore_armour=True)
    assert trail(run(script(wound, wound)).steps[-1])[-1].text == "npc: 99 damage, already down"


def test_a_fleets_gunner_is_not_named_after_the_vehicle_twice():
    people = [{"id": "g", "name": "Gunner (Gazelle)", "vehicle": "b", "seat": "wheel"}]
    document = script({"do": "miss", "attacker": "b", "shooter": "g", "damage": 1}, people=people)
    document["vehicles"][1]["name"] = "Gazelle"
    step = run(document).steps[-1]
    assert firer_name(step.action, Names(step.state)) == "Gunner (Gazelle)"


def test_players_see_that_a_vehicle_has_no_driver_while_its_gunner_can_fire():
    def seen(*people):
        state = after(people=people)
        return vague_condition(state, state.vehicles["b"])[0]

    assert seen({"id": "g", "vehicle": "b", "seat": "hatch"}) == "No driver"
    assert seen() == "Unscathed"  # it is only parked


def test_a_crash_is_told_when_an_items_own_critical_causes_it():
    ruleset = {"equipment": [{"kind": "engine", "critical": [{"do": "crash"}]}]}
    step = run(script({"do": "critical", "target": "a", "item": "engine"}, ruleset=ruleset)).steps[-1]
    assert "crashes" in [each.kind for each in outcomes_of(step)]


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("6d6>=6", "6d6 (6+)"),
        ("3d10>=7>=10", "3d10 (7+, 10+)"),
        ("max(d6!, d6!)", "d6! / d6! (the highest)"),
        ("2g 1y", "2g 1y"),
    ],
)
def test_dice_are_said_as_a_table_says_them(dice, said):
    assert dice_text(dice) == said


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("3D+2", "3D+2"),
        ("max(1, through / 4)", "what is through ÷ 4, at least 1"),
        ("(margin >= 4)d6", "d6 if the margin of the test ≥ 4"),
        ("-target.defence", "−the target’s defence"),
        ("damage - (2 - margin)", "the damage − (2 − the margin of the test)"),
        ("max(through,", "max(through,"),
    ],
)
def test_a_formula_is_said_in_words(formula, said):
    assert formula_text(shipped_ruleset("hull-and-strain"), formula) == said


@pytest.mark.parametrize(
    ("message", "name", "said"),
    [
        ("{name}’s turn", "Le Sanglier", "Au Sanglier de jouer"),
        ("{name}’s turn", "Les Crocs", "Aux Crocs de jouer"),
        ("{name}’s turn", "Léa de le {Pont}", "À Léa de le {Pont} de jouer"),
        ("{name}’s roll", "Irène", "Jet d’Irène"),
        ("{name}’s roll", "Le {0}", "Jet du {0}"),
    ],
)
def test_french_joins_its_preposition_to_a_name_and_leaves_the_rest_of_the_name(message, name, said):
    set_language("fr")
    assert _(message).format(name=name) == said


def test_a_condition_that_grows_with_the_margin_says_so_where_it_is_gained():
    game = shipped_ruleset("hit-ladder")
    assert "for each point of the margin" in part_text(game, game.manoeuvre["swerve"])


def test_a_skill_that_is_the_number_to_reach_is_not_written_as_a_sum():
    said = score_text(Scored((("skill", 5), ("handling", -1))), shipped_ruleset("clusters").options.test)
    assert said == "skill: 5 · handling: −1 · 2d6 (needs 6 or more)"
