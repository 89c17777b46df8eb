"""Each game's own dice and words, in the window."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton

from tests.ui.test_other_games import add_effect, add_rule, enter, new_rules
from tracker.files.ruleset_file import shipped_ruleset
from tracker.files.samples import sample_designs, sample_encounters
from tracker.model import facts as e
from tracker.model.actions import Attack
from tracker.model.facts import Counted, Struck

ENCOUNTERS = {each.ruleset: each for each in sample_encounters()[9:]}
FOREIGN = {
    "wounds-and-raises": "km/h|Hit points|hit points",
    "hull-and-strain": r"km/h|\d m\b|Driver|driver|Steering",
    "armour-dice": "km/h",
    "layers": "km/h",
}


def prepare(gm, game):
    gm.context.play(gm.context.campaign.prepare(ENCOUNTERS[game]))
    gm.settle()


def in_sight(gm):
    buttons = (each.text() for each in gm.window.findChildren(QAbstractButton) if each.isVisible())
    cards = (text for card in gm.screen.order.cards for text, _tone in getattr(card, "tags", ()))
    return "\n".join([gm.texts(), *buttons, *cards, *gm.trail()])


@pytest.mark.parametrize("game", ENCOUNTERS)
@pytest.mark.parametrize("types", [False, True])
def test_a_whole_fight_shows_nothing_of_another_game(gm, game, types):
    prepare(gm, game)
    foreign = re.compile(
        "|".join(filter(None, (FOREIGN.get(game), "Silicium|COPS|Twin Gal|extra d6|topping power|elmet")))
    )
    gm.press("P")
    for _ in range(300):
        if gm.view.outcome:
            break
        assert not foreign.search(in_sight(gm))
        if pending := gm.view.pending:
            results = pending.question.dice.results
            is_tick = pending.question.purpose == "special"
            gm.type(
                ("y" if is_tick else str(results[min(4, len(results) - 1)]))
                * (types and not pending.asks_total and results[0] >= 0)
            )
            gm.press("Return")
        elif (
            gm.view.stations
            and gm.view.attacker.side == "players"
            and not all(x.is_done for x in gm.view.stations)
        ):
            gm.type("3" * (types and gm.screen.attack.asks_for_a_roll))
            gm.press("Return")
        else:
            gm.press("G")
    assert gm.view.outcome and any(isinstance(each.action, Attack) for each in gm.combat.steps)


def test_a_player_types_their_successes_and_ticks_a_critical(gm):
    prepare(gm, "hull-and-strain")
    gm.press("P")
    gm.click("Gunner")
    assert "net successes" in gm.texts()
    gm.dice(2)
    assert "A critical?" in gm.screen.feed.prompt.question.text()
    gm.dice(1)
    assert "Answer y or n" in gm.texts()
    gm.click("Yes")
    (ship,) = (each for each in gm.state.vehicles.values() if each.tracks)
    assert ship.tracks == {"criticals": 1, "strain": 7 + 2 - 2}  # an ion gun, the successes, the armour


def test_the_damage_that_is_asked_for_has_the_raise(gm):
    prepare(gm, "wounds-and-raises")
    gm.press("P")
    gm.click("Gunner")
    gm.dice(13)
    assert "2d8!+1 + d6!" in gm.screen.feed.prompt.question.text()


def test_toughness_is_typed_as_the_book_prints_it_and_speed_in_mph(gm):
    gm.context.choose_game(shipped_ruleset("wounds-and-raises"))
    gm.press("Ctrl+2")
    gm.click("+ New")
    gm.pick("Car")
    gm.type("Roadster\r")
    enter(gm, **{"Top speed (mph)": 90})
    gm.tab("Parts")
    enter(gm, Toughness="18 (4)")
    design = next(each.body for each in gm.context.designs() if each.name == "Roadster")
    assert (design.max_speed, design.locations[0].armour, design.stats) == (145, 18, {"plating": 4})
    assert gm.find("Toughness").text() == "18 (4)"


def test_the_side_that_is_hit_is_one_click(gm):
    gm.context.choose_game(shipped_ruleset("clusters"))
    gm.add("Warden")
    gm.click("From behind")
    gm.type("5\r")
    assert gm.combat.steps[-1].action.table == "behind"


def shot_at_a_car(gm, skill, modifier):
    gm.press("Ctrl+1")
    gm.context.campaign.add_design(
        replace(sample_designs()["repo"], name="Target", game=gm.context.game.key, crew=())
    )
    gm.add("Target")
    gm.screen.client.do(
        Attack(target="v1", location="body", damage="99", skill=skill, modifier=modifier), typed=True
    )
    return gm.screen.feed.prompt.question.text()


def test_open_d6_is_built_on_the_rules_screen(gm):
    new_rules(gm, "OpenD6")
    gm.choose("Armour", "Is rolled as dice")
    enter(gm, **{"Each point of armour stops": "d6"})
    gm.click_row(gm.screen.view.outline, 1)
    gm.choose("Succeeds", "Plus the score")
    enter(
        gm,
        **{
            "Die": "skill + (modifier)d6",
            "Usual skill": "2D",
            "Number to reach": 10,
            "For each further range": -1,
        },
    )
    assert shot_at_a_car(gm, "4D+1", -1) == "Roll to hit (9 or more): 3d6"
    gm.dice(9, 40, 1)
    facts = gm.view.pending.result.in_view.facts if gm.view.pending else gm.combat.steps[-1].facts
    assert [x.count for x in facts if isinstance(x, Counted)] == [40]
    assert next(x.through for x in facts if isinstance(x, Struck)) == 59


def test_three_d6_at_or_under_a_skill_is_built_on_the_rules_screen(gm):
    new_rules(gm, "Roll under")
    gm.click_row(gm.screen.view.outline, 1)
    enter(gm, **{"Die": "3d6", "Usual skill": 10})
    assert shot_at_a_car(gm, 14, -2) == "Roll to hit (12 or less): 3d6"
    gm.dice(13)
    assert [x.passed for x in gm.combat.steps[-1].facts if isinstance(x, e.Tested)] == [False]


def test_rows_are_pasted_into_a_table_with_no_die_and_keep_their_names_and_effects(gm):
    new_rules(gm, "Mine")
    add_rule(gm, "New table", name="Criticals")
    book = "d6\tSeverity\tResult\n1-2\tEasy\tRattled\n3-4\tEasy\tJostled\n5-6\tHard\tAblaze"
    gm.app.clipboard().setText(book)
    gm.press("Ctrl+V")
    add_effect(gm, "Wreck the vehicle")
    gm.app.clipboard().setText(book.replace("1-2", "1").replace("3-4", "2-4"))
    gm.click("Paste")
    (table,) = gm.screen.editor.ruleset.tables
    assert (table.die, [(x.high, x.name, x.note, len(x.effects)) for x in table.rows]) == (
        "d6",
        [(1, "Rattled", "Easy", 1), (4, "Jostled", "Easy", 0), (6, "Ablaze", "Hard", 0)],
    )


def test_a_die_can_be_typed_as_a_sum(gm):
    prepare(gm, "one-pool")
    target = next(iter(gm.state.vehicles))
    gm.screen.client.play(Attack(target=target, damage=1, skill=-20), typed=True)
    gm.type("10+4\r")
    assert e.answers_of(gm.combat.steps[-1].events)[0].value == 14
