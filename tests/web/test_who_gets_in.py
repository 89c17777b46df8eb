import re
import socket
from base64 import urlsafe_b64decode
from urllib.parse import urlsplit

import pytest

from tests.rig import refusal
from tests.web.phone import BINARY, UPGRADE, fetch
from tests.web.table import LOOPBACK
from tracker.model.actions import Describe, Note
from tracker.web import server
from tracker.web.address import Address, read_address


def test_the_secret_has_128_bits_and_without_it_every_refusal_is_the_same(table):
    secret = urlsplit(table.link).path.strip("/")
    assert len(urlsafe_b64decode(secret + "==")) == 16
    paths = ("/", "/phone.js", "/socket", f"/{secret[:-1]}/", f"/{secret}x/", f"/x/{secret}/", "/%FF/")
    replies = {fetch(table.link, path) for path in paths}
    replies.add(fetch(table.link, "/socket", UPGRADE | {"Connection": "Upgrade, close"}))
    replies.add(fetch(table.link, "/", method="POST"))
    (reply,) = replies
    assert reply.startswith("HTTP/1.1 404") and reply.endswith("\r\n\r\n") and "aiohttp" not in reply
    assert fetch(table.link, "/not a path").split("\r\n")[1:3] == reply.split("\r\n")[1:3]
    assert fetch(table.link).startswith("HTTP/1.1 200")


def test_a_new_link_shuts_out_the_old_one_and_its_devices(table):
    marie, old = table.player("Marie"), table.link
    table.phones.renew()
    marie.until(lambda: marie.is_closed)
    assert fetch(old).startswith("HTTP/1.1 404")
    assert table.phone(cookie=marie.cookie).page["own"] is None


def test_a_device_acts_only_for_its_character(table):
    marie, stranger, before = table.player("Marie"), table.phone(), len(table.combat.steps)
    stranger.send(**marie.choice("Autocannon"), stamp=0)
    stranger.send(do="ask", character="Sam")
    table.until(lambda: table.phones.requests)
    stranger.send(**marie.choice("Autocannon"), stamp=1)
    stranger.send(do="ask")
    table.until(lambda: not table.phones.requests)
    assert len(table.combat.steps) == before
    marie.choose("Autocannon")
    assert table.combat.steps[before].action.shooter == table.person("Marie").id


def test_only_the_players_side_can_be_asked_for(table):
    phone = table.phone()
    assert phone.page["join"]["characters"] == ["Basile", "Marie", "Sam", "Lou"]
    for name in ("Gunner", "Lou"):
        phone.send(do="ask", character=name)
    assert list(table.until(lambda: table.phones.requests).values()) == ["Lou"]


def test_a_removed_device_can_no_longer_act(table):
    marie, before = table.player("Marie"), table.state
    tap = marie.choice("Autocannon", stamp=marie.ask["stamp"])
    table.phones.remove(*table.phones.settings.admitted)
    marie.send(**tap)
    marie.send(do="ask", character="Sam")
    marie.until(lambda: marie.page["join"])
    assert (table.state, marie.page["own"], marie.page["story"]) == (before, None, None)


@pytest.mark.parametrize(
    "change",
    [{"choice": 99}, {"choice": -1}, {"target": "Juggernaut"}, {"target": "Escort"}, {"target": None}],
)
def test_it_can_only_name_what_it_was_offered(table, change):
    marie, before = table.player("Marie"), table.state
    marie.answer(**marie.choice("Autocannon") | change)
    assert (table.state, marie.page["notice"]) == (before, "The fight has moved on. Look again.")


def test_no_secret_of_the_convoy_is_in_any_byte(table):
    phones = table.player("Marie"), table.phone(watches=True), table.phone()
    table.play(Note("The bridge is mined"))
    phones[0].choose("Autocannon", "Mule 1")
    sent = fetch(table.link) + "".join(
        each.read() or each.received.decode(errors="replace") for each in phones
    )
    assert "Mule 1" in sent
    ids = [f'"{each.ref.id}"' for each in table.state.combatants]
    assert [each for each in ("Juggernaut", "mined", "Scattergun", *ids) if each in sent] == []


def test_it_listens_on_one_address(table):
    assert table.phones.server.address.host == "127.0.0.1"
    for text in ("0.0.0.0:80", "[::]:80", "example.org:80", "127.0.0.1", "127.0.0.1:70000", ":0"):
        assert "not one address of this computer" in refusal(read_address, text)
    assert read_address("localhost:0") == LOOPBACK


