from random import Random

from hypothesis import given
from msgspec.structs import replace

from tests import generated
from tests.rig import RIG, after, do, hit, run, script
from tracker.drawing.palette import DARK
from tracker.drawing.players_screen import PlayersPainter
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.model import actions as a
from tracker.model.answers import random_dice, replay_in_order, wait
from tracker.model.combatants import Person, Vehicle
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import WRITERS
from tracker.reports.players_report import players_log
from tracker.reports.recap import recap
from tracker.rules.perform import perform
from tracker.views.players_gate import Witnessed
from tracker.views.players_view import players_view


def recap_of(steps):
    return recap(players_log(CombatLog("Secret name", steps)))


def all_they_get(name, steps):
    canvas, log = SvgCanvas(1366, 768, ""), CombatLog(name, steps, for_players=True)
    PlayersPainter(
        canvas, DARK, players_view(steps[-1].state), next(Witnessed(steps, prepared=False).latest(), None)
    ).draw(canvas.area, {})
    return [
        canvas.markup(),
        recap_of(steps),
        *("".join(WRITERS[each](log)) for each in ("text", "md", "html", "csv")),
    ]


def secrets(rng, begin):
    """The same opening with other notes and equipment names, and a hidden vehicle and sniper."""

    def disguised(vehicle):
        design, word = vehicle.design, f"word{rng.random()}"
        names = {} if vehicle.side == "players" else {"name": word}
        equipment = tuple(replace(each, note=word, **names) for each in design.equipment)
        return replace(vehicle, design=replace(design, name=word, note=word, equipment=equipment))

    lurker = Vehicle(
        id="lurker",
        name=f"L{rng.random()}",
        design=generated.design(rng),
        shown="hidden",
        position=rng.randint(-900, 900),
    )
    sniper = Person(
        id="sniper", name=rng.choice(["Sam", "Max"]), hp=9, hidden=True, position=rng.randint(0, 900)
    )
    vehicles = [*map(disguised, begin.vehicles)]
    vehicles.insert(rng.randint(0, 2), lurker)
    return replace(begin, vehicles=tuple(vehicles), people=(*begin.people, sniper))


def secret_action(rng):
    return rng.choice(
        [
            a.Note(f"Note {rng.random()}"),
            a.Hit("lurker", damage="3D", attacker="a"),
            a.Wound("sniper", "1D"),
            a.Place(target="lurker", position=rng.randint(0, 500)),
            a.AddCondition(target="b", text=f"Traitor {rng.random()}"),
        ]
    )


@given(generated.randoms)
def test_changing_what_is_hidden_changes_nothing_that_the_players_get(rng):
    begin = generated.begin(rng)
    begin = replace(begin, vehicles=(replace(begin.vehicles[0], side="players"), begin.vehicles[1]))
    plain, secret = [perform(State(), begin, wait)], [perform(State(), secrets(rng, begin), wait)]
    public = a.Shot | a.Critical | a.Collide | a.Blast | a.Wound | a.Speed | a.Place | a.Control | a.Wreck
    while len(plain) < 20:
        action = generated.action(rng, plain[-1].state)
        try:
            step = perform(plain[-1].state, action, random_dice(rng)) if isinstance(action, public) else None
        except Refused:
            continue
        if step:
            plain.append(step)
            dice = replay_in_order(each.reply for each in answers_of(step.events))
            secret.append(perform(secret[-1].state, replace(action, note="Psst"), dice))
            secret.append(perform(secret[-1].state, secret_action(rng), random_dice(Random(1))))
    assert all_they_get("Ambush", secret) == all_they_get("Picnic", plain)


def test_a_hidden_turn_leaves_the_marker_where_it_was():
    turns = [
        do("describe", target="b", shown="hidden"),
        do("seat", who="pc", vehicle="b", seat="wheel"),
        do("next_turn"),
    ]
    one, other = players_view(after(*turns)), after(*turns, do("next_turn"))
    assert (other.order.current.id, players_view(other), one.turn, one.upcoming) == ("b", one, "a", [])


def test_the_recap_keeps_out_notes_and_what_was_hidden():
    actions = (
        do("describe", target="b", name="Sniper", shown="hidden"),
        do("note", text="Secret plan"),
        hit(40, "rear", 51, 3, attacker="b"),
        hit(40, "side", 1, target="b"),
    )
    assert recap_of(run(script(*actions)).steps) == (
        "The fight\nRound 1\n• a takes a hit. The rear is torn apart. a loses a weapon.\n"
        "How they stand: a (battered)"
    )


