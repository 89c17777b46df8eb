from hypothesis import given

from tests import generated
from tests.rig import after, do, hit, run, script
from tracker.play.players_view import players_view
from tracker.reports.combat_log import CombatLog
from tracker.reports.recap import recap


def test_the_recap_keeps_out_notes_and_what_was_hidden():
    actions = (
        do("describe", target="b", name="Sniper", shown="hidden"),
        do("note", text="Secret plan"),
        hit(40, "rear", 51, 3, attacker="b"),
        hit(40, "side", 1, target="b"),
    )
    text = recap(CombatLog("Ambush", run(script(*actions)).steps))
    assert text == "Ambush\nRound 1\n• a is hit. rear destroyed.\nHow they stand: a (battered)"


@given(generated.randoms)
def test_the_recap_fits_a_chat_message(rng):
    assert len(recap(CombatLog("x" * 200, generated.combat(rng, 150)))) < 2000


def test_the_recap_leaves_out_the_preparation():
    steps = run(
        script(
            do("tear_off", target="b", location="rear"), do("describe", target="b", reserve=True), do("start")
        )
    ).steps
    assert recap(CombatLog("x", steps)) == "x\nHow they stand: a (unscathed)"


def test_an_enemy_in_the_players_car_shows_no_figures():
    state = after(do("describe", target="a", side="players"), do("amend", who="pc", side="players", hp=9))
    crew = players_view(state).vehicles[0].inside.crew
    assert {seat: each.tag[0] for seat, each in crew.items()} == {"wheel": "npc", "hatch": "pc 9/9"}


def test_whoever_leaves_a_hidden_vehicle_stays_hidden():
    assert players_view(after(do("describe", target="a", reserve=True), do("seat", who="npc"))).on_foot == []
