"""The players' version of a log, and the recap for their chat. Both come only from what they could see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tracker.reports.combat_log import CombatLog
from tracker.reports.report import Detail, Entry, Portrait, Report, Summary, round_entry
from tracker.text.language import _, dotted, labelled, listed, ngettext
from tracker.text.shot_words import shot_sentence
from tracker.text.terms import Tone
from tracker.views.moments import Moment
from tracker.views.players_gate import Witnessed
from tracker.views.players_view import PlayersView

RECAP_LENGTH = 2000
_BEST_MOMENTS = 14
_ROUND_HEADING = 20
_MOST_CHARACTERS = 8
_ALL_ALONG = 0  # in place of a round, for hits that are told once but came in several


class PlayersLog(NamedTuple):
    """A log as the players saw it. It lacks the combat's name, which may give something away."""

    title: str
    moments: list[Moment]
    view: PlayersView


def players_title(date: str) -> str:
    return _("The fight of {date}").format(date=date) if date else _("The fight")


def players_log(log: CombatLog) -> PlayersLog:
    witnessed, moments = Witnessed(log.steps, prepared=log.is_prepared), []
    for moment in witnessed.moments():
        log.tick()
        moments.append(moment)
    return PlayersLog(players_title(log.date), moments, witnessed.view())


def players_report(log: PlayersLog) -> Report:
    rounds = ngettext("{n} round", "{n} rounds", log.view.round)
    return Report(log.title, rounds, "", _entries(log.moments), partial(_summary, log.view))


def _summary(view: PlayersView) -> Summary:
    rows = [
        (each.name, dotted(each.condition[0], *(text for text, _tone in each.tags)))
        for each in view.combatants
    ]
    portraits = [Portrait(each.name, each.tags, each.interior) for each in view.combatants if each.interior]
    return Summary([(_("Name"), _("At the end")), *rows], [], portraits)


def _entries(moments: Sequence[Moment]) -> Iterator[Entry]:
    for round, told in groupby(moments, lambda each: each.round):
        yield round_entry(round)
        for moment in told:
            dice = dotted(*(f"{label} {value}" for label, value in moment.dice))
            title, sentence = (moment.opening, moment.outcome) if moment.opening else (moment.outcome, "")
            tone: Tone = "bad" if moment.is_grave else "plain"
            yield Entry(title, sentence, tone, [Detail(dice, tone="dim")] if dice else [])


def recap(log: PlayersLog) -> str:
    """The best moments, in order, within one chat message."""
    standing = " · ".join(f"{each.name} ({each.condition[0].lower()})" for each in log.view.combatants)
    ending = labelled(_("How they stand"), standing if len(standing) < 700 else standing[:699] + "…")
    ending = "\n".join([*list(_deeds(log))[:_MOST_CHARACTERS], ending])
    room, rounds = RECAP_LENGTH - len(log.title) - len(ending) - 4, set()
    kept: list[tuple[int, Moment]] = []
    for number, moment in sorted(enumerate(_merged(log.moments)), key=lambda pair: -pair[1].weight):
        cost = len(moment.text) + 3 + (0 if moment.round in rounds else _ROUND_HEADING)
        if cost <= room and len(kept) < _BEST_MOMENTS:
            kept.append((number, moment))
            rounds.add(moment.round)
            room -= cost
    lines = [log.title]
    kept.sort(key=lambda pair: (pair[1].round == _ALL_ALONG, pair[0]))
    for round, told in groupby((moment for _number, moment in kept), lambda each: each.round):
        lines += [
            _("All along") if round == _ALL_ALONG else round_entry(round).title,
            *(f"• {each.text}" for each in told),
        ]
    return "\n".join([*lines, ending])


def _deeds(log: PlayersLog) -> Iterator[str]:
    """A line for each of the players' characters: what they did, and how they are."""
    for name, health in log.view.characters:
        own = [each for each in log.moments if each.hero == name]
        hits = sum(each.shot is not None and each.shot.result == "hit" for each in own)
        felled = [each for moment in own for each in moment.felled]
        deeds = [
            ngettext("{n} hit", "{n} hits", hits) if hits else _("no hit") if own else "",
            _("stopped {names}").format(names=listed(felled)) if felled else "",
            health,
        ]
        line = labelled(name, ", ".join(filter(None, deeds)) or _("came through"))
        yield line if len(line) < 100 else line[:99] + "…"


def _merged(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Misses are left out. Hits that broke nothing are told once, with their number."""
    plain = Counter(each.shot for each in moments if each.is_plain_hit)
    last_round = {each.shot: each.round for each in moments if each.is_plain_hit}
    seen = set()
    for moment in moments:
        key = moment.shot if moment.is_plain_hit else moment.text
        if moment.weight and key not in seen:
            seen.add(key)
            if moment.shot and moment.is_plain_hit and plain[moment.shot] > 1:
                moment = moment._replace(
                    round=moment.round if moment.round == last_round[moment.shot] else _ALL_ALONG,
                    opening=shot_sentence(*moment.shot, plain[moment.shot]),
                    outcome="",
                )
            yield moment
