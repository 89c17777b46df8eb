"""One step told whole: its title, the sentence to read aloud, and its trail."""

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tracker.model.facts import answers_of
from tracker.model.step import Step
from tracker.text.narrator import summary
from tracker.text.titles import title
from tracker.text.trail import trail
from tracker.ui.widgets.basics import ElidedLabel, Label, column, row
from tracker.ui.widgets.trail_view import TrailView


class StoryCard(QFrame):
    def __init__(
        self, hint: str = "", prompt: QWidget | None = None, empty: str = "", links: QWidget | None = None
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        # It takes the room that it is given, however long the trail.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._empty, self._hint = empty, hint
        self.title = ElidedLabel(rank="strong")
        self.sentence = Label(wrap=True)
        self.trail = TrailView()
        self.hint = ElidedLabel(hint, "small", "dim")
        self.step: Step | None = None
        parts = (self.title, self.sentence, self.trail, *([prompt] if prompt else []))
        foot = row((self.hint, 1), links) if links else self.hint
        self.setLayout(column(*parts, 1, foot, margin=10, spacing=4))

    def hasHeightForWidth(self) -> bool:
        return False

    def show_step(self, step: Step | None) -> None:
        if step is self.step and step:
            return
        self.step = step
        heading = title(step) if step else ""
        lines = [line for line in trail(step) if line.text != heading] if step else []
        text, tone = summary(step) if step and not step.pause else ("" if step else self._empty, "dim")
        self.title.setText(heading)
        self.sentence.tell("" if any(text.rstrip(" …") == line.text for line in lines[:2]) else text, tone)
        self.trail.show_lines(lines, follow=bool(step and step.pause))
        self.hint.setText(self._hint if step and not step.pause and answers_of(step.events) else "")
