"""Opening and adjusting the purse, buying a part, and selling something."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.campaign.fleet.parts import new_part, worth_of
from tracker.campaign.records import Edit
from tracker.files.catalogue import Gear
from tracker.model.folding import folded, matches
from tracker.model.prices import PriceList, price_list
from tracker.model.refusal import Refused
from tracker.text.dates import moment
from tracker.text.language import _, capitalised, dotted, labelled
from tracker.text.measure_words import amount_text
from tracker.text.status import gear_details
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.fields import Field, amount_field, name_field, search_field
from tracker.ui.widgets.forms import Form


def edit_card(edit: Edit) -> Card:
    """A payment, which ends its text, goes on the second line, where it is not cut off."""
    what, _dot, payment = edit.text.rpartition(" · ")
    what, payment = (what, payment) if what and payment.startswith(("+", "−")) else (edit.text, "")
    return Card(capitalised(what), dotted(payment, moment(edit.when)))


def _money_field(name: str, prices: PriceList, value: float | None = None) -> Field[int | float | None]:
    field = amount_field(f"{name} ({prices.unit})" if prices.unit else name)
    field.set(None if value is None else round(value))
    return field


def purse_form(parent: QWidget, context: AppContext) -> None:
    campaign, money = context.campaign, context.campaign.dealings.party.money
    prices = price_list(context.game, has_purse=True)
    title = _("Open a purse") if money is None else labelled(_("Purse"), amount_text(money, prices.unit))
    form = Form(parent, title, width=460)
    gain = form.add(
        _money_field(_("It starts with") if money is None else _("Add, or with − take out"), prices)
    )
    why = form.add(name_field(_("For"), required=False))
    if money is None:
        form.note(_("Repairs, purchases and sales then move money. Debt warns, and never blocks."))
    for record in campaign.parties.all():
        history: CardList[Edit] = CardList(_("History"), edit_card, height=44)
        history.fill(campaign.parties.history(record).done[:-1])
        history.setMinimumHeight(theme.px(220))
        form.attach(Label(_("History"), "heading"))
        form.attach(history, 1)

    def pay() -> None:
        if gain.value() or money is None:
            reason = why.value() or (_("opened") if money is None else _("adjusted"))
            context.write(lambda: campaign.dealings.pay(gain.value() or 0, reason))

    form.run(pay)


def buy_form(parent: QWidget, context: AppContext) -> None:
    dealings, catalogue = context.campaign.dealings, context.campaign.catalogue().body.gear
    prices = dealings.prices()

    def price_of(gear: Gear) -> float:
        return worth_of(new_part(gear), prices)

    def card(gear: Gear) -> Card:
        cost = amount_text(price_of(gear), prices.unit) if prices.has_money else ""
        return Card(gear.name, dotted(cost, gear_details(context.game, gear.as_item(), gear.rounds)))

    def show_price() -> None:
        price.set(round(price_of(gear)) if (gear := listed.current()) else None)

    def find() -> None:
        listed.fill([each for each in catalogue if matches(search.text(), folded(each.name))])
        show_price()

    def buy() -> None:
        if (gear := listed.current()) is None:
            raise Refused("Choose something first.")
        context.write(lambda: dealings.buy(gear, price.value() or 0))

    form = Form(parent, _("Add a part to the store"), _("Buy") if prices.has_money else _("Add"), 520)
    listed: CardList[Gear] = CardList(_("Catalogue"), card, _("Nothing has that name."), 46)
    search = form.add(search_field(_("Search"), find))
    price = form.add(_money_field(_("Price"), prices))
    form.rows.reveal(price, prices.has_money)
    listed.picked.connect(show_price)
    listed.follow_arrows(search)
    listed.setMinimumHeight(theme.px(300))
    form.attach(listed, 1)
    find()
    form.run(buy)


def sale_form(
    parent: QWidget, name: str, worth: float, prices: PriceList, sell: Callable[[float], object]
) -> None:
    form = Form(parent, labelled(_("Sell"), name), _("Sell"))
    price = form.add(_money_field(_("Price"), prices, worth))
    form.note(_("That is its price, less what is broken or spent."))
    form.run(lambda: sell(price.value() or 0))
