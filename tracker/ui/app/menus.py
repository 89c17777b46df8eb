"""The File, View and Help menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker.campaign.backups import save_copy
from tracker.text.language import LANGUAGES, _, percent
from tracker.ui.app import help
from tracker.ui.app.file_manager import show_folder
from tracker.ui.app.host import Host
from tracker.ui.app.recovery import new_campaign, open_campaign, restore_form, switch_to
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.file_dialogs import file_to_save, files_to_open
from tracker.ui.shared.games import export_game, game_form
from tracker.ui.widgets import theme
from tracker.ui.widgets.menus import Menu


def file_menu(
    window: QWidget,
    context: AppContext,
    host: Host,
    can_leave: Callable[[], bool],
    take_files: Callable[[list[Path]], object],
) -> Menu:
    campaign = context.campaign

    def leaving(run: Callable[[], object]) -> Callable[[], object]:
        return lambda: can_leave() and run()

    def recent(menu: Menu) -> None:
        for each in host.recent():
            open_it = leaving(partial(switch_to, host, each, window))
            menu.command(f"{each.name} — {each.parent}", open_it, enabled=each != campaign.path)

    def copy() -> None:
        if target := file_to_save(
            window,
            context.settings,
            _("Save a copy"),
            _("{name} (copy)").format(name=campaign.path.stem),
            "sqlite",
        ):
            save_copy(campaign, target)
            context.notice(_("Written: {file}").format(file=target))

    def show_its_folder() -> None:
        if not show_folder(campaign.path.parent):
            context.notice(_("No program could show {folder}").format(folder=campaign.path.parent), "warn")

    menu = Menu(window, _("&File"))
    menu.command(_("New campaign…"), leaving(lambda: new_campaign(host, window)))
    menu.command(_("Open…"), leaving(lambda: open_campaign(host, window)), QKeySequence.StandardKey.Open)
    menu.branch(_("Recent"), recent)
    menu.addSeparator()
    menu.command(_("Choose the game…"), leaving(lambda: game_form(window, context)))
    menu.command(
        _("Import a game or a list…"),
        leaving(lambda: take_files(files_to_open(window, context.settings, _("Import"), "*"))),
    )
    menu.command(
        _("Export the game…"),
        lambda: context.report_refusal(lambda: export_game(window, context, context.game)),
    )
    menu.addSeparator()
    menu.command(_("Save a copy…"), lambda: context.report_refusal(copy), "Ctrl+Shift+S")
    menu.command(
        _("Restore a backup…"),
        leaving(lambda: context.report_refusal(partial(restore_form, window, context, host))),
    )
    menu.command(_("Show the folder"), show_its_folder)
    menu.addSeparator()
    menu.command(_("Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
    return menu


def add_preferences(menu: Menu, host: Host) -> None:
    def fill(key: str, options: dict[str, str], branch: Menu) -> None:
        for value, text in options.items():
            branch.toggle(text, host.preference(key) == value, partial(host.prefer, key, value))

    sizes = {str(size): percent(size / 100) for size in theme.TEXT_SIZES}
    menu.branch(_("Theme"), partial(fill, "theme", {"dark": _("Dark"), "light": _("Light")}))
    menu.branch(_("Text size"), partial(fill, "text_size", sizes))
    menu.branch(_("Animation"), partial(fill, "animation", {"on": _("Animated"), "off": _("Still")}))
    shown = host.preference("details") == "on"
    menu.toggle(
        _("All the odds, figures, keys and ids"),
        shown,
        partial(host.prefer, "details", "off" if shown else "on"),
    )
    menu.branch(_("Language"), partial(fill, "language", LANGUAGES))


def help_menu(window: QWidget, context: AppContext) -> Menu:
    menu = Menu(window, _("&Help"))
    menu.command(
        _("Keys"), lambda: help.keys(window, context.combat.uses if context.combat else ()), "Ctrl+K"
    )
    menu.command(_("Rules as applied"), lambda: help.rules(window))
    menu.command(_("About"), lambda: help.about(window)).setMenuRole(QAction.MenuRole.AboutRole)
    return menu