def test_a_taken_port_gets_a_plain_message(table):
    with socket.create_server(LOOPBACK) as taken:
        address = Address(*taken.getsockname())
        said = refusal(table.phones.start, address)
    assert said == f"Port {address.port} is taken by another program. Choose another."


def test_host_and_origin_are_checked(table):
    refused = fetch(table.link, "/")
    assert fetch(table.link, headers={"Host": "rebound.invalid"}) == refused
    assert fetch(table.link, headers={"Origin": "http://other.invalid"}) == refused
    wrong = ({"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Origin": None}, {"Host": "x.invalid"})
    assert [table.phone(headers=each).status for each in wrong] == [404] * 4


def test_the_page_has_a_strict_policy_and_no_file_is_served_by_its_path(table):
    base = urlsplit(table.link).path
    for name in ("", "phone.js", "phone.css"):
        policy = re.search("Content-Security-Policy: (.*)", fetch(table.link, base + name))[1]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "*" not in policy
    paths = ("index.html", "../phone/phone.js", "./phone.js", "%2e%2e/", "../designs/mule.json", "phone.js/")
    assert {fetch(table.link, base + each) for each in paths} == {fetch(table.link, "/")}


def test_a_name_in_a_drawing_is_escaped(table):
    table.play(Describe(table.vehicle("Leviathan").id, name='"><script>x</script>'))
    drawings = table.player("Marie").page["cutaway"] + table.phone(watches=True).page["screen"]
    assert "&lt;script" in drawings and "<script" not in drawings


def test_the_twenty_first_device_is_refused_but_a_reload_is_not(table):
    phones = [table.phone() for _ in range(21)]
    assert [each.status for each in phones] == [101] * 20 + [503]
    assert table.phone(cookie=phones[0].cookie).status == 101
    phones[0].until(lambda: phones[0].is_closed)


def test_a_message_may_have_4_kb_and_no_more(table):
    phone, message = table.phone(), b'{"do": "ask", "character": "Sam"}'
    phone.send_frame(message.ljust(4096))
    table.until(lambda: table.phones.requests)
    phone.send_frame(b'{"do": "ask"}'.ljust(4097))
    phone.until(lambda: phone.is_closed)
    assert list(table.phones.requests.values()) == ["Sam"]


def test_the_twenty_first_message_in_a_second_is_refused(table, monkeypatch):
    monkeypatch.setattr(server, "monotonic", lambda: 0.0)
    phone = table.phone()  # its hello is the first
    for name in ["Lou"] * 18 + ["Sam", "Marie"]:
        phone.send(do="ask", character=name)
    phone.until(lambda: phone.is_closed)
    table.until(lambda: not table.phones.connected)
    assert list(table.phones.requests.values()) == ["Sam"]


def test_a_phone_that_stops_reading_is_dropped_and_holds_up_nobody(table, monkeypatch):
    marie = table.player("Marie")
    monkeypatch.setattr(server, "PATIENCE", 1.0)
    table.phone(watches=True)
    marie.choose("Autocannon")
    marie.until(lambda: len(table.phones.connected) == 1)
    assert not marie.is_closed


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b"[" * 2000,
        b'{"do": "hit", "target": "v3", "damage": 99}',
        b'{"do": "choose", "stamp": 1, "choice": "0"}',
        b'{"do": "choose", "stamp": 1, "choice": 0, "target": "Mule 1", "damage": 99}',
        b'{"do": "die", "stamp": 1, "digits": "y"}',
        b'{"do": "ask", "character": "\\ud800"}',
    ],
    ids=lambda data: repr(data[:40]),
)
def test_a_malformed_message_ends_the_connection_and_changes_nothing(table, data):
    marie, before = table.player("Marie"), table.combat.row
    marie.send_frame(data)
    marie.until(lambda: marie.is_closed)
    table.until(lambda: not table.phones.connected)
    assert table.combat.row is before
    assert table.phone(cookie=marie.cookie).turn


def test_a_binary_message_is_malformed(table):
    phone = table.phone()
    phone.send_frame(b'{"do": "ask", "character": "Sam"}', BINARY)
    phone.until(lambda: phone.is_closed)
    assert table.phones.requests == {}
