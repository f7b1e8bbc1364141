"""What enrolment found: the few sounds worth working on, each with the person's own word beside the model's."""

from functools import partial

from PySide6.QtWidgets import QWidget

from articulens.course.placement import Placement, WeakSound, clips_of
from articulens.course.today import Course, course_of
from articulens.language import material
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import (
    Card,
    EmptyState,
    PageHeader,
    button,
    column,
    discard,
    holding,
    label,
    row,
    scrolling,
)
from articulens.views.widgets.forms import day_title
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_SHOWN = 4
Clips = list[tuple[str, Floats]]


class PlacementPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.cards: list[SoundCard] = []
        self.header, self.body = PageHeader(tr("Your sounds")), QWidget()
        self.plan = button(tr("See today's practice"), lambda: state.go("home"), role="primary")
        self.again = button(tr("Take the test again"), lambda: state.go("enrol", person=state.person, anew=True))
        note = tr("The app hears some errors and misses others. This is a place to start, not a diagnosis.")
        foot = row(label(note, "caption", wrap=True), self.again, self.plan)
        foot.setStretch(0, 1)
        self._layout = column(self.header, self.body, foot, spacing=12)
        self.setLayout(self._layout)
        state.speaker_changed.connect(lambda: self._show(QWidget()))

    def enter(self) -> None:
        state = self.state
        person, speaker = state.person, state.speaker

        def read() -> tuple[Course, list[Clips]]:
            course = course_of(person, speaker.pack, state.settings.audience, lambda _: None)
            sounds = course.placement.sounds[:_SHOWN] if course.placement else ()
            return course, [clips_of(weak, person, speaker) for weak in sounds if person]

        self.read(read, lambda found: self._fill(*found))

    def _fill(self, course: Course, clips: list[Clips]) -> None:
        placement = course.placement
        self.header.set_subtitle(_about(placement) if placement else "")
        self.cards = [
            SoundCard(self.state, course, weak, heard)
            for weak, heard in zip(placement.sounds if placement else (), clips, strict=False)
        ]
        if self.cards:
            self._show(scrolling(column(*self.cards, None)))
        elif placement and placement.is_clear:
            text = tr("No sound went wrong often enough to need work.")
            self._show(EmptyState("check", tr("Your speech was clear"), text))
        else:
            text = tr(
                "No sound stood out, but too little was understood to call that clear. Try again in a quiet room."
            )
            self._show(EmptyState("info", tr("Too little was heard to tell"), text))
        self.plan.setFocus()

    def _show(self, body: QWidget) -> None:
        self._layout.replaceWidget(self.body, body)
        self._layout.setStretch(1, 1)
        discard(self.body)
        self.body = body
        body.show()


class SoundCard(Card):
    def __init__(self, state: AppState, course: Course, weak: WeakSound, clips: Clips) -> None:
        language = course.pack.language
        self.weak = weak
        self.clips = [
            button(title.format(word), partial(state.player.play, clip), icon="play")
            for title, (word, clip) in zip((tr("You: {0}"), tr("Model: {0}")), clips, strict=False)
        ]
        key = weak.topic or course.lesson_on(weak.sound)
        title = tr(material.topics()[weak.topic].title) if weak.topic else tr("Start the lesson")
        self.lesson = button(title, lambda: state.go("guided", lesson=key), icon="book")
        count = tr("Wrong in {0} of {1} chances.", weak.errors, weak.chances)
        self.text = label(f"{count} {language.came_out_as(weak.usually)}", "muted", wrap=True)
        texts = holding(column(label(language.title(weak.sound), "heading"), self.text, spacing=2))
        super().__init__(texts, row(*self.clips, None, self.lesson), spacing=8, margin=14)


def _about(placement: Placement) -> str:
    said = tr("From {0} recordings, on {1}.", placement.takes, day_title(placement.day))
    return f"{said} {tr('The most important comes first.')}" if len(placement.sounds) > 1 else said
