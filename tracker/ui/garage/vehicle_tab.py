"""The design's own figures, and its default crew."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.designs.drafting import with_crew
from tracker.model.construction import mass_of
from tracker.model.design import Crew, Design, Item
from tracker.model.ruleset import Ruleset
from tracker.model.stats import BUILT_IN
from tracker.text.game_words import role_name
from tracker.text.language import _
from tracker.text.ruleset_words import rules_name, track_name
from tracker.text.status import sheet_text
from tracker.ui.garage.bound import BoundRows, FigureRows, StatRows, measure_labels
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, Label, column, row, scrolled
from tracker.ui.widgets.body_fields import FORM_WIDTH, BodyFields
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.fields import Choice, Field, amount_field, optional_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.pictures import PictureBox


class VehicleTab(QWidget):
    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self._editor = editor
        self.rows = rows = BoundRows(editor, self._save)
        rows.bind_fields(
            Design, "name", "note", "chassis", "max_speed", "handling", "deceleration", "range", "mass"
        )
        rows.bind_fields(Design, "kits", "shield", "recharge")
        self._game = rows.bind("game", Choice[str](_("Game")))
        self.picture = rows.add(PictureBox())
        self.picture.edited.connect(
            lambda: editor.tried(partial(self._set, "picture", _("Picture"), self.picture.value()))
        )
        self._tracks = FigureRows(
            editor, lambda name: optional_field(name, None, ""), partial(self._set, "tracks")
        )
        self._stats = StatRows(editor, "vehicle", partial(self._set, "stats"))
        self._values, self._limits = (
            FigureRows(editor, amount_field, partial(self._set, each)) for each in ("values", "limits")
        )
        self.seats: CardList[Item] = CardList(
            _("Default crew"), self._card, _("Add a seat from the catalogue to give it a crew."), 44
        )
        self.seats.activated.connect(lambda _index: self.edit_crew())
        buttons = row(
            Button(_("Who sits here…"), self.edit_crew),
            Button(_("Leave it empty"), lambda: editor.tried(lambda: self._seat(None))),
        )
        self.setLayout(
            column(
                scrolled(
                    column(
                        rows,
                        self._stats,
                        self._tracks,
                        self._values,
                        self._limits,
                        Label(_("Default crew"), "heading"),
                        (self.seats, 1),
                        buttons,
                    )
                )
            )
        )

    def refresh(self) -> None:
        design, seat = self._editor.design, self.seats.current()
        self.rows.show_values(self._editor.current.id, asdict(design))
        self._show_figures(design, self._editor.ruleset)
        self.seats.setMinimumHeight(theme.px(46) * max(1, len(design.of_kind("seat"))) + 8)
        self.seats.fill(design.of_kind("seat"), lambda each: bool(seat and each.id == seat.id))

    def _show_figures(self, design: Design, ruleset: Ruleset) -> None:
        id, tracks = (
            self._editor.current.id,
            {id: track_name(ruleset, id) for id in (*ruleset.track, *design.tracks)},
        )
        self._tracks.show_figures(id, tracks, design.tracks, {each.id: each.size for each in ruleset.tracks})
        self._stats.show_stats(id, design.stats)
        if isinstance(mass := self.rows.controls["mass"], Field):
            mass.setPlaceholderText(str(mass_of(design, ruleset)))
        for name in BUILT_IN["vehicle"]:
            if name in self.rows.controls:
                self.rows.reveal(self.rows.controls[name], ruleset.has_figure(name, "vehicle"))
        self._values.show_figures(id, measure_labels(ruleset, _("Chassis: {measure}")), design.values)
        self._limits.show_figures(id, measure_labels(ruleset, _("Limit: {measure}")), design.limits)
        games = {
            "": _("Every game"),
            **{each.key: rules_name(each) for each in self._editor.context.campaign.playable_rulesets()},
        }
        self._game.offer({design.game: design.game, **games}, design.game)
        self.rows.reveal(self._game, self._editor.context.shows_every_game)
        self.picture.set(design.picture)

    def _set(self, field: str, label: str, value: Any) -> None:
        self._editor.apply("change", label, lambda design: replace(design, **{field: value}))

    def _save(self, name: str, value: Any) -> None:
        edit, subject = (
            ("rename", value) if name == "name" else ("change", self.rows.controls[name].accessibleName())
        )
        self._editor.apply(edit, subject, lambda design: replace(design, **{name: value}))

    def _member(self, seat: Item) -> Crew | None:
        crew = self._editor.record.body.crew if self._editor.record else ()
        return next((each for each in crew if each.seat == seat.id), None)

    def _card(self, seat: Item) -> Card:
        member = self._member(seat)
        if member is None:
            return Card(seat.label, _("Empty seat"))
        sheet = sheet_text(self._editor.ruleset, member)
        return Card(seat.label, f"{member.name or seat.label} · {sheet}", "plain")

    def _seat(self, member: Crew | None) -> None:
        if seat := self.seats.current():
            self._editor.apply("change", seat.label, lambda design: with_crew(design, seat.id, member))

    def edit_crew(self) -> None:
        if seat := self.seats.current():
            form = Form(self, seat.label, width=FORM_WIDTH)
            role = role_name(self._editor.ruleset, seat.role).capitalize()
            body = BodyFields(
                form.rows,
                self._member(seat)
                or Crew(
                    seat=seat.id, name=role, hp=next((x.hp for x in self._editor.design.crew if x.hp), 16)
                ),
                self._editor.ruleset,
            )
            form.run(lambda: self._seat(Crew(seat=seat.id, **body.values())))
