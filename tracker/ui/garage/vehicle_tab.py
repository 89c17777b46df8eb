"""The design's own figures, and its default crew."""

from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.designs.drafting import with_crew
from tracker.model.design import Crew, Design, Item
from tracker.model.ruleset import Ruleset
from tracker.text import terms
from tracker.text.language import _
from tracker.text.ruleset_words import track_name
from tracker.text.status import sheet_text
from tracker.ui.garage.bound import BoundRows
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.widgets.basics import Button, Label, column, row, scrolled
from tracker.ui.widgets.body_fields import FORM_WIDTH, BodyFields
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.fields import Field, optional_field
from tracker.ui.widgets.forms import Form


class VehicleTab(QWidget):
    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self._editor = editor
        self.rows = rows = BoundRows(editor, self._save)
        rows.bind_fields(
            Design, "name", "note", "chassis", "max_speed", "handling", "deceleration", "range", "mass"
        )
        rows.bind_fields(Design, "kits", "shield", "recharge")
        self._tracks: dict[str, Field[int | None]] = {}
        self._track_rows = BoundRows(editor, self._save_track)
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
                        rows, self._track_rows, Label(_("Default crew"), "heading"), (self.seats, 1), buttons
                    )
                )
            )
        )

    def refresh(self) -> None:
        design, seat = self._editor.design, self.seats.current()
        self.rows.show_values(self._editor.current.id, asdict(design))
        self._show_tracks(design, self._editor.ruleset)
        self.seats.fill(design.of_kind("seat"), lambda each: bool(seat and each.id == seat.id))

    def _show_tracks(self, design: Design, ruleset: Ruleset) -> None:
        """A row for each track of the game or of the design. Its key has its name, which may change."""
        rows, sizes = self._track_rows, dict[str, int | None]()
        for id in dict.fromkeys((*ruleset.track, *design.tracks)):
            name = track_name(ruleset, id)
            if (key := f"{id}\n{name}") not in self._tracks:
                self._tracks[key] = rows.bind(key, optional_field(name, None, ""))
            self._tracks[key].setPlaceholderText(str(ruleset.track[id].size) if id in ruleset.track else "0")
            sizes[key] = design.tracks.get(id)
        for key, field in self._tracks.items():
            rows.reveal(field, key in sizes)
        rows.show_values(self._editor.current.id, sizes)

    def _save_track(self, key: str, size: int | None) -> None:
        id, _newline, name = key.rpartition("\n")
        others = {each: own for each, own in self._editor.design.tracks.items() if each != id}
        self._editor.apply(
            "change",
            name,
            lambda design: replace(design, tracks=others if size is None else others | {id: size}),
        )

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
        sheet = sheet_text(member.hp, member.hp)
        return Card(seat.label, f"{member.name or seat.label} · {sheet}", "plain")

    def _seat(self, member: Crew | None) -> None:
        if seat := self.seats.current():
            self._editor.apply("change", seat.label, lambda design: with_crew(design, seat.id, member))

    def edit_crew(self) -> None:
        if seat := self.seats.current():
            form = Form(self, seat.label, width=FORM_WIDTH)
            role = _(terms.ROLES[seat.role or "passenger"]).capitalize()
            body = BodyFields(
                form.rows, self._member(seat) or Crew(seat=seat.id, name=role, hp=16), self._editor.ruleset
            )
            form.run(lambda: self._seat(Crew(seat=seat.id, **body.values())))
