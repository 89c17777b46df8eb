"""The window. It only wires the screens to the top bar, the menus and the line of notices."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QPoint, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QStackedWidget, QWidget

from tracker.campaign.batches import Batch
from tracker.campaign.records import Record
from tracker.model.refusal import Refused, excerpt
from tracker.paths import default_campaign
from tracker.text.key_names import native_keys
from tracker.text.language import _, labelled
from tracker.ui.app.host import Host
from tracker.ui.app.last_place import Place, remember_place
from tracker.ui.app.menus import add_preferences, file_menu, help_menu
from tracker.ui.app.placement import place
from tracker.ui.app.recovery import unsaved_form
from tracker.ui.app.trouble_bar import TroubleBar
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.screen import Screen
from tracker.ui.widgets import cooldown, pictures, theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, Segments, column, frame, no_mnemonic, row
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu

if TYPE_CHECKING:
    from tracker.ui.shared.phone_service import PhoneService

_NOTICE_MS, _TROUBLE_MS = 8_000, 20_000


def _build(name: str, context: AppContext) -> Screen:
    """Each screen is imported and built on its first visit, which keeps start-up short."""
    if name == "garage":
        from tracker.ui.garage.screen import GarageScreen

        return GarageScreen(context)
    if name == "fleet":
        from tracker.ui.fleet.screen import FleetScreen

        return FleetScreen(context)
    if name == "logs":
        from tracker.ui.logs.screen import LogsScreen

        return LogsScreen(context)
    if name == "rules":
        from tracker.ui.rulesets.screen import RulesScreen

        return RulesScreen(context)
    from tracker.ui.combat.screen import CombatScreen

    return CombatScreen(context)


def _signed(sign: str, word: str) -> str:
    """With large text, the top bar only has room for the sign."""
    return sign if theme.px(100) > 100 else f"{sign} {word}"


class Window(QMainWindow):
    def __init__(self, context: AppContext, host: Host) -> None:
        super().__init__()
        self.context, self._host = context, host
        self.is_abandoned = False  # the GM has chosen to lose a version that cannot be saved
        context.setParent(self)
        pictures.use(context.campaign.pictures)
        self.screens: dict[str, Screen] = {}
        self.players: QWidget | None = None
        self.phone_bar: QWidget | None = None
        self._front = ""
        self._warned = False
        self._place: Place | None = None
        self.trouble = TroubleBar(context, host)
        self.show_title()
        self.setAcceptDrops(True)
        names = {
            "combat": _("Combat"),
            "garage": _("Garage"),
            "fleet": _("Fleet"),
            "logs": _("Logs"),
            "rules": _("Rules"),
        }
        self._lay_out(names)
        self._make_menus(names, host)
        self._notice_timer = QTimer(self, singleShot=True)
        self._notice_timer.timeout.connect(self._show_hints)
        context.changed.connect(self._refresh)
        context.noticed.connect(self._notice)
        context.saved.connect(self._show_saved)
        context.screen_requested.connect(self.go_to)
        if context.phones:
            self.phone_service()
        place(self, context.settings.value("geometry"))

    def show_title(self) -> None:
        path = self.context.campaign.path
        name = _("My campaign") if path == default_campaign() else path.stem
        self.setWindowTitle(f"{name} — Vehicle Combat Tracker")

    def _lay_out(self, names: dict[str, str]) -> None:
        self.tabs = Segments(names, self.go_to, "tab")
        self._bars, self._stack = QStackedWidget(), QStackedWidget()
        self._bars.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.undo_button = Button("", self._undo_last)
        self.redo_button = Button("↷", self._redo_last)
        self.saved = Label(_signed("✓", _("Saved")), "small", "good")
        self.notice = ElidedLabel(rank="small")
        players = Button(_("Players")).with_menu(Menu(self).filled_by(self._offer_players))
        self._foot = row((self.notice, 1))
        self.main_menu = Menu(self)
        self.menu_button = Button("☰", self._open_menu, name=_("Menu") + " (Alt+M)")
        QShortcut(QKeySequence("Alt+M"), self, self._open_menu)
        bar = row(
            self.tabs,
            (self._bars, 1),
            self.undo_button,
            self.redo_button,
            players,
            self.menu_button,
            self.saved,
            spacing=8,
        )
        bar.setContentsMargins(6, 0, 12, 0)
        top = frame(bar, "top")
        top.setFixedHeight(theme.px(46))
        body = column(self.trouble, (self._stack, 1), self._foot, spacing=4)
        body.setContentsMargins(8, 8, 8, 4)
        self.setCentralWidget(frame(column(top, (body, 1), spacing=0), "bare"))

    def _make_menus(self, names: dict[str, str], host: Host) -> None:
        edit, view = Menu(self, _("&Edit")), Menu(self, _("&View"))
        self._undo = edit.command("", self._undo_last, QKeySequence.StandardKey.Undo)
        self._redo = edit.command("", self._redo_last)
        self._redo.setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        self._undo_batch = edit.command("", self._undo_latest_batch)
        edit.aboutToShow.connect(lambda: self.context.report_refusal(self._name_latest_batch))
        edit.command(_("Paste a list or a picture"), self._paste, QKeySequence.StandardKey.Paste)
        for number, ((name, text), azerty) in enumerate(zip(names.items(), "&É\"'(", strict=True), 1):
            view.command(text, partial(self.go_to, name)).setShortcuts(
                [QKeySequence(f"Ctrl+{key}") for key in (number, azerty)]
            )
        view.addSeparator()
        view.command(_("Players’ screen"), self.show_players, "Ctrl+Shift+P")
        view.command(_("Phones…"), self.show_phones)
        view.addSeparator()
        add_preferences(view, host)
        self._own_menus = self.main_menu.addSeparator()
        for menu in (
            file_menu(self, self.context, host, lambda: self.current_screen.can_leave(), self.take_files),
            edit,
            view,
            help_menu(self, self.context),
        ):
            self.main_menu.addMenu(menu)
            self.addAction(menu.menuAction())  # so that its keys work while it is closed

    def _open_menu(self) -> None:
        corner = self.menu_button.mapToGlobal(self.menu_button.rect().bottomRight())
        self.main_menu.popup(corner - QPoint(self.main_menu.sizeHint().width(), 0))

    @property
    def current_screen(self) -> Screen:
        return self.screens[self._front]

    def go_to(self, name: str) -> None:
        if self._front and (name == self._front or not self.current_screen.can_leave()):
            self.tabs.set(self._front)
            return
        if name not in self.screens:
            self.screens[name] = screen = _build(name, self.context)
            self._stack.addWidget(screen)
            self._bars.addWidget(screen.bar)
            screen.undo_changed.connect(self._undo_changed)
            if selection := self.context.selections.pop(name, None):
                screen.select(selection)
        for menu in self.current_screen.menus if self._front else ():
            self.main_menu.removeAction(menu.menuAction())
            self.removeAction(menu.menuAction())
        # A field that loses focus here is saved by its own screen.
        self._stack.setCurrentWidget(self.screens[name])
        self._front = name
        self.tabs.set(name)
        self._bars.setCurrentWidget(self.current_screen.bar)
        for menu in self.current_screen.menus:
            self.main_menu.insertMenu(self._own_menus, menu)
            self.addAction(menu.menuAction())
        self._notice_timer.stop()
        self._refresh()
        self.current_screen.setFocus()

    def _offer_players(self, menu: Menu) -> None:
        menu.command(_("Players’ screen"), self.show_players)
        menu.command(_("Phones…"), self.show_phones)
        menu.command(_("Their characters, in the Fleet"), self._show_characters)

    def _show_characters(self) -> None:
        self.go_to("fleet")
        self.current_screen.show_characters()

    def phone_service(self) -> "PhoneService":
        """Loads the server's libraries, which start-up does without."""
        from tracker.ui.players.phone_bar import PhoneBar
        from tracker.ui.shared.phone_service import PhoneService

        service = self.context.phones or PhoneService(self.context)
        if self.phone_bar is None:
            self.phone_bar = bar = PhoneBar(self.context, service, self.show_phones)
            bar.settled.connect(lambda: self.current_screen.setFocus())
            self._foot.addWidget(bar)
            bar.refresh()
        return service

    def show_phones(self) -> None:
        from tracker.ui.players.phones_form import PhonesForm

        if self.context.report_refusal(self.phone_service):
            service = self.phone_service()
            if not service.link:
                service.start()
            PhonesForm(self, self.context, service).run()

    def show_players(self, geometry: QByteArray | None = None) -> None:
        from tracker.ui.players.screen import PlayersScreen

        self.players = self.players or PlayersScreen(self, self.context)
        if geometry:
            self.players.restoreGeometry(geometry)
        self.players.show()
        self.players.raise_()

    def _refresh(self) -> None:
        if self._front:
            self.current_screen.keep_current()
            self._remember_place()
            self.context.report_refusal(self._show_undo)
            self._show_trouble()
            if not self._notice_timer.isActive():
                self._show_hints()

    def _show_trouble(self) -> None:
        self.trouble.refresh()
        if self.context.campaign.database.is_replaced:
            self._show_saved(False)

    def _undo_changed(self) -> None:
        self._warned = False
        self.context.report_refusal(self._show_undo)
        self._show_trouble()
        if not self._notice_timer.isActive():
            self._show_hints()

    def _batch_to_undo(self) -> Record[Batch] | None:
        """An import that was the last change, or the last to what is in view."""
        return self.context.batch_to_undo or self.current_screen.batch_in_view()

    def _undo_last(self) -> None:
        if batch := self._batch_to_undo():
            self.context.toggle_batch(batch)
        else:
            self.current_screen.undo()

    def _redo_last(self) -> None:
        if fresh := self.context.batch_to_redo:
            self.context.toggle_batch(fresh)
        else:
            self.current_screen.redo()

    def _name_latest_batch(self) -> None:
        """An import can be undone from the menu long after, for as long as its things are as it left them."""
        latest, next_up = self.context.campaign.batches.latest(), self._batch_to_undo()
        self._undo_batch.setVisible(bool(latest and not (next_up and next_up.id == latest.id)))
        self._undo_batch.setText(
            no_mnemonic(excerpt(labelled(_("Take back"), latest.body.text))) if latest else ""
        )

    def _undo_latest_batch(self) -> None:
        if latest := self.context.campaign.batches.latest():
            self.context.toggle_batch(latest)

    def _show_undo(self) -> None:
        undo, redo = self.current_screen.undo_names()
        if batch := self._batch_to_undo():
            undo = batch.body.text
        if fresh := self.context.batch_to_redo:
            redo = fresh.body.text
        text = self._name(self._undo, self.undo_button, _("Undo"), undo)
        self.undo_button.say(_signed("↶", _("Undo")), text)
        self.redo_button.say("↷", self._name(self._redo, self.redo_button, _("Redo"), redo))

    @staticmethod
    def _name(action: QAction, button: Button, verb: str, what: str | None) -> str:
        text = labelled(verb, what) if what else verb
        action.setText(no_mnemonic(excerpt(text)))
        action.setEnabled(what is not None)
        button.setEnabled(what is not None)
        return text

    def _notice(self, text: str, tone: str) -> None:
        self.notice.say(("✓ " if tone == "good" else "⚠ ") + text, tone)
        self._notice_timer.start(_TROUBLE_MS if tone == "bad" else _NOTICE_MS)
        self._show_trouble()

    def _show_hints(self) -> None:
        self._notice_timer.stop()
        self.notice.say(native_keys(self.current_screen.hints), "dim")

    def _show_saved(self, saved: bool) -> None:
        self.saved.say(
            _signed("✓", _("Saved")) if saved else "⚠ " + _("Not saved"), "good" if saved else "bad"
        )
        if saved and self._notice_timer.isActive():
            self._show_hints()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            cooldown.clicks.start()
            self.context.campaign.database.was_replaced()
            self._show_trouble()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def take_files(self, paths: list[Path]) -> None:
        from tracker.ui.app.incoming import take_files

        take_files(self, paths)

    def _paste(self) -> None:
        from tracker.ui.app.incoming import paste

        self.context.report_refusal(partial(paste, self))

    def remember_geometry(self) -> None:
        self.context.settings.setValue("geometry", self.saveGeometry())

    def _remember_place(self) -> None:
        combat, screen = self.context.combat, self.current_screen
        place = Place(self._front, combat.id if combat else None, screen.record_in_view())
        if place != self._place:
            self._place = place
            remember_place(self.context.settings, self.context.campaign.path, place)

    def _secure_own_version(self) -> bool:
        """Keeps a version that only this window has. If that fails, it asks for another place."""
        try:
            if not self.is_abandoned and self.context.campaign.database.was_replaced():
                self._host.keep_own_version()
        except Refused as refusal:
            unsaved_form(self, self.context, self._host, refusal, self._abandon)
            return False
        return True

    def _abandon(self) -> None:
        self.is_abandoned = True
        for form in self.findChildren(Form):
            form.reject()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and not self._warned and not self.current_screen.can_leave():
            self._warned = True
            self._notice(
                _("The dice of this action are not saved yet. Finish them, or quit again to drop them."),
                "bad",
            )
            event.ignore()
            return
        if typing := self.focusWidget():
            typing.clearFocus()  # which saves a field that is being edited
        if self.isVisible() and not self._secure_own_version():
            event.ignore()
            return
        self.remember_geometry()
        self._remember_place()
        self.context.await_backup()
        self.context.save_settings()
        self.context.closing.emit()
        if self.players:
            self.players.close()
