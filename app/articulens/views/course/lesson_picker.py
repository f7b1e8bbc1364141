"""Choosing a lesson: a sound, a contrast or a topic."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QSizePolicy, QTabWidget, QWidget

from articulens.course.learner import learner_of
from articulens.course.today import course_of
from articulens.feedback.targets import held_pose
from articulens.language import material
from articulens.takes.pairing import Pose
from articulens.views.state import AppState
from articulens.views.takes.heads import StudioHead
from articulens.views.widgets import Card, PageHeader, button, column, holding, label, named, row, scrolling
from articulens.views.widgets.forms import Choices
from cgmr_core.messages import tr
from cgmr_core.phones import FRICATIVES

_COLUMNS, _SUGGESTED = 6, 3


class LessonPicker(QWidget):
    """Made for the current speaker, whose pack has phone labels."""

    chosen = Signal(str)
    """A lesson's key."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, pack = state, state.pack
        self.sound, self.suggested = "", list[str]()
        self.tiles: dict[str, QPushButton] = {}
        self._group, self._signs = QButtonGroup(self), {sound: label(centred=True) for sound in pack.language.sounds}
        self._head, self._title, self._how = StudioHead(state, 0), label(role="heading", wrap=True), label(wrap=True)
        self._head.set_outline(pack.outline, pack.channels)
        self._how.setMinimumHeight(88)
        self._how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.contrast = Choices({}, name=tr("Sound to contrast it with"))
        self.start = button(tr("Start the lesson"), self._start, role="record", icon="play")
        mirror = button(tr("Try it in the mirror"), lambda: state.go("mirror", sound=self.sound), role="link")
        source = label(pack.label, "caption", wrap=True)
        preview = Card(
            self._head, source, self._title, self._how, self.contrast, self.start, mirror, spacing=6, margin=14
        )
        preview.body.setStretch(0, 1)
        preview.setFixedWidth(300)
        self.suggestions = [
            button("", partial(self._pick_suggested, rank), icon="target") for rank in range(_SUGGESTED)
        ]
        self._suggestions = holding(
            column(label(tr("Yours to work on"), "heading"), row(*self.suggestions, None, spacing=6))
        )
        self._suggestions.hide()
        lists = column(self._suggestions, spacing=8)
        for title, members in pack.language.groups().items():
            lists.addWidget(label(title, "heading"))
            lists.addLayout(self._grid(members))
        lists.addStretch()
        self.tabs = named(QTabWidget(), tr("Kinds of lesson"))
        named(self.tabs.tabBar(), tr("Kinds of lesson"))
        self.tabs.addTab(holding(column(10, row(scrolling(lists), preview, spacing=14), spacing=0)), tr("Sounds"))
        self.topics: dict[str, QPushButton] = {}
        if pack.language.fits_network:
            self.tabs.addTab(scrolling(column(4, self._topics(), None)), tr("Words and phrases"))
        self.setLayout(column(PageHeader(tr("Lessons")), self.tabs, spacing=4))
        self.pick(next(iter(pack.language.groups().values()))[0])

    def refresh(self, sound: str = "") -> None:
        """Pick `sound`, or else the one that most needs work, once that is known."""
        state = self._state
        person, pack, audience = state.person, state.pack, state.settings.audience
        for one, sign in self._signs.items():
            sign.setText(pack.language.sign(one))
            named(self.tiles[one], pack.language.title(one))
        self.pick(picked := sound if sound in self.tiles else self.sound)
        if sound:
            self.tabs.setCurrentIndex(0)

        def suggest(weak: list[str]) -> None:
            self.suggested = weak[:_SUGGESTED]
            for link, one in zip_longest(self.suggestions, self.suggested):
                link.setVisible(bool(one))
                link.setText(pack.language.caption(one) if one else "")
            self._suggestions.setVisible(bool(weak))
            if weak and not sound and self.sound == picked:
                self.pick(weak[0])

        state.tasks.in_thread(self, lambda: course_of(person, pack, audience, lambda _: None).weak(), done=suggest)

    def pick(self, sound: str) -> None:
        speaker, language = self._state.speaker, self._state.pack.language
        self.sound = sound
        self.tiles[sound].setChecked(True)
        voicing, hiss = float(language.is_voiced(sound)), float(sound in FRICATIVES)
        self._head.show_pose(Pose(held_pose(sound, speaker), voicing, frication=hiss))
        self._title.setText(language.title(sound))
        self._how.setText(language.how_to_make(sound, retroflex=speaker.retroflex))
        others = {other: tr("Against {0}", language.title(other)) for other in language.contrasts(sound)}
        self.contrast.offer({None: tr("This sound alone"), **others})

    def _pick_suggested(self, rank: int) -> None:
        self.pick(self.suggested[rank])

    def _grid(self, sounds: Sequence[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, sound in enumerate(sounds):
            self._signs[sound].setStyleSheet("font-size: 20px; font-weight: 600")
            word = label(self._state.pack.language.key_word(sound), "caption", centred=True)
            self.tiles[sound] = tile = _tile(self._signs[sound], word, height=40)
            tile.setCheckable(True)
            tile.clicked.connect(lambda _=False, sound=sound: self.pick(sound))
            self._group.addButton(tile)
            grid.addWidget(tile, *divmod(index, _COLUMNS))
        return grid

    def _topics(self) -> QGridLayout:
        grid, is_child = QGridLayout(), learner_of(self._state.person, self._state.settings.audience).is_child
        grid.setSpacing(10)
        for index, topic in enumerate(topic for topic in material.topics().values() if material.suits(topic, is_child)):
            title, summary = (
                label(tr(topic.title), "heading", centred=True),
                label(tr(topic.summary), "muted", centred=True),
            )
            self.topics[topic.topic] = tile = named(_tile(title, summary, height=64), title.text())
            tile.clicked.connect(lambda _=False, key=topic.topic: self.chosen.emit(key))
            grid.addWidget(tile, *divmod(index, 2))
        return grid

    def _start(self) -> None:
        self.chosen.emit(" ".join(filter(None, (self.sound, self.contrast.value))))


def _tile(*lines: QWidget, height: int) -> QPushButton:
    tile = button("")
    tile.setLayout(column(None, *lines, None, spacing=0))
    tile.setStyleSheet(f"QPushButton {{ min-height: {height}px }}")
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return tile
