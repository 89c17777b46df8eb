"""A grid of controls, a line for each thing."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QWidget

from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, column, scrolled


def control_grid(headings: Sequence[str], lines: Sequence[Sequence[QWidget]], most: int = 440) -> QScrollArea:
    """Tab goes down each column. A column of fixed width stays so, and the others share the rest."""
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    for part, heading in enumerate(headings):
        grid.addWidget(Label(heading, "heading"), 0, part)
    columns = list(zip(*lines, strict=True))
    for part, cells in enumerate(columns):
        grid.setColumnStretch(part, int(cells[0].maximumWidth() > 1000))
        for number, cell in enumerate(cells, 1):
            grid.addWidget(cell, number, part)
    area = scrolled(column(grid, 1))
    area.setMinimumHeight(min(theme.px(33) * (len(lines) + bool(headings)), most))
    controls = (each for cells in columns for each in cells if not isinstance(each, QLabel))
    for control, following in pairwise(controls):
        QWidget.setTabOrder(control, following)
    return area
