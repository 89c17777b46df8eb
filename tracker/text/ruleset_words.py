"""A ruleset in words: the names of its parts, and each rule as a sentence."""

from contextlib import suppress

from tracker.model import effects as fx
from tracker.model import manoeuvres as m
from tracker.model.combatants import HeldCondition
from tracker.model.effects import Described
from tracker.model.formula import listed_dice, plain_code
from tracker.model.manoeuvres import Manoeuvre
from tracker.model.performance import cost_of_marks
from tracker.model.refusal import Refused
from tracker.model.route import Stretch
from tracker.model.ruleset import (
    Condition,
    EffectRow,
    EffectTable,
    EquipmentRule,
    Modifiers,
    Preset,
    Ruleset,
    Track,
)
from tracker.model.tables import span
from tracker.model.test_rule import Test
from tracker.text import terms
from tracker.text.fields import field_info, field_name
from tracker.text.formula_words import formula_text
from tracker.text.game_words import (
    kind_name,
    measured,
    role_name,
    speed_text,
    speed_unit,
    translate_if_shipped,
)
from tracker.text.language import (
    _,
    capitalised,
    dotted,
    labelled,
    ngettext,
    percent,
    pgettext,
    signed,
    with_sign,
)


def rules_name(ruleset: Ruleset) -> str:
    name = translate_if_shipped(ruleset, ruleset.name) or _("Custom rules")
    return _("{rules}, adjusted").format(rules=name) if ruleset.adjusted and ruleset.name else name


def part_name(ruleset: Ruleset, part: EffectTable | Condition | Preset | Manoeuvre | Track) -> str:
    standard = terms.STANDARD.get(part.id) if isinstance(part, Condition | Manoeuvre) else None
    return translate_if_shipped(ruleset, part.name) or (_(standard) if standard else part.id)


def table_name(ruleset: Ruleset, id: str) -> str:
    if id in ruleset.table:
        return part_name(ruleset, ruleset.table[id])
    return pgettext("sample", capitalised(id.replace("_", " "))).lower()  # it may be another shipped game's


def track_name(ruleset: Ruleset, id: str) -> str:
    return part_name(ruleset, ruleset.track[id]) if id in ruleset.track else capitalised(id.replace("_", " "))


def condition_name(ruleset: Ruleset, held: HeldCondition) -> str:
    if held.track:
        return capitalised(translate_if_shipped(ruleset, held.text))
    known = ruleset.condition.get(held.id or "")
    return part_name(ruleset, known) if known else held.text or held.id or ""


def family_name(family: str) -> str:
    return _(terms.FAMILIES[family]) if family in terms.FAMILIES else family


def entry_name(ruleset: Ruleset, entry: EquipmentRule) -> str:
    if entry.name:
        return translate_if_shipped(ruleset, entry.name)
    if entry.kind is None:
        return _("Any other equipment")
    kind = kind_name(ruleset, entry.kind)
    return f"{kind} ({family_name(entry.family)})" if entry.family else kind


def row_name(ruleset: Ruleset, row: EffectRow) -> str:
    return translate_if_shipped(ruleset, row.name) or row_text(ruleset, row)


def rounds_text(rounds: int) -> str:
    return ngettext("{n} round", "{n} rounds", rounds)


def time_text(held: HeldCondition) -> str:
    """The time that a condition has left, if it has an end."""
    if held.turns is not None:
        return ngettext("{n} turn", "{n} turns", held.turns) if held.turns else _("this turn")
    return rounds_text(held.rounds) if held.rounds else ""


def needed(test: Test, score: int) -> str:
    """What the dice must show."""
    if test.succeeds == "under" and roll_needed(test, score) < 0 and not test.reads:
        return _("the impossible")
    text = _("{number} or less") if test.succeeds == "under" else _("{number} or more")
    return text.format(number=signed(roll_needed(test, score)))


def roll_needed(test: Test, score: int) -> int:
    plain = plain_code(test.die)  # a formula's own numbers are in the score
    return (score if test.succeeds == "under" else test.against - score) - (plain.modifier if plain else 0)


