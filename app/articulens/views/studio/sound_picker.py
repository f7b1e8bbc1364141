"""Choosing the sound, or the contrast, of a lesson."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from articulens.feedback.targets import held_pose
from articulens.practice.lessons import suggested_sounds
from articulens.takes.pairing import Pose
from articulens.views.state import AppState
from articulens.views.takes.heads import StudioHead
from articulens.views.widgets import Card, PageHeader, button, column, label, named, row, scrolling
from articulens.views.widgets.forms import Choices
from cgmr_core.messages import tr

_COLUMNS = 8


class SoundPicker(QWidget):
    """Made for the current speaker, whose pack has phone labels."""

    chosen = Signal(str, object)
    """The sound, and the one to contrast it with or None."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, pack = state, state.pack
        self.sound = ""
        self.tiles: dict[str, QPushButton] = {}
        self._group = QButtonGroup(self)
        self._head, self._title, self._how = StudioHead(state, 0), label(role="heading"), label(wrap=True)
        self._head.set_outline(pack.outline, pack.channels)
        self._how.setMinimumHeight(72)
        self._how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.contrast = Choices({}, name=tr("Sound to contrast it with"))
        self.start = button(tr("Start the lesson"), self._start, role="record", icon="play")
        mirror = button(tr("Try it in the mirror"), lambda: state.go("mirror", sound=self.sound), role="link")
        source = label(pack.label, "caption", wrap=True)
        preview = Card(
            self._head, source, self._title, self._how, self.contrast, self.start, mirror, spacing=8, margin=16
        )
        preview.setFixedWidth(340)
        suggested = suggested_sounds(state.speaker, state.person)
        self.suggestions = [
            button(pack.language.title(sound), partial(self.pick, sound), icon="target") for sound in suggested[:3]
        ]
        lists = column(spacing=8)
        if suggested:
            lists.addWidget(label(tr("Suggested from your enrolment"), "heading"))
            lists.addLayout(row(*self.suggestions, None, spacing=6))
        for title, members in pack.language.groups().items():
            lists.addSpacing(6)
            lists.addWidget(label(title, "heading"))
            lists.addLayout(self._grid(members))
        lists.addStretch()
        header = PageHeader(tr("Lessons"), tr("Choose a sound. You go from syllables to sentences."))
        self.setLayout(column(header, row(scrolling(lists), preview, spacing=16), spacing=12))
        self.pick((suggested or pack.language.often_trained())[0])

    def pick(self, sound: str) -> None:
        speaker, pack = self._state.speaker, self._state.pack
        self.sound = sound
        self.tiles[sound].setChecked(True)
        self._head.show_pose(Pose(held_pose(sound, speaker), float(pack.language.is_voiced(sound))))
        self._title.setText(pack.language.title(sound))
        self._how.setText(pack.language.how_to_make(sound, retroflex=speaker.retroflex))
        others = {other: tr("Against {0}", pack.language.title(other)) for other in pack.language.contrasts(sound)}
        self.contrast.offer({None: tr("This sound alone"), **others})

    def _grid(self, sounds: Sequence[str]) -> QGridLayout:
        pack, grid = self._state.pack, QGridLayout()
        grid.setSpacing(6)
        for index, sound in enumerate(sounds):
            tile = self.tiles[sound] = named(button(""), pack.language.title(sound))
            sign = label(pack.language.symbol(sound), centred=True)
            sign.setStyleSheet("font-size: 22px; font-weight: 600")
            word = label(pack.language.key_word(sound), "caption", centred=True)
            tile.setLayout(column(None, sign, word, None, spacing=0))
            tile.setCheckable(True)
            tile.setStyleSheet("QPushButton { min-height: 58px }")
            tile.clicked.connect(lambda _=False, sound=sound: self.pick(sound))
            self._group.addButton(tile)
            grid.addWidget(tile, index // _COLUMNS, index % _COLUMNS)
        return grid

    def _start(self) -> None:
        self.chosen.emit(self.sound, self.contrast.value)
