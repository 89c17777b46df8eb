"""The devices at the table: who each one is, what it is shown, and its taps as commands.

All of it runs on the thread that owns the controller.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from secrets import randbits, token_urlsafe
from typing import Any, Protocol

from msgspec.structs import replace

from tracker.campaign.backups import Unsaved
from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.combat import Outdated
from tracker.campaign.phone_settings import PhoneSettings
from tracker.controller.controller import Actor, Controller
from tracker.controller.player import CORRECTING, STALE
from tracker.controller.player_commands import DropRoll, GiveOwnDie, PlayerCommand, TakeChoice
from tracker.controller.player_view import PlayerView
from tracker.controller.session import Changes
from tracker.model.combatants import Ref
from tracker.model.refusal import Refused
from tracker.text.language import LANGUAGES, _, dotted, speaking
from tracker.views.public import characters_of
from tracker.web.address import Address, listen
from tracker.web.messages import Ask, Back, Choose, Die, Hello, Leave, Message
from tracker.web.pages import Pages, join_part
from tracker.web.server import MOST_DEVICES, Connection, Server

_PARTS = (
    "words",
    "join",
    "screen",
    "own",
    "vehicle",
    "cutaway",
    "road",
    "story",
    "news",
    "ask",
    "undo",
    "notice",
    "taken",
)


class PhoneHost(Protocol):
    """What the phones ask of the program around them."""

    def controller(self) -> Controller | None: ...
    def call_soon(self, run: Callable[[], object]) -> None:
        """Runs it on the controller's thread. Any thread may call this."""

    def announce(self, changes: Changes | Refused) -> None:
        """A phone has changed the fight, or a write has failed."""

    def publish_soon(self) -> None: ...


@dataclass
class _Page:
    language: str = "en"
    watches: bool = False
    shown: dict[str, object] = field(default_factory=dict)


@dataclass
class _Asking:
    """What a device is asked. It outlasts a connection, so that a tap can be sent again on the next."""

    stamp: int  # it counts up, so it tells nothing of the log
    asked: object = None
    notice: str = ""
    taken: int | None = None  # the stamp of the last tap that arrived in time

    def follow(self, view: PlayerView) -> None:
        if view.asked != self.asked:
            self.stamp, self.asked, self.notice = self.stamp + 1, view.asked, ""