def modifiers_text(ruleset: Ruleset, modifiers: Modifiers) -> str:
    parts = []
    if modifiers.speed != 100:
        parts.append(_("top speed {share}").format(share=percent(modifiers.speed / 100)))
    if modifiers.slower:
        loss = with_sign(-ruleset.options.units.shown(modifiers.slower))
        parts.append(_("top speed {share}").format(share=f"{loss} {speed_unit(ruleset)}".strip()))
    for figure in ("handling", "attack", "defence"):
        if value := getattr(modifiers, figure):
            parts.append(f"{field_name(figure).lower()} {with_sign(value)}")
    return ", ".join(parts)


def effects_text(ruleset: Ruleset, effects: m.ManoeuvreEffects) -> str:
    return _(", then ").join(effect_text(ruleset, each) for each in effects) or _("nothing")


def effect_text(ruleset: Ruleset, effect: fx.Effect | m.MoveEffect) -> str:
    match effect:
        case fx.Worsen():
            text = ngettext("takes {n} degree of damage", "takes {n} degrees of damage", effect.by)
            if effect.small:
                small = ngettext("2 at least for {n} space", "2 at least for up to {n} spaces", effect.small)
                return f"{text} ({small})"
            return text
        case fx.Destroy():
            return _("is destroyed")
        case fx.Drain(by=int(points)):
            return ngettext("uses up {n} charge", "uses up {n} charges", points)
        case fx.Drain():
            return _("loses as many points as went through")
        case fx.Explode():
            return _explosion_text(effect)
        case fx.WoundCrew():
            text = _("everyone aboard is hit") if effect.everyone else _("whoever sits there is hit")
            if effect.damage is None:
                return text
            return _("{hit}, for {code}").format(hit=text, code=formula_text(ruleset, effect.damage))
        case fx.Roll():
            return _roll_text(ruleset, effect)
        case fx.MarkTrack() | fx.Lose() | fx.StrikeItem() | fx.Cross():
            text = _fallible_text(ruleset, effect)
            if not effect.otherwise:
                return text
            return _("{effect} or, failing that, see “{table}”").format(
                effect=text, table=table_name(ruleset, effect.otherwise)
            )
        case fx.OfferControl():
            return _("a control test is offered")
        case fx.GiveCondition():
            return _gift_text(ruleset, effect)
        case fx.EndCondition():
            return _("“{condition}” ends").format(condition=condition_name(ruleset, HeldCondition(effect.id)))
        case fx.Damage(ignore_armour=True):
            return _("{amount} damage, ignoring armour").format(amount=formula_text(ruleset, effect.damage))
        case fx.Damage():
            return _("{amount} damage").format(amount=formula_text(ruleset, effect.damage))
        case fx.TakeCritical():
            return _("one critical")
        case fx.Crash():
            return _("the vehicle crashes")
        case fx.DeclareWreck():
            return _("the vehicle is a wreck")
        case fx.Remind():
            return _("a reminder: “{text}”").format(text=translate_if_shipped(ruleset, effect.text))
        case m.CloseIn():
            return measured(ruleset, _("closes to {gap} m, as far as its spare speed allows"), gap=effect.gap)
        case m.DropBack():
            if ruleset.options.units.ranges:  # a band is a place, and no distance to lose
                return _("loses ground")
            return _("drops back {metres} m").format(metres=effect.metres)
        case m.TestControl():
            return _("a control test") + (f" ({with_sign(effect.modifier)})" if effect.modifier else "")
        case m.Ram():
            text = (
                _("a collision for both at {least} km/h")
                if effect.most
                else _("a collision for both at {least} km/h, or more with a run-up, worse for the lighter")
            )
            return measured(ruleset, text, least=effect.least)
        case m.Cling():
            return _("they cling to the target")
        case m.FallOff():
            return measured(
                ruleset,
                _("they fall, for {code} at each full {per} km/h"),
                code=effect.damage,
                per=effect.per,
            )
        case m.ShakeRiders():
            return _("whoever clings must pass a test, or fall")
        case m.PutOut():
            return _("a fire ends")
        case m.TakePlace():
            text = _("moves {gap} m ahead of it") if effect.gap > 0 else _("moves {gap} m behind it")
            return measured(ruleset, text, gap=abs(effect.gap))
        case m.SetPace():
            return _("takes the speed that is chosen")
        case m.KeepPace():
            return _("keeps pace with the quarry")
        case m.PickUp():
            return _("takes aboard those who were left behind")
        case m.Mend():
            return _("kits mend the item")
        case m.Heal():
            return _("regains {amount} hit points").format(amount=effect.amount)
        case m.TakeSeat():
            return _("they take the seat")
        case m.GetOut():
            return _("everyone gets out") if effect.everyone else _("they get out")
        case m.Run():
            return measured(ruleset, _("they run {metres} m"), metres=effect.metres)
        case m.AskGm():
            return _("the GM gives a test or a yes")


