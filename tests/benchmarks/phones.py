"""The convoy with phones on, each a socket on the loopback address."""

import json
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial
from statistics import median
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.benchmarks.window import commit_and_repaint, p95, seated, timed, wait
from tests.web.phone import Phone
from tests.web.table import LOOPBACK
from tracker.controller.playing import Play
from tracker.controller.selecting import SelectAttacker
from tracker.model.actions import Join

TAPS = 100


def convoy_of_five_rigs(gm):
    """On the first rig's turn. Each rig has four players."""
    gm.encounter("The convoy")
    rig = gm.vehicle("Leviathan")
    for number in range(2, 6):
        vehicle = replace(rig, id=f"rig{number}", name=f"Rig {number}", leader=rig.id)
        crew = tuple(
            replace(each, id=f"{each.id}-{number}", name=f"{each.name} {number}", vehicle=vehicle.id)
            for each in gm.state.aboard(rig.id)
        )
        gm.screen.client.send(Play([Join((vehicle,), crew)]))
    gm.press("P")


@contextmanager
def connected(gm, count):
    """Each has a character of its own, but for two televisions. The third is in French."""
    service = gm.window.phone_service()
    service.start(LOOPBACK)
    with ExitStack() as stack:
        phones, names = [], iter(service.phones.characters)
        for number in range(count):
            language, watches = "fr" if number == 2 else "en", number in (4, 5)
            phone = Phone(service.link, gm.app.processEvents, language=language, watches=watches)
            phones.append(stack.enter_context(closing(phone)))
            if not watches:
                phone.send(do="ask", character=next(names))
                (device,) = phone.until(lambda: service.phones.requests)
                service.change(partial(service.phones.admit, device))
        yield phones
        service.change(service.phones.turn_off)


def catch_up(phones):
    wait(80)  # as a person would, and below the server's limit on messages
    for phone in phones:
        phone.read()


def tap(folder):
    with seated(folder / "tap.sqlite") as gm, commit_and_repaint(gm, folder) as baseline:
        gm.encounter("The convoy")
        gm.press("P")
        with connected(gm, 6) as phones:
            pairs = []
            for _ in range(TAPS):
                catch_up(phones)
                shot = json.dumps(phones[1].choice("Autocannon", "Hyena", stamp=phones[1].ask["stamp"]))
                waiting = {phone: len(phone.received) for phone in phones}
                started = perf_counter()
                phones[1].send_frame(shot.encode())
                while any(phone.read() or len(phone.received) == size for phone, size in waiting.items()):
                    gm.app.processEvents()
                taken = 1000 * (perf_counter() - started)
                gm.settle()
                pairs.append((taken, timed(gm, baseline)))
                gm.press("Ctrl+Z")
    for name, figure in (("median", median), ("p95", p95)):
        what = f"A tap saved and on six phones, {name} (a commit and a repaint)"
        yield what, *map(figure, zip(*pairs, strict=True)), "ms"


def attack(folder):
    times, afterwards = {0: [], 20: []}, []
    with seated(folder / "crowd.sqlite") as gm:
        convoy_of_five_rigs(gm)
        for count in (0, 20) * 3:
            with connected(gm, count) if count else nullcontext(()) as phones:
                for _ in range(TAPS // 2):
                    gm.screen.client.send(SelectAttacker(gm.person("Marie").ref))
                    catch_up(phones)
                    times[count].append(hit(gm))
                    if phones:
                        afterwards.append(timed(gm, gm.context.phones.phones.publish))
                    catch_up(phones)
                    gm.press("Ctrl+Z")
    yield "The GM's attack with 20 phones, p95 (with none)", p95(times[20]), p95(times[0]), "ms"
    yield (
        "Then, once it is painted, their pages, median (the same)",
        median(afterwards),
        median(times[0]),
        "ms",
    )


def hit(gm):
    handle, length = gm.window.windowHandle(), len(gm.combat.steps)
    taken = timed(gm, lambda: QTest.keyClick(handle, Qt.Key.Key_Return))
    assert len(gm.combat.steps) == length + 1
    return taken
