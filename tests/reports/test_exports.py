import csv
import io
import json
from html.parser import HTMLParser

import pytest
from hypothesis import given
from msgspec.structs import replace

from tests import generated
from tests.rig import HOSTILE, SILICIUM, do, hit, refusal, rig_document, run, script
from tracker.campaign.combats.lineup import Lineup
from tracker.files.samples import sample_designs
from tracker.model.actions import Amend, Begin, Hit
from tracker.model.answers import wait
from tracker.model.state import State
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import FORMATS, WRITERS, export
from tracker.reports.log_filter import LogFilter, kinds_of
from tracker.reports.players_report import players_log
from tracker.reports.recap import recap
from tracker.reports.tally import Tally
from tracker.rules.perform import perform
from tracker.text.language import set_language

CHAIN = hit(12, "front", 81, 4, 51, 6, 5, 51, 1, 9, attacker="b")


def written(format, *actions, name="a"):
    design = rig_document()
    for part in (*design["locations"], *design["equipment"]):
        part["name"] = name
    document = script(*actions or (CHAIN, do("note", text=name)), design=design)
    for entrant in (*document["vehicles"], *document["people"]):
        entrant["name"] = name
    return "".join(WRITERS[format](CombatLog(name, run(document).steps)))


@given(generated.randoms)
def test_a_script_replays_to_the_same_state(rng):
    steps = generated.combat(rng)
    assert (
        run(json.loads("".join(WRITERS["script"](CombatLog("x", steps))))).steps[-1].state == steps[-1].state
    )


def test_a_script_that_todays_rules_would_not_replay_says_so(tmp_path):
    opening, step = run(script(hit(3, "front"))).steps
    older = replace(step, action=replace(step.action, damage=4))
    assert "would not replay it" in refusal(
        export, CombatLog("x", [opening, older]), "script", tmp_path / "out.json"
    )
    assert list(tmp_path.iterdir()) == []


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _value in attributes}

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("name", [*HOSTILE, '"><script>x</script>'])
def test_a_name_stays_text_in_the_page_which_stands_alone(name):
    page, plain = Page(written("html", name=name)), Page(written("html"))
    assert (page.tags, page.attributes) == (plain.tags, plain.attributes)
    assert name in page.texts
    assert "svg" in page.tags
    assert not {"src", "href"} & page.attributes


@pytest.mark.parametrize(
    ("name", "escaped"),
    [("<b>x</b>", r"\<b>x\</b>"), ("a|b", r"a\|b"), ("*x*\n# y", r"\*x\* # y"), ("[a](b)", r"\[a](b)")],
)
def test_a_name_stays_text_in_markdown(name, escaped):
    text = written("md", name=name)
    assert f"# {escaped}\n" in text
    assert text.count(name) == text.count(f"\\{name}")


def test_markdown_escapes_only_what_it_must():
    assert "# R&D no. 2 (snake_case) 3 > 2!\n" in written("md", name="R&D no. 2 (snake_case) 3 > 2!")


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_the_gms_copy_is_dated_says_it_holds_secrets_and_tells_a_note_once(format):
    steps = run(script(do("note", text="The bridge is mined"), CHAIN)).steps
    log = CombatLog("Ambush", steps, date="2031-05-04")
    own, theirs = ("".join(WRITERS[format](each)) for each in (log, log._replace(for_players=True)))
    assert [
        own.count(each) for each in ("The bridge is mined", "holds secrets", "2031-05-04", "Round 1")
    ] == [1] * 4
    assert [each in theirs for each in ("bridge", "Ambush", "secrets", "2031-05-04")] == [
        False,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_the_spreadsheet_has_a_row_for_each_event_and_no_formula(language, separator):
    set_language(language)
    text = written("csv", CHAIN, name="=1+1")
    headings, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator)
    assert text.startswith("\ufeff")
    assert len(rows) == sum(len(step.events) for step in run(script(CHAIN)).steps)
    assert {len(row) for row in rows} == {len(headings)}
    assert {row[4] for row in rows} == {"", "'=1+1"}
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_the_text_shows_each_die_and_its_arithmetic():
    text = "".join(WRITERS["text"](CombatLog("x", run(script(CHAIN)).steps)))
    assert "1. b → a, front — The belt goes up and takes the rear with it." in text
    assert "\n      Explosion of belt on rear: 3 × 6 = 18\n" in text
    assert "[1 on d20, typed] engine: light damage, top speed 180 → 162" in text


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "state"])
def test_a_failed_export_leaves_the_old_file_and_no_part(qapp, tmp_path, format):
    def disk_full():
        raise OSError(28, "No space left on device")

    (path := tmp_path / "log").write_text("old")
    assert (
        refusal(export, CombatLog("x", run(script(CHAIN)).steps, disk_full), format, path)
        == f"{path}: The disk is full."
    )
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_the_summary_counts_points_really_lost_and_no_ruling():
    tally = Tally(run(script(CHAIN, do("tear_off", target="a", location="core"))).steps)
    assert tally.table()[1:] == [("a", "0", "36", "4"), ("b", "36", "0", "0")]
    assert tally.longest_chain() == "Longest chain: 4 criticals and 2 explosions (b → a, front, round 1)"


def test_filters_tell_kinds_vehicles_and_rounds_apart():
    rolled = {"do": "hit", "target": "b", "damage": 0, "open_die": False}
    steps = run(
        script(CHAIN, do("next_round"), rolled, do("wound", who="pc", damage=3), do("wreck", target="b"))
    ).steps
    assert kinds_of(steps[1]) == {"attack", "critical", "explosion", "person", "typed"}
    for log_filter, kept in (
        (LogFilter(kind="rolled"), [3]),
        (LogFilter(kind="ruled"), [5]),
        (LogFilter(2, "a"), [4]),
        (LogFilter(1, "b"), [0, 1]),
    ):
        assert [number for number, step in enumerate(steps) if log_filter.passes(step)] == kept


def test_a_gunner_who_gets_a_name_keeps_the_hits_made_before():
    lineup = Lineup(side="players")
    lineup.add_design(van := sample_designs()["packhorse"])
    lineup.side = "enemies"
    lineup.add_design(van)
    own, foe = (each.id for each in lineup.vehicles)
    gunner = next(x.id for x in lineup.people if x.vehicle == own and van.item[x.seat].role == "gunner")
    shot = Hit(target=foe, attacker=own, shooter=gunner, total=2, location="front")
    steps = [perform(State(), Begin(tuple(lineup.vehicles), tuple(lineup.people), ruleset=SILICIUM), wait)]
    for action in (shot, Amend(gunner, name="Inez"), shot):
        steps.append(perform(steps[-1].state, action, wait))
    assert [(each.name, each.dealt) for each in Tally(steps).characters()] == [("Inez", 4)]
    assert "Inez: 2 hits" in recap(players_log(CombatLog("", steps)))


def test_a_pistol_fired_from_a_vehicle_counts_for_it_and_for_its_shooter():
    lineup = Lineup()
    lineup.add_design(sample_designs()["packhorse"], 2)
    (own, foe), rider = (each.id for each in lineup.vehicles), lineup.people[0].id
    first = perform(State(), Begin(tuple(lineup.vehicles), tuple(lineup.people), ruleset=SILICIUM), wait)
    shot = perform(first.state, Hit(target=foe, shooter=rider, total=2, location="front"), wait)
    tally = Tally([first, shot])
    assert (tally.scores[own].dealt, tally.people[rider].dealt) == (2, 2)