def _roll_text(ruleset: Ruleset, effect: fx.Roll) -> str:
    text = _("see “{table}”").format(table=table_name(ruleset, effect.table))
    if effect.repeat > 1:
        text += " (" + ngettext("{n} hit", "{n} hits", effect.repeat) + ")"
    if not effect.per:
        return text
    each = (
        _("{effect} for each full {per} past {past}")
        if effect.past
        else _("{effect} for each full {per} through")
    )
    return each.format(effect=text, per=effect.per, past=effect.past)


def _fallible_text(ruleset: Ruleset, effect: fx.MarkTrack | fx.Lose | fx.StrikeItem | fx.Cross) -> str:
    if isinstance(effect, fx.Cross):
        return _("what is through crosses the parts behind, in order")
    if isinstance(effect, fx.StrikeItem):
        kind = kind_name(ruleset, effect.kind).lower() if effect.kind else _("any item")
        what = (
            role_name(ruleset, effect.role)
            if effect.role
            else family_name(effect.family)
            if effect.family
            else kind
        )
        return labelled(_("a critical at random"), what.lower())
    amount = _("what is through") if effect.amount is None else formula_text(ruleset, effect.amount)
    if isinstance(effect, fx.Lose):
        text = (
            _("the armour loses {amount}") if effect.what == "armour" else _("the structure loses {amount}")
        )
        return text.format(amount=amount)
    if effect.per > 1:
        amount = _("1 for each full {per} of {amount}").format(per=effect.per, amount=amount)
    text = _("clear {amount} from “{track}”") if effect.clears else _("mark {amount} on “{track}”")
    return text.format(amount=amount, track=track_name(ruleset, effect.track))


def _explosion_text(effect: fx.Explode) -> str:
    if effect.ammo == "all":
        return _("explodes with its whole magazine")
    if effect.ammo == "one":
        return _("explodes for one shot")
    if effect.damage is None:
        return _("explodes for its own damage")
    text = _("explodes for {code} per space") if effect.per_space else _("explodes for {code}")
    return text.format(code=effect.damage)


def _gift_text(ruleset: Ruleset, effect: fx.GiveCondition) -> str:
    text = _("everyone aboard gains “{condition}”") if effect.everyone else _("gains “{condition}”")
    text = text.format(condition=condition_name(ruleset, HeldCondition(effect.id)))
    if (known := ruleset.condition.get(effect.id)) and (costs := modifiers_text(ruleset, known)):
        each = [_("for each point of the margin")] * known.by_margin
        text = f"{text} ({', '.join([costs, *each])})"
    if effect.at and not effect.everyone:
        text = _("{gain} on a rolled location").format(gain=text)
    return f"{text} ({rounds_text(effect.rounds)})" if effect.rounds else text


def table_text(ruleset: Ruleset, table: EffectTable) -> str:
    if not table.has_rows:
        return effects_text(ruleset, table.effects + table.after)
    rows = sorted(
        (row for row in table.rows if row.effects or row.blows is not None), key=lambda row: row.low
    )
    sentences = [
        (
            _("on {rolls}, {effects}") if number or table.is_open else _("on {rolls} of a {die}, {effects}")
        ).format(rolls=row_span(table, row), die=table.die, effects=row_text(ruleset, row))
        for number, row in enumerate(rows)
    ]
    if table.after:
        sentences.append(_("whatever the row, {effects}").format(effects=effects_text(ruleset, table.after)))
    text = _("; ").join(sentences) or _("nothing")
    return labelled(_("read on {sum}").format(sum=read_on(ruleset, table)), text) if table.is_open else text


