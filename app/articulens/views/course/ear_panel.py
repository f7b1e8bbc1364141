"""“Which word did you hear?” After a miss, both words play, each with its head."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QIcon
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from articulens.course.lessons import Lesson
from articulens.takes.pairing import Pairing, pair
from articulens.takes.remarks import Remark
from articulens.takes.tracks import Aim
from articulens.views.state import AppState
from articulens.views.studio.coach import RemarkBox
from articulens.views.takes.heads import HeadPair
from articulens.views.takes.transport import Transport
from articulens.views.widgets import Card, button, column, holding, label, restyle, row
from articulens.views.widgets.keys import on_key, with_keycap
from articulens.views.widgets.notices import Glyph
from cgmr_core.messages import tr

_PAUSE_AFTER_RIGHT = 800


class EarPanel(QWidget):
    finished = Signal()
    """With this question."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._lesson = state, Lesson("", "", ())
        self.transport, self.remarks = Transport(state.player, self), RemarkBox()
        self.choices = [button("", partial(self.answer, which)) for which in (0, 1)]
        for key, choice in zip(("1", "2"), self.choices, strict=True):
            with_keycap(self, key, choice)
            choice.setStyleSheet("font-size: 30px; font-weight: 600; min-height: 64px")
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._keycaps = [choice.icon() for choice in self.choices]
        self.again = on_key("L", button(tr("Hear it again"), self.play, icon="speaker"))
        self.go_on = button(tr("Next (Space)"), self.finished.emit, role="record", icon="next")
        self.heads, self._middle = HeadPair(state, self.transport), QStackedWidget()
        asking = label(tr("Which word did you hear?"), "title", centred=True, wrap=True)
        voices = label(
            tr("The voices are synthetic, and change from word to word."), "caption", centred=True, wrap=True
        )
        self._middle.addWidget(holding(column(None, row(None, Glyph("speaker", 72), None), asking, voices, None)))
        self._middle.addWidget(self.heads)
        card = Card(self._middle, self.remarks, row(*self.choices, spacing=14), row(self.again, None, self.go_on))
        card.body.setStretch(0, 1)
        self.setLayout(column(card))
        self._soon = QTimer(self, interval=_PAUSE_AFTER_RIGHT, singleShot=True)
        self._soon.timeout.connect(self.finished)

    def ask(self, lesson: Lesson) -> None:
        """The question of its present step."""
        assert lesson.step.question
        self._lesson = lesson
        self._soon.stop()
        self.transport.load(None, ("", ""))
        self._middle.setCurrentIndex(0)
        for choice, keycap, word in zip(self.choices, self._keycaps, lesson.step.question.words, strict=True):
            choice.setIcon(keycap)
            choice.setText(f" {word.shown}")
            choice.setEnabled(True)
            restyle(choice, role="")
        self.remarks.hide()
        self.go_on.setEnabled(False)
        self.play()

    def play(self) -> None:
        if self.transport.pairing:
            self.transport.seek(0)
            self.transport.play()
        elif question := self._lesson.step.question:
            self._state.player.play(question.audio(question.answer))

    def answer(self, which: int) -> None:
        lesson, language = self._lesson, self._state.pack.language
        question, index = lesson.step.question, lesson.index
        assert question
        lesson.answer(which)
        said, sound = question.words[question.answer].shown, question.sounds[question.answer]
        self.choices[1 - question.answer].setEnabled(False)
        restyle(self.choices[question.answer], role="primary")
        self.choices[question.answer].setIcon(QIcon())
        self.go_on.setEnabled(True)
        self.remarks.show()
        if which == question.answer:
            if not self.transport.pairing:
                self.remarks.say(Remark(tr("Yes, it was “{0}”", said), "", "right"))
                self._soon.start()
            return
        how = language.how_to_make(sound, retroflex=self._state.speaker.retroflex)
        self.remarks.say(Remark(tr("It was “{0}”, with {1}", said, language.title(sound)), how, "wrong"))

        def show(pairing: Pairing) -> None:
            if self._lesson is lesson and lesson.index == index and self.isVisible():
                other = next(iter(pairing.lead.places_of(Aim("", question.sounds[1]))), None)
                self.transport.load(pairing, [word.shown for word in question.words], rest_on=other)
                self.transport.set_options(hear=(question.answer, which))
                self._middle.setCurrentIndex(1)
                self.play()

        self._state.tasks.in_thread(self, lambda: pair(*question.tracks(self._state.speaker)), done=show)

    def hideEvent(self, event: QHideEvent) -> None:
        self._soon.stop()
        self.transport.stop()
