"""The demo: real adaptation to a synthetic voice, then its takes on the practice page."""

import tempfile
from pathlib import Path

from PySide6.QtCore import Qt

from articulens.demo import enrol_demo, examples
from articulens.people import Person
from articulens.views.enrolment.adaptation_step import AdaptationStep
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import PageHeader, column, discard
from cgmr_core.messages import tr


class DemoPage(Page):
    """The demo voice is the current person only while its examples are on show, and leaves nothing behind."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.step: AdaptationStep | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="articulens-demo-", ignore_cleanup_errors=True)
        self.destroyed.connect(self._folder.cleanup)
        self._voice: Person | None = None
        self._user: Person | None = None
        self._turning, self._text = False, ""
        subtitle = tr("A second synthetic voice enrols, just as you would, and then practises.")
        self._layout = column(PageHeader(tr("Demo"), subtitle), spacing=14)
        self.setLayout(self._layout)
        state.navigated.connect(self._end_unless_turning)
        state.recorder.active_changed.connect(self._hand_over, Qt.ConnectionType.QueuedConnection)

    def enter(self) -> None:
        arguments = Path(self._folder.name), tr("Synthetic demo")
        self.step = AdaptationStep(self.state, tr("Learning the demo voice…"), enrol_demo, *arguments)
        self.step.done.connect(self._start)
        self.step.cancelled.connect(lambda: self.state.go("home"))
        self._layout.addWidget(self.step, 1)
        self.step.begin()

    def leave(self) -> None:
        if self.step:
            self.step.abandon()
            discard(self.step)
            self.step = None

    def _start(self, voice: Person) -> None:
        self._voice, self._user = voice, self.state.person
        self.state.set_person(voice, remember=False)
        self._show_example(0)

    def _show_example(self, index: int) -> None:
        takes = examples()
        take = takes[index]
        self._turning, self._text = True, take.text
        try:
            self.state.go("practice", file=take.path, text=take.text, title=tr("Demo voice"), play=True)
        finally:
            self._turning = False
        message = (
            tr("Demo {number} of {count}: the synthetic voice says “{text}” wrongly on purpose, as “{said}”.")
            if take.said_as
            else tr("Demo {number} of {count}: a synthetic voice says “{text}”")
        )
        actions = {tr("Next example"): lambda: self._show_example(index + 1)} if index + 1 < len(takes) else {}
        actions[tr("End the demo")] = lambda: self.state.go("home")
        text = message.format(number=index + 1, count=len(takes), text=take.text, said=take.said_as)
        self.state.guided.emit(text, "info", actions)

    def _end_unless_turning(self) -> None:
        if self._voice and not self._turning:
            voice, self._voice = self._voice, None
            if self.state.person == voice:
                self.state.set_person(self._user, remember=False)

    def _hand_over(self, recording: bool) -> None:
        """A person who records must not be drawn with the demo voice's profile."""
        if recording and self._voice:
            self.state.go("practice", text=self._text)
            self.state.notify(tr("The demo has ended. Press Record again to try it in your own voice."))
