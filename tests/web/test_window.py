"""The GM's side of the phones: the panel, the bar at the foot, and never being disturbed."""

import socket
from contextlib import ExitStack, closing

import pytest

from tests.ui.test_scenes import hold_fire_until_they_come
from tests.web.phone import Phone, until
from tests.web.table import LOOPBACK
from tracker.controller.shooting import UseRealDice
from tracker.model.actions import Attack
from tracker.model.facts import answers_of
from tracker.story.narrator import Narrator
from tracker.ui.shared.networks import Network, is_virtual, usual_host


class Evening:
    def __init__(self, gm, stack):
        self.gm, self._stack = gm, stack

    def phone(self, **settings):
        phone = Phone(self.gm.context.phones.link, self.gm.app.processEvents, **settings)
        return self._stack.enter_context(closing(phone))

    def player(self, name):
        phone = self.phone()
        phone.send(do="ask", character=name)
        self.wait_for(f"A phone asks to play {name}")
        self.gm.click("Admit")
        phone.until(lambda: phone.page["own"])
        return phone

    def wait_for(self, text):
        until(self.gm.app.processEvents, lambda: text in self.gm.texts())
        self.gm.settle()


@pytest.fixture
def evening(gm):
    """The convoy on the rig's first turn, with phones on."""
    gm.encounter("The convoy")
    gm.press("P")
    gm.window.phone_service().start(LOOPBACK)
    with ExitStack() as stack:
        yield Evening(gm, stack)


def open_panel(gm):
    gm.click("Players")
    gm.pick("Phones")


def test_phones_are_off_until_asked_for_and_no_network_gets_a_plain_message(gm):
    gm.encounter("The convoy")
    assert gm.context.phones is None and "phone" not in gm.texts()
    open_panel(gm)
    assert "This computer is on no network" in gm.texts()
    gm.choose("Network", "127.0.0.1")
    assert gm.context.phones.link in gm.texts() and "firewall" in gm.texts()
    assert "no network" not in gm.texts()


def test_the_gm_admits_in_one_click_and_can_remove(evening, gm):
    gm.inputs = 0
    marie = evening.player("Marie")
    assert (gm.inputs, marie.turn["title"]) == (1, "Your turn")
    open_panel(gm)
    gm.click("Remove: Marie")
    assert marie.until(lambda: marie.page["join"])["title"] == "Who are you?"
    gm.click("Turn phones off")
    marie.until(lambda: marie.is_closed)
    assert "phone" not in gm.texts()


def test_a_lost_network_gets_a_plain_message_until_it_is_back(evening, gm, loopback_only):
    networks = dict(loopback_only)
    loopback_only.clear()
    gm.context.phones.check_network()
    assert "This computer has left the network" in gm.texts()
    loopback_only.update(networks)
    gm.context.phones.check_network()
    assert "network" not in gm.texts()


def test_a_port_that_was_taken_meanwhile_changes_the_link_and_says_so(evening, gm):
    address = gm.context.phones.phones.server.address
    gm.quit()
    with socket.create_server(address):
        gm.start()
        until(gm.app.processEvents, lambda: gm.context.phones)
    assert f"Port {address.port} is taken, so the link has changed." in gm.notice


def test_a_number_being_typed_keeps_its_shooter_its_target_and_the_keyboard(evening, gm):
    crew = [evening.player(name) for name in ("Basile", "Marie", "Sam", "Lou")]
    gm.click("Marie")
    gm.click_card("Hyena")
    gm.type("1")
    box = gm.app.focusWidget()
    for phone in crew:
        phone.choose("Do nothing")
    assert gm.state.order.current == gm.vehicle("Escort").ref
    gm.settle()
    assert (gm.app.focusWidget(), box.text()) == (box, "1")
    assert (gm.view.attacker.label, gm.view.target.label) == ("Marie", "Hyena")


def test_a_damage_total_that_is_being_typed_outlasts_a_phones_move(evening, gm):
    basile = evening.player("Basile")
    gm.click("Marie")
    gm.dice(2)
    gm.type("17")
    basile.choose("Swerve")
    gm.settle()
    gm.press("Return")
    assert gm.combat.steps[-1].action.total == 17


def test_the_gm_gives_or_drops_a_die_that_a_phone_is_slow_to_give(evening, gm):
    marie = evening.player("Marie")
    marie.choose("Autocannon", "Hyena", own_dice=True)
    evening.wait_for("Marie · Roll to hit")
    gm.click("Drop their action")
    marie.until(lambda: marie.turn)
    marie.choose("Autocannon", "Hyena", own_dice=True)
    evening.wait_for("Marie · Roll to hit")
    gm.fill("Their die", 12)
    gm.press("Return")
    assert marie.until(lambda: marie.roll["so_far"]) == [[True, "You rolled 12: it hits."]]
    gm.click("Roll it for them")
    step = gm.combat.steps[-1]
    assert isinstance(step.action, Attack) and answers_of(step.events)[0].value == 12