class Phones:
    def __init__(self, campaign: Campaign, host: PhoneHost) -> None:
        self._campaign, self._host = campaign, host
        self.settings = campaign.phones.only(PhoneSettings())
        self.server: Server | None = None
        self.requests: dict[str, str] = {}  # the character that each device asks for
        self.characters: dict[str, Ref] = {}  # of the combat in play, by name
        self._combat: int | None = None  # that they are of
        self._pages: dict[Connection, _Page] = {}
        self._asking: dict[str, _Asking] = {}  # by admitted device
        self._came: set[str] = set()  # the devices that play tonight, asleep or not
        self._turned_away: dict[str, tuple[str, str]] = {}  # by device: why, and from which character
        self._languages: dict[str, Pages] = {}

    @property
    def connected(self) -> set[str]:
        return {each.device for each in self._pages}

    def start(self, address: Address) -> None:
        self.stop()
        listener, controller = listen(address, self.settings.port), self._host.controller()
        is_resumed = self.settings.is_on and controller and controller.combat.id == self.settings.combat
        self._came = set(self.settings.admitted if is_resumed else ())
        try:
            secret = self.settings.secret or token_urlsafe(16)
            self._save(secret=secret, host=address.host, port=listener.getsockname()[1], is_on=True)
        except Refused:
            listener.close()
            raise

        def receive_if_current(connection: Connection, message: Message | None) -> None:
            if self.server is server:
                self.receive(connection, message)

        def receive(connection: Connection, message: Message | None) -> None:
            self._host.call_soon(partial(receive_if_current, connection, message))

        self.server = server = Server(listener, secret, receive)
        self.publish()

    def stop(self) -> None:
        if self.server:
            server, self.server = self.server, None
            server.stop()
            self._pages.clear()
            self.requests.clear()
            self._came.clear()
            self.publish()

    def turn_off(self) -> None:
        self.stop()
        self._save(is_on=False)

    def renew(self) -> None:
        """Makes a new link. The old one stops working, and every device must be admitted again."""
        self._save(secret="", admitted={})
        if self.server:
            self.start(self.server.address)

    def admit(self, device: str) -> None:
        """It takes the place of any other device that played that character."""
        if name := self.requests.get(device):
            others = [
                (key, each) for key, each in self.settings.admitted.items() if each != name and key != device
            ]
            ousted = (key for key, each in self.settings.admitted.items() if each == name and key != device)
            self._turned_away |= dict.fromkeys(ousted, ("replaced", name))
            self._save(admitted=dict([*others, (device, name)][-MOST_DEVICES:]))
            del self.requests[device]

    def remove(self, device: str) -> None:
        """Refuses a device's request or, if it has none, takes its character away."""
        asked = self.requests.pop(device, None)
        self._turned_away[device] = (
            ("refused", asked) if asked else ("removed", self.settings.admitted.get(device, ""))
        )
        if not asked:
            self._save(admitted={key: each for key, each in self.settings.admitted.items() if key != device})

    def _save(self, **fields: Any) -> None:
        settings = replace(self.settings, **fields)
        self._campaign.phones.save_only(settings)
        self.settings = settings

    def _character(self, device: str) -> Ref | None:
        return self.characters.get(self.settings.admitted.get(device, ""))

    def receive(self, connection: Connection, message: Message | None) -> None:
        page = self._pages.get(connection)
        if message is None:
            self._pages.pop(connection, None)
        elif isinstance(message, Hello):
            spoken = (each[:2].lower() for each in message.languages)
            page = self._pages.setdefault(connection, _Page())
            page.language, page.watches = (
                next((each for each in spoken if each in LANGUAGES), "en"),
                message.watches,
            )
            self._came -= {connection.device} if page.watches else set()
        elif page and isinstance(message, Leave) and connection.device in self.settings.admitted:
            with suppress(Unsaved):
                self.remove(connection.device)
            self._turned_away.pop(connection.device, None)
        elif page and isinstance(message, Ask):
            self._turned_away.pop(connection.device, None)
            self.requests.pop(connection.device, None)
            if message.character in self.characters:
                latest = [*self.requests.items(), (connection.device, message.character)]
                self.requests = dict(latest[-MOST_DEVICES:])
        elif page and isinstance(message, Choose | Die | Back):
            self._tap(connection.device, page, message)
            return
        self._host.publish_soon()

    def _tap(self, device: str, page: _Page, message: Choose | Die | Back) -> None:
        controller = self._seat()
        character = self._character(device)
        outcome: Changes | Refused | None = None
        if controller is None or character is None:
            return
        with speaking(page.language):
            asking = self._asking_of(device, controller.player_view(character))
        if message.stamp == asking.stamp:
            asking.taken, asking.stamp, asking.notice = asking.stamp, asking.stamp + 1, ""
            try:
                outcome = controller.submit(_command(message), Actor(character))
            except Refused as refusal:
                outcome = refusal if isinstance(refusal, Unsaved | Outdated) else None
                with speaking(page.language):
                    asking.notice = _refusal_text(refusal, message)
        self.publish()
        if outcome:
            self._host.announce(outcome)

    def _asking_of(self, device: str, view: PlayerView) -> _Asking:
        if device not in self._asking:  # no stamp from before a restart may come up again
            self._asking[device] = _Asking(randbits(48))
        self._asking[device].follow(view)
        return self._asking[device]

    def _seat(self) -> Controller | None:
        """Finds each device's character in the combat in play."""
        controller = self._host.controller()
        before, self.characters = (
            self.characters,
            characters_of(controller.combat.state) if controller else {},
        )
        if controller and controller.combat.id == self._combat and before != self.characters:
            self._follow_names(before)
        self._combat = controller.combat.id if controller else None
        playing = {connection.device for connection, page in self._pages.items() if not page.watches}
        self._came = (self._came | playing) & self.settings.admitted.keys()
        if self.server:
            self.server.admitted = frozenset(self.settings.admitted)
        if controller:
            controller.seat_phones(filter(None, map(self._character, self._came)))
            if self.server and self.settings.combat != controller.combat.id:
                with suppress(Unsaved):  # they then only stay off after a restart
                    self._save(combat=controller.combat.id)
        return controller

    def _follow_names(self, before: dict[str, Ref]) -> None:
        """Keeps each device with its character, if that one now has another name."""
        names = {ref: name for name, ref in self.characters.items()}
        renamed = {name: names[ref] for name, ref in before.items() if ref in names}
        self.requests = {device: renamed.get(name, name) for device, name in self.requests.items()}
        admitted = {device: renamed.get(name, name) for device, name in self.settings.admitted.items()}
        if admitted != self.settings.admitted:
            self.settings = replace(self.settings, admitted=admitted)
            with suppress(Unsaved):
                self._save()

    def publish(self) -> None:
        """Sends each page the parts of it that have changed. A secret changes none, and so sends nothing."""
        controller, frames = self._seat(), []
        for language in {page.language for page in self._pages.values()}:
            with speaking(language):
                if language not in self._languages:
                    self._languages[language] = Pages(self._campaign.pictures.get)
                pages = self._languages[language]
                pages.follow(controller.combat.witnessed if controller else None)
                for connection, page in self._pages.items():
                    if page.language == language:
                        parts = dict.fromkeys(_PARTS) | self._parts(
                            connection.device, page, pages, controller
                        )
                        news = {
                            name: part for name, part in parts.items() if page.shown.get(name, ...) != part
                        }
                        page.shown = parts
                        frames += [(connection, news)] if news else []
        if frames and self.server:
            self.server.send(frames)

    def _parts(
        self, device: str, page: _Page, pages: Pages, controller: Controller | None
    ) -> dict[str, object]:
        character, parts = self._character(device), dict[str, object](words=pages.words)
        if page.watches:
            return parts | pages.screen()
        if character is None or controller is None or not controller.combat.witnessed.is_open:
            admitted, away = self.settings.admitted, self._turned_away.get(device)
            others = {
                name: dotted(pages.role(ref), _("taken") if name in admitted.values() else "")
                for name, ref in self.characters.items()
                if not character
            }
            join = join_part(others, self.requests.get(device), admitted.get(device), away, bool(character))
            return parts | {"join": join}
        asking = self._asking_of(device, view := controller.player_view(character))
        if asking.notice == _(CORRECTING) and not controller.is_correcting:
            asking.notice = ""
        ask = {"stamp": asking.stamp, "turn": view.turn, "roll": view.roll} if view.asked else None
        undo = {"stamp": asking.stamp} if view.can_take_back else None
        parts |= {"ask": ask, "undo": undo, "notice": asking.notice, "taken": asking.taken}
        return parts | pages.player(character)


def _command(message: Choose | Die | Back) -> PlayerCommand:
    if isinstance(message, Choose):
        return TakeChoice(message.choice, message.target, message.aim, message.own_dice, message.text)
    return GiveOwnDie(message.digits, message.rest) if isinstance(message, Die) else DropRoll()


def _refusal_text(refusal: Refused, message: Message) -> str:
    """A rule's own refusal could name a secret, so only the words about their own die are passed on."""
    first = refusal.problems[0]
    if isinstance(refusal, Unsaved):
        return _("The GM’s computer could not save that. Try again.")
    is_about_their_die = isinstance(message, Die) and first.place == ("dice",)
    return first.cause(_) if is_about_their_die or first.text == CORRECTING else _(STALE)