def row_text(ruleset: Ruleset, row: EffectRow) -> str:
    return effects_text(ruleset, row.effects) if row.blows is None else blows_text(row.blows)


def blows_text(count: int) -> str:
    return ngettext("{n} blow", "{n} blows", count)


def row_span(table: EffectTable, row: EffectRow) -> str:
    """The results that a row takes. The last of an open table has no end."""
    is_last = table.is_open and all(each.low <= row.low for each in table.rows)
    return f"{row.low}+" if is_last else span(row.low, row.high)


def read_on(ruleset: Ruleset, table: EffectTable) -> str:
    """The sum that an open table is read on."""
    of_a_track = {
        "marks": _("the marks on “{track}”"),
        "left": _("what is left of “{track}”"),
        "share": _("what is through, in % of “{track}”"),
    }
    figure = str(table.adds or "")
    if figure in terms.FIGURES_READ:
        figure = of_a_track.get(figure, _(terms.FIGURES_READ[figure]))
        figure = figure.format(track=track_name(ruleset, table.track or ""))
    else:
        figure = formula_text(ruleset, figure)
    if figure and table.times != 1:
        figure = f"{signed(table.times)} × {figure}"
    total = " + ".join(filter(None, (str(table.die or ""), figure)))
    behind = (
        _("{amount} from behind").format(amount=with_sign(table.from_behind)) if table.from_behind else ""
    )
    side = _("{amount} from a side").format(amount=with_sign(table.from_side)) if table.from_side else ""
    return ", ".join(filter(None, (total, behind, side)))


def track_text(ruleset: Ruleset, track: Track) -> str:
    cost = modifiers_text(ruleset, cost_of_marks(track, 1))
    return dotted(
        _("usual size {size}").format(size=track.size) if track.size else _("each design gives its size"),
        labelled(_("each mark"), cost) if cost else "",
        labelled(_("once full"), effects_text(ruleset, track.when_full)) if track.when_full else "",
        _("each mark has a name") if track.named else "",
        _("a person is down at {size}").format(size=track.person_size) if track.person_size else "",
    )


def critical_text(ruleset: Ruleset, critical: fx.Effects) -> str:
    """What a critical does, in words. One that is only a roll is told by its table."""
    match critical:
        case [fx.Roll(table=id, repeat=1, per=None)] if id in ruleset.table:
            return table_text(ruleset, ruleset.table[id])
    return effects_text(ruleset, critical)


def stages_text(ruleset: Ruleset, stages: tuple[Modifiers, ...]) -> str:
    costs = zip(terms.DEGREES[1:], (modifiers_text(ruleset, each) for each in stages), strict=False)
    return " · ".join(labelled(_(degree), cost) for degree, cost in costs if cost)


def condition_text(ruleset: Ruleset, condition: Condition) -> str:
    parts = [modifiers_text(ruleset, condition)]
    if condition.until_passed:
        parts.append(_("until a test is passed"))
    if condition.by_margin:
        parts.append(_("for each point of the margin"))
    if condition.stops:
        parts.append(_("cannot act, but still steers") if condition.keeps_control else _("cannot act"))
    if condition.each_round:
        parts.append(labelled(_("each round"), critical_text(ruleset, condition.each_round)))
    if condition.holds_back:
        parts.append(_("cannot close in or ram"))
    if condition.next_test:
        parts.append(_("{amount} to its next test").format(amount=with_sign(condition.next_test)))
    elif condition.until_turn:
        parts.append(_("until its next turn"))
    elif condition.turns and condition.rounds:
        turns, rounds = time_text(HeldCondition(turns=condition.turns)), rounds_text(condition.rounds)
        parts.append(_("{turns} or, without turns, {rounds}").format(turns=turns, rounds=rounds))
    else:
        parts.append(
            time_text(HeldCondition(turns=condition.turns, rounds=condition.rounds)) or _("until it is ended")
        )
    if condition.stacks:
        parts.append(_("stacks"))
    if condition.lasting:
        parts.append(_("lasts into the fleet"))
    return " · ".join(filter(None, parts))


