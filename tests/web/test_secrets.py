"""Two fights that differ only in their secrets send the phones the same bytes."""

from contextlib import closing
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from tests import generated
from tests.views.test_players_view import secret_action, secrets
from tests.web.table import Table
from tracker.campaign.campaign import Campaign
from tracker.controller.answering import RollTheRest
from tracker.controller.playing import PassTime
from tracker.model import actions as a
from tracker.model.combatants import Vehicle
from tracker.model.people import People
from tracker.model.refusal import Refused
from tracker.model.route import Route
from tracker.views.public import characters_of
from tracker.web.messages import Back, Choose, Die, Hello
from tracker.web.server import Connection

PUBLIC = a.Shot | a.Critical | a.Collide | a.Wound | a.Speed | a.Place | a.Control
BYSTANDER = "Bystander"


@pytest.fixture(autouse=True)
def same_first_stamp(monkeypatch):
    monkeypatch.setattr("tracker.web.phones.randbits", lambda _bits: 0)


class Recorder:
    """Stands where the server does, and keeps each frame as the server would encode it."""

    def __init__(self):
        self.frames, self.pages = [], {}

    def send(self, frames):
        for connection, parts in frames:
            self.frames.append((connection.device, json.encode(parts)))
            self.pages[connection] = self.pages.get(connection, {}) | json.decode(self.frames[-1][1])


def with_secrets(rng, begin, design):
    """Besides the hidden ones, an enemy in plain sight whose id, armour and stores are secret."""
    locations = tuple(replace(each, armour=rng.randint(0, 50)) for each in design.locations)
    bystander = Vehicle(
        id=f"v{rng.getrandbits(20)}",
        name=BYSTANDER,
        design=replace(design, locations=locations),
        kits=rng.randint(0, 9),
        position=20,
    )
    late = [Vehicle(id=f"late{n}", design=design, reserve=True, position=n) for n in range(rng.randint(0, 2))]
    begin = secrets(rng, begin)
    # A hidden one's turn takes the GM's time, which the table sees. So the sniper's is in both fights.
    vehicles = (replace(each, reserve=each.id == "lurker") for each in begin.vehicles)
    people = (replace(each, hp=1000, endurance=1000) if each.hidden else each for each in begin.people)
    return replace(begin, vehicles=(*vehicles, bystander, *late), people=tuple(people))


def tap(rng, ask):
    if ask["roll"] and rng.random() < 0.2:
        return Back(ask["stamp"])
    if ask["roll"]:
        return Die(ask["stamp"], rng.choice(["", "3", "6"]))
    number, choice = rng.choice(list(enumerate(ask["turn"]["choices"])))
    targets = [each["name"] for each in choice["targets"] if BYSTANDER not in each["name"]]
    aim = rng.choice([None, None, "engine", "driver"])
    return Choose(ask["stamp"], number, rng.choice(targets or [None]), aim, rng.random() < 0.5)


def frames_of(campaign, seed, secret_seed):
    rng, secret_rng, table = Random(seed), Random(secret_seed), Table(campaign)
    begin = generated.begin(rng, own_game=seed % 4 == 0)
    people = (replace(each, side="players") if each.id[0] == "a" else each for each in begin.people)
    vehicles = replace(begin.vehicles[0], side="players"), begin.vehicles[1]
    begin = replace(begin, vehicles=vehicles, people=tuple(people))
    # Half of the fights are chases. The sniper is off the road, so as to keep that turn.
    chase = a.Place("a", position=50), a.Place("b", position=30), a.Speed("a", 90), a.Follow("b", "a")
    opening = (
        (*chase, a.Place(who="sniper", position=None), a.SetRoute(Route("city", 30))) if seed % 2 else ()
    )
    table.begin(with_secrets(secret_rng, begin, generated.design(rng)), *opening)
    phones, names = table.phones, list(characters_of(table.state))[-2:]
    phones.settings = replace(phones.settings, admitted={name: name for name in names})
    phones.server = recorder = Recorder()
    for device in (*names, "television"):
        phones.receive(Connection(device, None), Hello([("en", "fr")[seed % 2]], device == "television"))
    table.pump()

    def play(action):
        try:
            table.submit(PassTime(action)) if isinstance(action, a.NextTurn) else table.play(action)
        except Refused:
            return
        while table.running.view().pending:
            table.submit(RollTheRest())

    for _ in range(8):
        secret = secret_action(secret_rng)
        play(replace(secret, attacker=None) if isinstance(secret, a.Hit) else secret)  # a shot would be seen
        table.rng.seed(rng.random())
        asked = [(connection, page["ask"]) for connection, page in recorder.pages.items() if page["ask"]]
        if asked and rng.random() < 0.6:
            connection, ask = rng.choice(asked)
            phones.receive(connection, tap(rng, ask))
            continue
        seen = replace(
            table.state,
            vehicles={id: each for id, each in table.state.vehicles.items() if id in ("a", "b")},
            people=People(each for each in table.state.people.values() if each.id[1] == "-"),
        )
        action = generated.action(Random(rng.random()), seen)
        play(replace(action, note=str(secret_seed)) if isinstance(action, PUBLIC) else a.NextTurn())
    return recorder.frames


@pytest.mark.parametrize("first", range(0, 200, 25))
def test_changing_a_secret_changes_no_byte_that_a_phone_receives(tmp_path, first):
    sent = b""
    with closing(Campaign(tmp_path / "campaign.sqlite")) as campaign:
        for seed in range(first, first + 25):
            one, other = (frames_of(campaign, seed, 1000 * world + seed) for world in (1, 2))
            assert one == other, seed
            sent += b"".join(frame for _device, frame in one)
    assert all(part in sent for part in (BYSTANDER.encode(), b'"roll":{', b'"isGrave"', b'"cutaway":"<svg'))
    assert all(part in sent for part in (b'"news":[["', b"Change seat"))
