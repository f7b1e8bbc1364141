"""The enrolment page, which leads through the steps for any person."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from articulens.course.learner import Learner
from articulens.enrolment.session import EnrolmentSession, finish_enrolment, warm_up
from articulens.people import Person
from articulens.views.enrolment.adaptation_step import AdaptationStep
from articulens.views.enrolment.microphone_step import MicrophoneStep
from articulens.views.enrolment.person_step import PersonStep
from articulens.views.enrolment.prompt_step import PromptStep
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import PageHeader, button, column, discard
from cgmr_core.messages import tr

_MOST_LISTED = 4


class EnrolmentPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.step: QWidget | None = None
        self._session: EnrolmentSession | None = None
        self._back = ""
        self._leave_out: Callable[[str], bool] | None = None
        self.close_button = button(tr("Close"), self._close, role="quiet", icon="close")
        self.close_button.setToolTip(tr("Your takes are saved. You can carry on later."))
        self.header = PageHeader("", "", self.close_button)
        self._layout = column(self.header, spacing=14)
        self.setLayout(self._layout)

    def enter(
        self,
        person: Person | None = None,
        *,
        anew: bool = False,
        pictures: bool = False,
        leave_out: Callable[[str], bool] | None = None,
        back: str = "",
    ) -> None:
        """Enrol `person`, or someone new: from where they stopped, or `anew`.

        With `back`, the page to return to, the person is someone else's concern and does not become the current one.
        """
        self._back, self._leave_out = back, leave_out
        self.state.set_focus_mode(bool(back))
        self._set_title(person)
        step = PersonStep(self.state, person.enrolling_anew() if person and anew else person, pictures)
        step.chosen.connect(lambda *chosen: self._begin(*chosen, pictures=step.pictures.isChecked()))
        self._show(step, tr("Step 1 of 3. About a minute of speech shows which sounds are worth working on."))

    def leave(self) -> None:
        self._drop_step()
        self.state.tasks.worker.rest()
        if session := self._session:
            self._session = None
            if session.count and not self._back:
                self.state.set_person(Person.open(session.person.folder))

    def open_files(self, paths: list[Path]) -> bool:
        if isinstance(self.step, PersonStep) and paths[0].is_dir():
            self.step.proceed(paths[0])
        else:
            self.state.notify(tr("To enrol from recordings, drop their folder on the first step."))
        return True

    def _set_title(self, person: Person | None) -> None:
        self.header.title.setText(tr("Enrol {name}", name=person.name) if person else tr("Find your sounds"))

    def _begin(self, person: Person, learner: Learner, folder: Path | None, *, pictures: bool) -> None:
        self._set_title(person)
        if not (person.folder / "person.json").exists() and not self._back:
            # Someone who leaves before the first take is still known tomorrow.
            self.state.set_person(person.saved())
        learner.saved()
        if folder:
            self._adapt(person, folder)
            return
        self._session = session = EnrolmentSession(person, learner, pictures=pictures, leave_out=self._leave_out)
        self._pictures = pictures
        self.state.tasks.in_worker(self, warm_up, person, failed=lambda message: None)
        self.state.tasks.in_thread(self, session.warm_up, failed=lambda message: None)
        step = MicrophoneStep(self.state)
        step.next.clicked.connect(lambda: self._prompt(session))
        self._show(step, tr("Step 2 of 3"))

    def _prompt(self, session: EnrolmentSession) -> None:
        step = PromptStep(self.state, session, self._pictures)
        step.finished.connect(lambda: self._adapt(session.person))
        self._show(step, tr("Step 3 of 3"))
        step.begin()

    def _adapt(self, person: Person, folder: Path | None = None) -> None:
        step = AdaptationStep(self.state, tr("Listening to your recordings…"), finish_enrolment, person, folder)
        step.cancelled.connect(lambda: self._prompt(self._session) if self._session else self._close())
        step.done.connect(lambda left_out: self._conclude(step, Person.open(person.folder), left_out))
        self._show(step, "")
        step.begin()

    def _conclude(self, step: AdaptationStep, person: Person, left_out: list[str]) -> None:
        self._session = None
        lines = left_out[:_MOST_LISTED] + ["…"] * (len(left_out) > _MOST_LISTED)
        warning = "\n".join([tr("Recordings left out: {count}", count=len(left_out)), *lines])
        if self._back:
            self._close()
            if left_out:
                self.state.notify(warning, "warning")
            return
        self.state.set_person(person)
        if self.state.pack.language.fits_network:
            self.state.go("placement")
            if left_out:
                self.state.notify(warning, "warning")
            return
        practise = button(tr("Start practising"), lambda: self.state.go("practice"), role="primary")
        step.conclude(tr("You are ready"), tr("The reference is now fitted to your recordings."), practise)
        if left_out:
            step.notice.say(warning, "warning")

    def _close(self) -> None:
        self.state.go(self._back or "home")

    def _show(self, step: QWidget, subtitle: str) -> None:
        self._drop_step()
        self.step = step
        self.header.set_subtitle(subtitle)
        self._layout.addWidget(step, 1)
        step.show()
        step.setFocus()

    def _drop_step(self) -> None:
        if self.step:
            if isinstance(self.step, AdaptationStep):
                self.step.abandon()
            self.state.player.stop()
            discard(self.step)
            self.step = None
