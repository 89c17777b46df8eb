"""Phones that sleep, lose the Wi-Fi or are old."""

import asyncio
import re
import socket
import struct
from contextlib import closing
from random import Random

import pytest

from tests.web.browser import Browser, admitted
from tests.web.phone import fetch
from tests.web.relay import Relay
from tests.web.table import LOOPBACK
from tracker.controller.playing import PassTime, PlayOthers
from tracker.model.actions import Control, NextTurn
from tracker.model.facts import answers_of
from tracker.paths import shipped
from tracker.rules.outcome import fight_outcome
from tracker.web.server import MOST_DEVICES


@pytest.fixture
def link(gm):
    gm.encounter("The convoy")
    gm.window.phone_service().start(LOOPBACK)
    return gm.context.phones.link


def test_a_phone_notices_a_silent_cut_and_comes_back_by_itself(gm, link, chromium):
    with closing(Relay(link)) as relay:
        marie = admitted(gm, Browser(chromium, gm, link, proxy=relay.proxy), "Marie")
        gm.press("P")
        marie.wait_for("Your turn")
        relay.is_cut = True
        marie.wait_for("No connection")
        gm.press("P")
        assert "No move yet from Marie, on a phone." in gm.texts()
        gm.press("P")
        relay.is_cut = False
        marie.until(lambda: "No connection" not in marie.text() and "Your turn" not in marie.text())


def test_a_die_that_is_confirmed_during_a_cut_arrives_once_and_leaves_the_keypad_empty(gm, link, chromium):
    with closing(Relay(link)) as relay:
        marie = admitted(gm, Browser(chromium, gm, link, proxy=relay.proxy), "Marie")
        gm.press("P")
        marie.tap("My own dice")
        marie.wait_for("to hit")
        relay.is_cut = True
        marie.tap("2")
        marie.tap("OK")
        marie.wait_for("No connection")
        relay.is_cut = False
        marie.wait_for("You rolled 2: it hits")
        assert ("for damage" in marie.text(), marie.text("output")) == (True, "")


def test_a_socket_that_hangs_leaves_words_on_the_page_and_is_tried_again(gm, link, chromium):
    with closing(Relay(link)) as relay:
        relay.hangs_sockets = True
        phone = Browser(chromium, gm, link, proxy=relay.proxy)
        phone.wait_for("Connecting to the GM’s computer")
        phone.until(lambda: relay.has_hung)
        relay.hangs_sockets = False
        phone.wait_for("Who are you?")


def test_an_old_television_watches_upright_and_can_leave(gm, link, chromium):
    script = (shipped("resources") / "phone" / "phone.js").read_text("utf-8")
    assert not re.search(r"\?\.[\w(\[]|\?\?|\|\|=|&&=", script)
    lacks = "delete Element.prototype.replaceChildren; delete Array.prototype.at"
    gm.press("P", "P", "G")
    tablet = Browser(chromium, gm, link, size=(768, 1024), script=lacks)
    tablet.tap("Only watch")
    tablet.until(lambda: tablet.has("#screen svg") and tablet.has("#screen article"))
    assert tablet.page.locator("#screen .below").bounding_box()["height"] > 500
    tablet.tap("Play a character")
    tablet.wait_for("Who are you?")
    assert tablet.errors == []


def test_the_server_outlasts_a_reset_connection_on_a_loop_that_windows_keeps_open(table):
    with socket.create_connection(table.phones.server.address) as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert "200 OK" in fetch(table.link)
    assert isinstance(table.phones.server._loop, asyncio.SelectorEventLoop)


def test_watchers_never_lock_a_player_out(table):
    marie = table.player("Marie")
    marie.close()
    table.until(lambda: not table.phones.connected)
    for _ in range(MOST_DEVICES):
        table.phone(watches=True)
    assert (table.phone().status, table.phone(cookie=marie.cookie).page["own"]["name"]) == (503, "Marie")


def test_a_locked_phones_die_waits_for_it(table):
    basile = table.player("Basile")
    basile.close()
    table.until(lambda: not table.phones.connected)
    assert table.person("Basile").ref in table.running._gm.on_phones
    table.play(Control(table.vehicle("Leviathan").id))
    table.phone(cookie=basile.cookie).type_die(7)
    assert answers_of(table.combat.steps[-1].events)[0].reply == (7, "typed")


@pytest.mark.parametrize("seed", range(3))
def test_a_chase_ends_on_four_phones_that_sleep_and_drop_with_no_die_lost_or_rolled_twice(table, seed):
    rng, names = Random(seed), ("Basile", "Marie", "Sam", "Lou")
    phones, typed = {name: table.player(name) for name in names}, []
    table.rng.seed(seed)

    def wake(name):
        phones[name].close()
        phones[name] = table.phone(cookie=phones[name].cookie)
        return phones[name]

    for _ in range(900):
        asked = [(x, view) for x in names if (view := table.running.player_view(table.person(x).ref)).asked]
        if fight_outcome(table.state):
            break
        if rng.random() < 0.2:
            phones[rng.choice(names)].close()  # it sleeps until it is needed
        if not asked:
            is_theirs = table.state[table.state.order.current].side == "players"
            table.submit(
                PassTime(NextTurn()) if is_theirs and not table.state.turn.interrupted else PlayOthers()
            )
            continue
        name, view = rng.choice(asked)
        phone = wake(name)
        if view.roll and view.roll.takes_digits:
            count, faces = re.search(r"(\d*)d(\d+)", view.roll.title).groups()
            typed.append(sum(rng.randint(1, int(faces)) for _ in range(int(count or 1))))
            tap = {"do": "die", "digits": str(typed[-1]), "stamp": phone.ask["stamp"]}
            for _twice in range(rng.randint(1, 2)):
                phone.send(**tap)
            phone.until(lambda phone=phone, tap=tap: phone.ask.get("stamp") != tap["stamp"])
            phone.close()
        elif view.roll:
            phone.answer(do="die", rest=True)
        else:
            ready = [x.name for x in view.turn.choices if x.has_dice and not x.why_not]
            phone.choose(ready[0] if ready else "Do nothing", own_dice=True)
    stored = [x.value for step in table.combat.steps for x in answers_of(step.events) if x.origin == "typed"]
    assert fight_outcome(table.state) and len(typed) > 20 and sorted(stored) == sorted(typed)
    assert {wake(name).page["own"]["status"] for name in names} == {
        table.combat.witnessed.view().outcome + "."
    }
    assert not any(each.ask for each in phones.values())
