"""The parts that every page is made of."""

from articulens.views.widgets.basics import (
    Card,
    Dialog,
    button,
    column,
    confirm,
    discard,
    holding,
    label,
    named,
    restyle,
    row,
    scrolling,
)
from articulens.views.widgets.notices import EmptyState, Notice, PageHeader
from articulens.views.widgets.recording import LevelMeter, RecordButton

__all__ = [
    "Card",
    "Dialog",
    "EmptyState",
    "LevelMeter",
    "Notice",
    "PageHeader",
    "RecordButton",
    "button",
    "column",
    "confirm",
    "discard",
    "holding",
    "label",
    "named",
    "restyle",
    "row",
    "scrolling",
]