def preset_text(preset: Preset) -> str:
    parts = []
    if preset.modifier:
        parts.append(_("{amount} to hit").format(amount=with_sign(preset.modifier)))
    if preset.bonus:
        parts.append(_("{amount} damage").format(amount=with_sign(preset.bonus)))
    if preset.shots:
        parts.append(ngettext("{n} shot fired", "{n} shots fired", preset.shots))
    if preset.hits:
        parts.append(ngettext("{n} hit", "{n} hits", preset.hits))
    if preset.dodge:
        parts.append(_("the target dodges"))
    return ", ".join(parts)


def manoeuvre_text(ruleset: Ruleset, manoeuvre: Manoeuvre) -> str:
    who, test = (_(field_info(name).words[getattr(manoeuvre, name)]) for name in ("by", "test"))
    reach = (
        None
        if manoeuvre.within is None
        else measured(ruleset, _("within {metres} m"), metres=manoeuvre.within)
    )
    lists = ((name, getattr(manoeuvre, name)) for name in m.EFFECT_LISTS)
    effects = (
        labelled(field_name(name).lower(), effects_text(ruleset, each)) for name, each in lists if each
    )
    return dotted(who, test.lower(), reach, *effects)


def stretch_name(ruleset: Ruleset, stretch: Stretch) -> str:
    standard = terms.STRETCHES.get(stretch.id)
    return translate_if_shipped(ruleset, stretch.name) or (_(standard) if standard else stretch.id)


def stretch_text(ruleset: Ruleset, stretch: Stretch, *, brief: bool = False) -> str:
    """Says what a stretch asks of a driver, and does to shots."""
    is_tested = stretch.always or stretch.safe is not None
    fails = labelled(field_name("fails").lower(), effects_text(ruleset, stretch.fails))
    parts = (
        _("a test at any speed") if stretch.always else safe_text(ruleset, stretch),
        _("{amount} to hit").format(amount=with_sign(stretch.shots)) if stretch.shots else "",
        _("pursuers may be lost") if stretch.shakes else "",
        fails if is_tested and not brief else "",
    )
    return dotted(*parts) or _("nothing to fear")


def safe_text(ruleset: Ruleset, stretch: Stretch) -> str:
    return (
        "" if stretch.safe is None else _("safe at {speed}").format(speed=speed_text(ruleset, stretch.safe))
    )


def part_text(ruleset: Ruleset, part: Described) -> str:
    """Explains a part of a ruleset: by its note, or else by what it does."""
    if part.note:
        return translate_if_shipped(ruleset, part.note)
    match part:
        case EquipmentRule():
            return labelled(entry_name(ruleset, part), critical_text(ruleset, part.critical or ()))
        case EffectTable():
            return labelled(part_name(ruleset, part), table_text(ruleset, part))
        case Condition():
            return labelled(part_name(ruleset, part), condition_text(ruleset, part))
        case Manoeuvre():
            return labelled(part_name(ruleset, part), manoeuvre_text(ruleset, part))
        case Stretch():
            return labelled(stretch_name(ruleset, part), stretch_text(ruleset, part))
        case Track():
            return labelled(part_name(ruleset, part), track_text(ruleset, part))
        case EffectRow():
            return labelled(span(part.low, part.high), effects_text(ruleset, part.effects))
    return translate_if_shipped(ruleset, part.name)


def describe_test(test: Test) -> str:
    """How a roll is read, and the skill of anyone who has none."""
    if "skill" in test.reads:
        text = (
            _("{die} must not pass {against}")
            if test.succeeds == "under"
            else _("{die} must reach {against}")
        )
    elif test.succeeds == "under":
        text = _("{die} at or under the score")
    else:
        text = _("{die} plus the score must reach {against}")
    against = 0 if test.succeeds == "under" else test.against
    return dotted(
        text.format(die=formula_text(Ruleset(), die_name(test)), against=signed(against)),
        labelled(_("usual skill"), signed(test.skill)),
    )


def die_name(test: Test) -> str:
    """A test's dice as they are written or, if they are one listed die and no more, as it is shown."""
    with suppress(Refused):
        if die := listed_dice(test.dice).get(str(test.die)):
            return str(die)
    return str(test.die)
