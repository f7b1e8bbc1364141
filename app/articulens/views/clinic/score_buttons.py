"""The clinician's three keys."""

import functools
from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from articulens.clinic.model import Score
from articulens.views.clinic.wording import score_title
from articulens.views.widgets.keys import key_button


def score_buttons(owner: QWidget, scored: Callable[[Score], object]) -> list[QPushButton]:
    return [
        key_button(owner, str(key), score_title(score), functools.partial(scored, score))
        for key, score in enumerate(Score, 1)
    ]
