"""The first screen: what the app is, and the next thing to do."""

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QButtonGroup

from articulens.enrolment.session import is_unfinished
from articulens.views.head import HeadView
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import Card, button, column, label, row
from articulens.views.widgets.keys import bind
from articulens.views.widgets.notices import Glyph
from cgmr_core.articulation import pose
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, VOICELESS

_SAMPLE_SOUNDS = ("T", "K", "S", "TH", "R", "L", "M", "IY", "AA")


class HomePage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.title = label(role="prompt", wrap=True)
        lead = tr("Speak, and watch a tongue, lips and jaw move beside a model speaker's.")
        self._choices = _Choice("microphone", "primary"), _Choice("compare"), _Choice("play")
        self.enrol, self.explore, self.demo = (choice.action for choice in self._choices)
        self.enrol.clicked.connect(self._next_step)
        self.explore.clicked.connect(lambda: state.go("guided" if state.speaker.adapted else "practice"))
        self.demo.clicked.connect(lambda: state.go("demo"))
        bind(self, "Ctrl+D", self.demo.click)
        self._reference = label(role="caption", wrap=True)
        left = column(None, self.title, label(lead, "muted", wrap=True), 14, *self._choices, 4, self._reference, None)

        self.head = HeadView()
        self._sound = _SAMPLE_SOUNDS[0]
        self._from = self._shown = pose(self._sound)
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=350)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._move)
        self.sounds = QButtonGroup(self)
        for index, sound in enumerate(_SAMPLE_SOUNDS):
            toggle = button(IPA[sound], role="quiet", name=tr("Show the sound {sound}", sound=IPA[sound]))
            toggle.setCheckable(True)
            toggle.setChecked(sound == self._sound)
            self.sounds.addButton(toggle, index)
        self.sounds.idToggled.connect(self._choose)
        caption = label(tr("Choose a sound to see its modelled shape."), "caption", centred=True)
        self.head.setMaximumHeight(520)
        right = column(None, self.head, row(None, *self.sounds.buttons(), None, spacing=2), caption, None)
        right.setStretch(1, 20)
        layout = row(left, right, spacing=32)
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self._move(1.0)
        state.speaker_changed.connect(self.enter)
        state.theme_changed.connect(self.enter)

    def enter(self) -> None:
        state, person = self.state, self.state.person
        self.head.set_style(state.head_style(labels=True))
        self._reference.setText(tr("Reference: {label}", label=state.pack.label))
        self.title.setText(tr("Hello, {name}", name=person.name) if person else tr("See how you speak"))
        first, second, third = self._choices
        unfinished = person is not None and is_unfinished(person)
        self._enrols = unfinished or not state.speaker.adapted
        if unfinished:
            first.offer(tr("Finish enrolling"), tr("Your takes so far are saved."), tr("Carry on"))
        elif self._enrols:
            first.offer(tr("Make it yours"), tr("Read for a minute to fit it to your voice."), tr("Enrol"))
        else:
            first.offer(tr("Say any word"), tr("Compare it, sound by sound."), tr("Practise"))
        if state.speaker.adapted:
            second.offer(tr("Work on one sound"), tr("From syllables to sentences."), tr("Start a lesson"))
        else:
            second.offer(tr("Try it now"), tr("Say a word, without enrolling first."), tr("Practise"))
        third.offer(tr("See it work"), tr("With a synthetic voice, no microphone."), tr("Watch the demo"))

    def _next_step(self) -> None:
        if self._enrols:
            self.state.go("enrol", person=self.state.person)
        else:
            self.state.go("practice")

    def _choose(self, index: int, chosen: bool) -> None:
        if chosen:
            self._glide.stop()
            self._sound, self._from = _SAMPLE_SOUNDS[index], self._shown
            self._glide.start()

    def _move(self, share: float) -> None:
        self._shown = self._from + share * (pose(self._sound) - self._from)
        self.head.set_pose(self._shown, voicing=float(self._sound not in VOICELESS))


class _Choice(Card):
    def __init__(self, icon: str, role: str = "") -> None:
        super().__init__()
        self._title, self._text = label(role="heading"), label(role="muted", wrap=True)
        self.action = button("", role=role)
        self.action.setMinimumWidth(144)
        line = row(Glyph(icon, 28), column(self._title, self._text, spacing=3), self.action, spacing=16)
        line.setStretch(1, 1)
        self.body.addLayout(line)

    def offer(self, title: str, text: str, action: str) -> None:
        self._title.setText(title)
        self._text.setText(text)
        self.action.setText(action)
