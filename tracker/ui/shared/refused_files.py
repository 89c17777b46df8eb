"""Why some files were not imported, every mistake with its place."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.model.refusal import Refused
from tracker.text.language import _, explain
from tracker.ui.widgets.forms import Form


def refused_form(parent: QWidget, refusals: list[Refused]) -> Form:
    form = Form(parent, _("Nothing was imported from these files"), _("Close"), 760, cancel=False)
    report = QPlainTextEdit("\n\n".join(map(explain, refusals)), readOnly=True, tabChangesFocus=True)
    report.setAccessibleName(_("Problems"))
    form.attach(report, 1)
    form.run()
    return form
