"""Making a reference in steps: the folder, its sensors if it has any, and the build."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QStackedWidget, QWidget

from articulens.corpora.building import SHORT_MINUTES, build_and_report
from articulens.packs.catalogue import BUILT_IN, open_pack, pack_folder
from articulens.views.references.folder_step import FolderStep
from articulens.views.references.sensors_step import SensorsStep
from articulens.views.state import AppState
from articulens.views.tasks import Task
from articulens.views.widgets import Notice, PageHeader, button, column, confirm, label, named, row
from cgmr_core.messages import tr

_BAR_STEPS = 1000


class Wizard(QWidget):
    built = Signal(str)
    closed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._task: Task | None = None
        self.header, self.notice = PageHeader(tr("New reference")), Notice()
        self.folder_step, self.sensors_step = FolderStep(state.tasks, self.notice), SensorsStep(state, self.notice)
        self.bar = named(QProgressBar(maximum=_BAR_STEPS, textVisible=False), tr("Progress"))
        self._notes_title = label(tr("Left out or changed"), "heading")
        self.notes = named(QPlainTextEdit(readOnly=True), self._notes_title.text())
        self._build_step = QWidget()
        self._build_step.setLayout(layout := column(self.bar, self._notes_title, self.notes, None))
        layout.setStretchFactor(self.notes, 100)
        self._steps = QStackedWidget()
        for step in (self.folder_step, self.sensors_step, self._build_step):
            self._steps.addWidget(step)
        self.cancel = button(tr("Cancel"), self._cancel)
        self.back = button(tr("Back"), self._go_back, icon="back")
        self.next = button("", self._go_on, role="primary")
        buttons = row(self.cancel, None, self.back, self.next)
        self.setLayout(column(self.header, self.notice, self._steps, buttons, spacing=14))
        self._finished = False
        self.folder_step.changed.connect(self._refresh)
        self.sensors_step.changed.connect(self._refresh)

    @property
    def building(self) -> bool:
        return self._task is not None

    def restart(self) -> None:
        self.folder_step.clear()
        self._show(self.folder_step)

    def _show(self, step: QWidget) -> None:
        self._finished = False
        self.notice.clear()
        self._steps.setCurrentWidget(step)
        self._refresh()
        step.setFocus()

    def _refresh(self) -> None:
        step, survey = self._steps.currentWidget(), self.folder_step.survey
        if step is self.folder_step:
            about, ready = tr("Choose a folder with one speaker's recordings."), self.folder_step.ready
            action = tr("Next") if survey and survey.sweeps else tr("Build")
        elif step is self.sensors_step:
            about, ready = tr("Check which sensor is on which part of the mouth."), self.sensors_step.ready
            action = tr("Build")
        else:
            about = tr("Reading the recordings and training. You can leave this page meanwhile.")
            about, ready, action = about if self.building else "", self._finished, tr("Done")
        self.header.set_subtitle(about)
        self.next.setText(action)
        self.next.setEnabled(ready)
        self.bar.setVisible(self.building)
        self.back.setVisible(step is not self.folder_step and not self.building and not self._finished)
        self.cancel.setVisible(not self._finished)

    def _go_on(self) -> None:
        step, survey, name = self._steps.currentWidget(), self.folder_step.survey, self.folder_step.name.text().strip()
        if step is self._build_step or survey is None:
            self.closed.emit()
        elif pack_folder(name) == pack_folder(BUILT_IN):
            self.notice.fail(tr("That is the built-in reference's name. Choose another."))
        elif step is self.folder_step and survey.sweeps:
            self._show(self.sensors_step)
            self.sensors_step.show_survey(survey)
        elif pack_folder(name).exists():
            question = tr("There is already a reference called “{0}”. Replace it?", name)
            confirm(self, question, tr("Replace"), self._build)
        else:
            self._build()

    def _go_back(self) -> None:
        survey = self.folder_step.survey
        to_sensors = self._steps.currentWidget() is self._build_step and survey and survey.sweeps
        self._show(self.sensors_step if to_sensors else self.folder_step)

    def _build(self) -> None:
        form = self.folder_step
        assert form.survey
        mapping = self.sensors_step.mapping if form.survey.sweeps else None
        self.bar.setValue(0)
        self.notes.clear()
        self._show_notes(False)
        self._task = self._state.tasks.in_worker(
            self,
            build_and_report,
            *(form.name.text(), form.survey.folder, mapping, form.credits.text()),
            done=self._succeed,
            failed=self._fail,
            progress=self._report,
        )
        self._show(self._build_step)

    def _report(self, done: float, note: str) -> None:
        self.bar.setValue(max(self.bar.value(), round(done * _BAR_STEPS)))
        if note:
            self.notes.appendPlainText(note)
            self._show_notes(True)

    def _show_notes(self, shown: bool) -> None:
        self._notes_title.setVisible(shown)
        self.notes.setVisible(shown)

    def _succeed(self, name: str) -> None:
        self._task, self._finished = None, True
        pack = open_pack(name)
        message = tr("{label} is ready. Prompts: {prompts}. Minutes of speech: {minutes:.1f}.")
        if (minutes := pack.manifest.speech_seconds / 60) < SHORT_MINUTES:
            message += " " + tr("With so little, the picture will be rough: ten minutes are better.")
        self.notice.say(message.format(label=pack.label, prompts=len(pack.prompts), minutes=minutes), "success")
        self._refresh()
        self.next.setFocus()
        self.built.emit(name)

    def _fail(self, message: str) -> None:
        self._task = None
        message = tr("The reference was not made. {0}", message)
        self.notice.fail(message)
        if not self.isVisible():
            self._state.fail(message)
        self._refresh()

    def _cancel(self) -> None:
        """Stop a build and keep its settings, or else leave the wizard."""
        if self._task is None:
            self.closed.emit()
            return
        self._task.cancel()
        self._task = None
        self._go_back()
        self.notice.say(tr("Stopped."))
