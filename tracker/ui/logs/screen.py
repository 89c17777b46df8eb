"""The Logs place: every combat, its actions, its replay and its summary."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QStackedWidget, QTabWidget

from tracker.campaign.campaign import CombatRow
from tracker.campaign.combats.combat import Fight
from tracker.model.refusal import Refused
from tracker.reports.combat_log import Combat
from tracker.reports.export import FORMATS
from tracker.reports.log_filter import words_of
from tracker.reports.recap import recap
from tracker.text.dates import day, standing
from tracker.text.language import _, folded, matches, ngettext
from tracker.ui.combat.lifecycle import rename_form, reopen
from tracker.ui.logs.correction import CorrectionForm
from tracker.ui.logs.exporting import export_combat
from tracker.ui.logs.reader import Reader
from tracker.ui.logs.replay import Replay
from tracker.ui.logs.sliced_task import Chore
from tracker.ui.logs.summary import Summary
from tracker.ui.shared.context import Desk
from tracker.ui.shared.screen import Place
from tracker.ui.shared.undo_names import undo_names
from tracker.ui.widgets.basics import Button, column, empty_state, frame, row
from tracker.ui.widgets.bin import bin_button, binned_notice, binning_verb
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.fields import search_field
from tracker.ui.widgets.menus import Menu, pop_up
from tracker.ui.widgets.story_card import StoryCard


class LogsPlace(Place):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.hints = _(
            "↑ ↓ step through the actions · drag the slider to scrub · click a die to correct the past"
        )
        self.fight: Fight | None = None
        self._head = 0  # of the combat as it is shown
        self._handed = ""  # the search of every combat, as it was passed on to the reader
        self._rows: list[CombatRow] = []
        self._words: dict[int, list[str]] = {}  # of each combat that was searched, by its head
        self._matches: dict[int, int] = {}
        self._chore = Chore(self, self._list)
        self.search = search_field(_("Search every combat"), self._search)
        self.bin_button = bin_button(self.refresh)
        self.combats: CardList[CombatRow] = CardList(_("Combats"), self._card, height=50)
        self.reader, self.replay, self.summary = Reader(), Replay(), Summary()
        self.story = StoryCard(_("Click any die to correct it, or to overrule it."))
        self.tabs = QTabWidget()
        self._lay_out()
        self.combats.picked.connect(self.guarded(self._open))
        self.combats.follow_arrows(self.search)
        self.combats.on_menu(lambda at: pop_up(self, at, self._commands))
        self.reader.moved.connect(self._show_position)
        self.replay.scrubbed.connect(self.reader.go_to)
        self.replay.stepped.connect(self.reader.actions_list.step)
        self.tabs.currentChanged.connect(lambda _index: self._show_position())
        self.story.trail.die_clicked.connect(lambda die: desk.guarded(partial(self.correct, die)))
        menu = self.menu(_("&Log"))
        self._commands(menu, keys=True)
        menu.addSeparator()
        menu.command(_("Search this combat"), self.reader.search.setFocus, QKeySequence.StandardKey.Find)
        menu.command(_("Search every combat"), self.search.setFocus, "Ctrl+Shift+F")
        menu.command(_("Previous action"), partial(self.reader.actions_list.step, -1), "Alt+Left")
        menu.command(_("Next action"), partial(self.reader.actions_list.step, 1), "Alt+Right")

    def _lay_out(self) -> None:
        self.tabs.tabBar().setAccessibleName(_("Replay"))
        for view, text in ((self.replay, _("Replay")), (self.summary, _("Summary"))):
            view.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(view, text)
        self.recap_button = Button(_("Copy recap"), self.guarded(self.copy_recap))
        export = Button(_("Export")).with_menu(Menu(self).filled_by(self._formats))
        more = Button(_("More")).with_menu(Menu(self).filled_by(self._commands))
        self.bar.setLayout(row(1, self.recap_button, export, more, 1))
        middle = frame(column((self.reader, 6), (self.story, 5), margin=8), width=420)
        self._pages = QStackedWidget()
        self._pages.addWidget(
            empty_state(
                _("No combat to show"), _("Every combat is saved here as it is played. Start one in Combat.")
            )
        )
        self._pages.addWidget(frame(row(middle, (frame(column(self.tabs, margin=8)), 1), spacing=8), "bare"))
        left = frame(column(self.search, (self.combats, 1), row(1, self.bin_button), spacing=4), "bare", 262)
        self.setLayout(row(left, (self._pages, 1), spacing=8))
        self.setFocusProxy(self.reader.actions_list)

    def _commands(self, menu: Menu, *, keys: bool = False) -> None:
        menu.command(_("Go on with it in Combat"), self.guarded(self.resume), "Ctrl+R" * keys)
        menu.command(_("Copy recap"), self.guarded(self.copy_recap), "Ctrl+Shift+C" * keys)
        menu.branch(_("Export"), self._formats)
        menu.command(
            _("Rename…"), self.guarded(lambda: rename_form(self, self.desk, self._chosen())), "F2" * keys
        )
        menu.command(
            binning_verb(None if keys else self.bin_button.isChecked()), self.guarded(self.toggle_binned)
        )

    def _formats(self, menu: Menu) -> None:
        for format, (name, suffix) in FORMATS.items():
            menu.command(f"{_(name)} (.{suffix})…", self.guarded(partial(self.export, format)))

    def _chosen(self) -> Fight:
        if self.fight is None:
            raise Refused("Choose something first.")
        return self.fight

    def _card(self, row: CombatRow) -> Card:
        if found := self._matches.get(row.id):
            return Card(row.name, ngettext("{n} action matches", "{n} actions match", found), "warn")
        return Card(row.name, f"{day(row.created)} · {standing(row.status, row.round)}")

    def refresh(self) -> None:
        self._rows = self.desk.campaign.combats(binned=self.bin_button.isChecked())
        self._search()

    def _search(self) -> None:
        self._matches = {}
        self._chore.run(self._sift(self.search.text().strip()))

    def _sift(self, query: str) -> Iterator[None]:
        for each in self._rows if query else ():
            if each.head not in self._words:
                words = []
                for step in list(self.desk.campaign.fight(each.id).steps):
                    words.append(words_of(step))
                    yield
                self._words[each.head] = words
            self._matches[each.id] = sum(matches(query, text) for text in self._words[each.head])
            yield

    def _list(self) -> None:
        query = self.search.text().strip()
        self.combats.empty = (
            _("Searching…")
            if self._chore.isActive()
            else _("No combat matches.")
            if query
            else _("Nothing here.")
        )
        rows = [
            each for each in self._rows if self._matches.get(each.id) or matches(query, folded(each.name))
        ]
        wanted = self.fight or self.desk.fight
        self.combats.fill(rows, lambda each: bool(wanted and each.id == wanted.id))
        if not self._chore.isActive():
            self._open()

    def _open(self) -> None:
        chosen, before = self.combats.current(), self.fight
        self.fight = None
        self._pages.setCurrentIndex(0)
        self.fight = fight = self.desk.campaign.fight(chosen.id) if chosen else None
        self._pages.setCurrentIndex(fight is not None)
        self.bar.setEnabled(fight is not None)
        if fight and (fight is not before or fight.row.head != self._head):
            self._head = fight.row.head
            self.reader.show_steps(fight.steps, same_combat=fight is before)
        query = self.search.text() if fight and self._matches.get(fight.id) else ""
        if query != self._handed or (query and fight is not before):
            self._handed = query
            self.reader.search.setText(query)
        self.turned.emit()

    def _show_position(self) -> None:
        steps, position = self.reader.steps, self.reader.position
        self.story.show_step(steps[position] if self.reader.actions_list.current() is not None else None)
        if self.tabs.currentWidget() is self.summary:
            self.summary.show_steps(steps)
        else:
            self.replay.show_step(steps[position], position, len(steps))

    def correct(self, die: int) -> None:
        CorrectionForm(self, self.desk, self._chosen(), self.reader.position, die)

    def export(self, format: str) -> None:
        export_combat(self, self.desk, self._chosen(), format)

    def copy_recap(self) -> None:
        fight = self._chosen()
        if fight.row.status == "prepared":
            fight.check_running()
        QApplication.clipboard().setText(recap(Combat(fight.row.name, fight.steps)))
        self.desk.notice(_("The recap is copied, without private notes or what the players could not see."))

    def resume(self) -> None:
        fight = self._chosen()
        if fight.row.status == "finished" or fight.row.binned:
            reopen(self.desk, fight)
        else:
            self.desk.play(fight)

    def toggle_binned(self) -> None:
        fight = self._chosen()

        def toggle() -> None:
            fight.set_binned(not fight.row.binned)
            if self.desk.fight in (fight, None):
                self.desk.fight = self.desk.campaign.latest_open()
            self.bin_button.setChecked(False)

        self.desk.write(toggle)
        self.desk.notice(binned_notice(fight.row.name, fight.row.binned))

    def undo_names(self) -> tuple[str | None, str | None]:
        return undo_names(self.fight)

    def undo(self) -> None:
        self.desk.attempt(self._chosen().undo)

    def redo(self) -> None:
        self.desk.attempt(self._chosen().redo)
