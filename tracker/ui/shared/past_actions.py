"""What can be done to any past action, in Combat and in Logs. Each is one undo step."""

from collections.abc import Callable
from functools import partial

from tracker.controller.correcting import Annotate, CorrectDie, EditStep
from tracker.history.browsing import check_changeable
from tracker.model.actions import Action
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.model.step import Step
from tracker.story.rows import TYPED_TOTAL
from tracker.text.language import _, labelled
from tracker.text.names import Names, die_face
from tracker.text.titles import title
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import Button
from tracker.ui.widgets.fields import note_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu, pop_up


class PastActions(Button):
    """The link at the foot of a story card."""

    def __init__(self, client: CombatClient, in_view: Callable[[], int], *, previews: bool = False) -> None:
        """`in_view` gives the action's place in the log. With `previews`, the latest is previewed too."""
        super().__init__(_("Edit"), rank="link")
        self._client, self._in_view, self._previews = client, in_view, previews
        self.with_menu(Menu(self).filled_by(self.fill))

    def fill(self, menu: Menu) -> None:
        menu.command(_("Change it…"), self._client.when_idle(self.edit))
        menu.command(_("Strike out…"), self._client.when_idle(self.strike_out))
        menu.command(_("Annotate…"), self._client.when_idle(self.annotate))

    @property
    def _step(self) -> Step:
        return self._client.view.steps[self._in_view()]

    def choose_die(self) -> None:
        step = self._step
        answers, names = answers_of(step.events), Names(step.state, step.prior)
        if not answers:
            raise Refused("The action in view has no dice. Open another in the history.")

        def offer(menu: Menu) -> None:
            for die, answer in enumerate(answers[:100]):
                menu.command(f"{die_face(answer)} · {names.answer(answer)}", partial(self.correct, die))

        pop_up(self, self.mapToGlobal(self.rect().topLeft()), offer)

    def correct(self, die: int) -> None:
        if die == TYPED_TOTAL:
            self._client.when_idle(self.edit)()
            return
        self._client.send(CorrectDie(self._in_view(), die, self._previews))
        if (pending := self._client.view.pending) and pending.is_previewed:
            why = _("Action {number} had {die}. Give the right value.")
            why = why.format(number=pending.index, die=die_face(answers_of(self._step.events)[die]))
            self._preview(_("Correct a die"), _("Apply the correction"), why)

    def edit(self) -> None:
        from tracker.ui.shared.edit_form import EditForm

        EditForm(self, self._step, partial(self._replace, _("Edit"), _("Apply the correction")))

    def strike_out(self) -> None:
        self._replace(_("Strike out"), _("Strike it out"), None)

    def _replace(self, heading: str, verb: str, action: Action | None) -> None:
        self._client.submit(EditStep(self._in_view(), action))
        self._preview(labelled(heading, title(self._step)), verb)

    def _preview(self, heading: str, verb: str, why: str = "") -> None:
        from tracker.ui.shared.correction_form import CorrectionForm

        CorrectionForm(self, self._client, heading, verb, why)

    def annotate(self) -> None:
        check_changeable(self._step)
        form = Form(self, labelled(_("Annotate"), title(self._step)))
        text = form.add(note_field(self._step.action.note))
        form.note(_("Only you see it: it is never on the players’ screen or in a recap."))
        form.run(lambda: self._client.submit(Annotate(self._in_view(), text.value())))
