"""What can be done to any past action, in Combat and in Logs. Each is one undo step."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.files.validation import check_limits
from tracker.model.actions import Action
from tracker.model.facts import answers_of
from tracker.play import rewrite
from tracker.play.history import check_changeable, struck_out
from tracker.text.language import _, labelled
from tracker.text.names import die_face
from tracker.text.story import title
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.basics import Button, row
from tracker.ui.widgets.fields import Field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu


class PastActions(QWidget):
    """Its links sit at the foot of a story card."""

    def __init__(self, context: AppContext, in_view: Callable[[], tuple[Combat, int]]) -> None:
        super().__init__()
        self._context, self._in_view = context, in_view
        self._commands = (
            (_("Edit"), self.edit),
            (_("Strike out"), self.strike_out),
            (_("Annotate"), self.annotate),
        )
        links = (Button(text, partial(context.report_refusal, run), "link") for text, run in self._commands)
        self.setLayout(row(*links, spacing=0))

    def fill(self, menu: Menu) -> None:
        for text, run in self._commands:
            menu.command(f"{text}…", partial(self._context.report_refusal, run))

    def correct(self, die: int) -> None:
        from tracker.ui.shared.rewrite_form import RewriteForm

        combat, index = self._in_view()
        past = combat.steps[index:]
        why = _("Action {number} had {die}. Give the right value.").format(
            number=index, die=die_face(answers_of(past[0].events)[die])
        )
        change = partial(rewrite.correct_die, past, die)
        RewriteForm(
            self, self._context, combat, index, change, _("Correct a die"), _("Apply the correction"), why
        )

    def edit(self) -> None:
        from tracker.ui.shared.edit_form import EditForm

        combat, index = self._in_view()
        combat.check_open()
        EditForm(self, combat.steps[index], partial(self._replace, _("Edit"), _("Apply the correction")))

    def strike_out(self) -> None:
        combat, index = self._in_view()
        self._replace(_("Strike out"), _("Strike it out"), struck_out(combat.steps[index]))

    def _replace(self, heading: str, verb: str, action: Action) -> None:
        from tracker.ui.shared.rewrite_form import RewriteForm

        combat, index = self._in_view()
        past = combat.steps[index:]
        change = partial(rewrite.edit, past, action)
        RewriteForm(self, self._context, combat, index, change, labelled(heading, title(past[0])), verb)

    def annotate(self) -> None:
        combat, index = self._in_view()
        past = combat.steps[index:]
        combat.check_open()
        check_changeable(past[0])
        form = Form(self, labelled(_("Annotate"), title(past[0])))
        text = Field(_("Note"), str, past[0].action.note)
        form.add(text)
        form.note(_("Only you see it: it is never on the players’ screen or in a recap."))

        def keep() -> None:
            check_limits(replace(past[0].action, note=text.value()))
            if text.value() != past[0].action.note:
                self._context.write(
                    lambda: combat.replace_from(index, rewrite.annotate(past, text.value()).steps)
                )

        form.run(keep)
