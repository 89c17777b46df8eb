"""Random GM actions, undos, corrections and restarts against a real file, beside a plain list of states."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests import generated
from tracker.campaign.campaign import Campaign
from tracker.history.corrections import correct_die
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.rules.perform import perform


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.campaign = Campaign(Path(self.folder.name, "campaign.sqlite"))

    @initialize(rng=generated.randoms)
    def line_up(self, rng):
        self.combat = self.campaign.new_combat("x", generated.begin(rng), running=True)
        self.done, self.undone = [list(self.combat.steps)], []

    def remember(self, steps):
        self.done.append(steps)
        self.undone.clear()

    @rule(rng=generated.randoms)
    def act(self, rng: Random):
        for _ in range(3):
            try:
                step = perform(
                    self.combat.state, generated.action(rng, self.combat.state), generated.gm_dice(rng)
                )
            except Refused:
                continue
            self.combat.record(step)
            self.remember([*self.done[-1], step])

    @rule(rng=generated.randoms)
    def correct(self, rng):
        if rolls := [
            (n, die)
            for n, step in enumerate(self.combat.steps)
            for die in range(len(answers_of(step.events)))
        ]:
            index, die = rng.choice(rolls)
            steps = correct_die(die, self.combat.steps[index:], generated.gm_dice(rng)).steps
            self.combat.replace_from(index, steps)
            self.remember([*self.done[-1][:index], *steps])

    @precondition(lambda self: self.combat.can_undo)
    @rule()
    def undo(self):
        self.combat.undo()
        self.undone.append(self.done.pop())

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.combat.redo()
        self.done.append(self.undone.pop())

    @rule()
    def finish_and_reopen(self):
        self.combat.finish()
        self.combat.reopen()

    @rule()
    def restart(self):
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path)
        self.combat = self.campaign.latest_open()

    @invariant()
    def the_log_is_what_was_played(self):
        assert list(self.combat.steps) == self.done[-1]
        assert self.combat.redo_step == (self.undone[-1][-1] if self.undone else None)

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=20, stateful_step_count=25)