def test_the_recap_names_the_character_and_merges_repeats():
    shot = do(
        "hit",
        target="b",
        location="front",
        attacker="a",
        shooter="pc",
        damage=1,
        name="Sling",
        open_die=False,
    )
    steps = run(
        script(
            do("describe", target="a", side="players"),
            do("amend", who="pc", side="players"),
            shot,
            shot,
            shot,
        )
    ).steps
    assert recap_of(steps).splitlines()[-3:-1] == ["• pc hits b 3 times with the sling.", "pc: 3 hits"]


@given(generated.randoms)
def test_the_recap_fits_a_chat_message(rng):
    assert len(recap_of(generated.combat(rng, 150))) < 2000


def test_the_recap_leaves_out_the_preparation():
    actions = (
        do("tear_off", target="b", location="rear"),
        do("describe", target="b", reserve=True),
        do("start"),
    )
    assert recap_of(run(script(*actions)).steps) == "The fight\nHow they stand: a (unscathed)"


def test_an_enemy_in_the_players_car_shows_no_figures():
    state = after(do("describe", target="a", side="players"), do("amend", who="pc", side="players", hp=9))
    crew = players_view(state).combatants[0].interior.crew
    assert {seat: (each.name, each.state) for seat, each in crew.items()} == {
        "wheel": ("npc", ""),
        "hatch": ("pc", "9/9"),
    }


def test_whoever_leaves_a_hidden_vehicle_stays_hidden():
    view = players_view(after(do("describe", target="a", reserve=True), do("seat", who="npc")))
    assert [each.name for each in view.combatants] == ["b"]


def test_the_recap_gives_no_round_to_hits_that_came_in_several():
    graze = {"do": "hit", "target": "a", "location": "front", "total": 1}
    once, spread = (
        recap_of(run(script(graze, *between, graze)).steps).splitlines()
        for between in ([], [{"do": "next_round"}])
    )
    assert (once[1], spread[1], once[2]) == ("Round 1", "All along", spread[2])


def test_they_see_someone_fall_in_a_vague_vehicle_only_if_no_armour_hides_them():
    foe = {"id": "foe", "name": "Secret", "vehicle": "b", "seat": "wheel", "hp": 5}
    mate = {"id": "mate", "vehicle": "b", "seat": "hatch", "hp": 5}
    wound = do("wound", who="foe", damage=20, part="torso")
    opened = do("set", target="b", figure="structure", part="front", value=0)
    shut, torn = (recap_of(run(script(*x, wound, people=[foe, mate])).steps) for x in ([], [opened]))
    graze = run(script(opened, wound | {"damage": 1}, people=[foe, mate])).steps
    assert "Someone aboard b is hit." in recap_of(graze)
    assert ("goes down" in shut, "Someone aboard b goes down." in torn, "Secret" in torn) == (
        False,
        True,
        False,
    )


def test_they_see_a_foe_lose_its_drive_but_not_why():
    gunner = {"id": "foe", "vehicle": "b", "seat": "hatch", "hp": 5}
    engine = next(each.id for each in RIG.of_kind("engine"))
    wreck_it = {"do": "critical", "target": "b", "item": engine}
    told = recap_of(run(script(*[wreck_it] * 3, people=[gunner])).steps)
    assert "b can drive no further." in told and engine not in told.lower()


def test_they_are_given_the_whole_of_a_salvo():
    salvo = {"do": "hit", "target": "b", "attacker": "a", "location": "front", "total": 1, "hits": 7}
    (moment,) = Witnessed(run(script(salvo)).steps, prepared=False).moments()
    assert list(moment.dice) == [("damage", "7 (7 hits)")]


def test_a_weapons_specific_damage_is_not_counted_as_a_hit():
    shot = {"do": "hit", "target": "b", "attacker": "a", "location": "front", "total": 1, "hits": 2}
    shot["specific"] = {"kind": "fire", "damage": 1}
    (moment,) = Witnessed(run(script(shot)).steps, prepared=False).moments()
    assert list(moment.dice) == [("damage", "4 (2 hits)")]


def test_the_recap_tells_again_what_happens_again_in_a_later_round():
    holed = hit(1, "front", 1, target="b", attacker="a", ignore_armour=True)
    assert recap_of(run(script(holed, do("next_round"), holed)).steps).count("goes through") == 2