def test_the_others_play_on_by_themselves_after_a_phones_test(evening, gm):
    basile = evening.player("Basile")
    while not gm.view.pending:
        gm.press("P", "G")
    stopped = gm.state.round
    while gm.view.pending:
        basile.until(lambda: basile.roll)
        basile.answer(do="die")
    assert (gm.state.round, gm.state.order.current) == (stopped + 1, gm.vehicle("Leviathan").ref)


def test_held_fire_is_offered_to_the_phone_when_they_come(gm):
    gm.encounter("The roadblock")
    gm.press("G")
    gm.window.phone_service().start(LOOPBACK)
    with ExitStack() as stack:
        holder = gm.view.attacker.label
        phone = Evening(gm, stack).player(holder)
        hold_fire_until_they_come(gm)
        phone.until(lambda: phone.turn and phone.turn["title"] == "Here they come")
        phone.choose(phone.turn["choices"][0]["name"])
    shot = gm.combat.steps[-1].action
    assert (shot.shooter, shot.ref, abs(shot.distance)) == (gm.person(holder).id, gm.vehicle("Mule").ref, 10)


def restarted(gm):
    gm.restart()
    until(gm.app.processEvents, lambda: "stay off" in gm.notice or gm.context.phones)
    return bool(gm.context.phones and gm.context.phones.link)


def test_phones_come_back_by_themselves_for_their_fight_on_their_address(evening, gm):
    assert restarted(gm)


def test_phones_stay_off_on_another_network_and_say_so(evening, gm, loopback_only):
    loopback_only.clear()
    loopback_only["127.0.0.2"] = Network("Café")
    assert not restarted(gm) and "not the network that they were on" in gm.notice


def test_phones_stay_off_for_a_fight_that_never_used_them(evening, gm):
    gm.context.phones.stop()
    gm.pick("Combat", "Other combats", "Sample: a whole chase")
    assert not restarted(gm) and "The phones stay off" in gm.notice


def test_a_virtual_adapter_is_never_picked_nor_kept_in_place_of_the_wifi():
    docker, wifi = {"172.17.0.1": Network("docker0", is_real=False)}, {"192.168.1.9": Network("wlan0")}
    assert usual_host(docker, "192.168.1.9") is None
    assert usual_host(docker | wifi, "172.17.0.1") == "192.168.1.9"
    names = [
        "vEthernet (WSL)",
        "VMware Network Adapter VMnet8",
        "docker0",
        "utun3",
        "Wi-Fi",
        "Ethernet",
        "enp3s0",
    ]
    assert [is_virtual(name, "") for name in names] == [True] * 4 + [False] * 3
    assert is_virtual("Ethernet 2", "0a:00:27:00:00:05")


def test_a_number_typed_at_the_laptop_is_the_foes_die_that_a_phone_waits_for(evening, gm):
    basile = evening.player("Basile")
    gm.screen.client.send(UseRealDice(True))
    basile.choose("Shake off", None, own_dice=True)
    basile.until(lambda: basile.roll)
    basile.answer(do="die", digits="9")
    evening.wait_for("Your die")
    assert gm.screen.feed.story.title.text().startswith("Basile tries to shake off")
    while gm.screen.client.phone_die:
        gm.type("99\r")
    step = gm.combat.steps[-1]
    assert (step.action.id, [each.value for each in answers_of(step.events)][:2]) == ("shake_off", [9, 99])
    assert gm.screen.attack.isEnabled()


def test_a_press_of_next_turn_after_a_phone_has_passed_it_skips_nobody(evening, gm):
    for name in ("Basile", "Marie", "Sam", "Lou"):
        evening.player(name).choose("Do nothing", None)
    until(gm.app.processEvents, lambda: gm.state.order.current != gm.vehicle("Leviathan").ref)
    turn = gm.state.order.current
    gm.press("P")
    assert gm.state.order.current == turn
    gm.press("P")
    assert gm.state.order.current != turn


def test_with_real_dice_the_gm_gives_the_rest_of_a_phones_shot(evening, gm):
    marie = evening.player("Marie")
    gm.screen.client.send(UseRealDice(True))
    marie.choose("Autocannon", "Hyena", own_dice=True)
    for die in (1, 1, 18):
        marie.until(lambda: marie.roll)
        marie.type_die(die)
    evening.wait_for("Your die")
    assert Narrator(gm.screen.client.phone_die).opening() == "Marie (Leviathan) fires at Hyena."
    assert ("It hits" in "".join(gm.trail()), "miss" in gm.texts()) == (True, False)
    gm.type("2\r")
    marie.until(lambda: not marie.page["undo"])
    while gm.screen.client.phone_die:
        gm.type("r")
    given = [(each.purpose, each.value, each.origin) for each in answers_of(gm.combat.steps[-1].events)]
    assert given[3] == ("open_die", 2, "typed") and given[4][2] == "rolled"


def test_the_gms_next_turn_lets_go_of_a_number_that_held_the_shooter(evening, gm):
    marie = evening.player("Marie")
    gm.type("12")
    marie.choose("Do nothing", None)
    until(gm.app.processEvents, lambda: gm.person("Marie").ref in gm.state.turn.deeds)
    gm.click(gm.screen.top.turn_button)
    assert gm.state.place_of(gm.view.attacker) == gm.state.order.current != gm.vehicle("Leviathan").ref
