"""A session in the window, and the client's own window for a second screen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from articulens.clinic.model import Phase, Score, Trial
from articulens.clinic.sitting import Sitting
from articulens.tally import Tally
from articulens.views.clinic.conductor import Conductor
from articulens.views.clinic.playback import PlaybackDialog
from articulens.views.clinic.score_buttons import score_buttons
from articulens.views.clinic.session_panel import SessionPanel
from articulens.views.clinic.wording import level_titles
from articulens.views.state import AppState
from articulens.views.takes.limits import EstimateLine, estimate_text
from articulens.views.takes.stage import ClientStage
from articulens.views.takes.staging import Staging
from articulens.views.takes.tries import TryChooser
from articulens.views.widgets import LevelMeter, RecordButton, button, column, confirm, discard, holding, label, row
from articulens.views.widgets.forms import OneLine
from articulens.views.widgets.keys import key_button, with_keycap
from cgmr_core.messages import tr


class ClientWindow(QWidget):
    """It never takes the keyboard, so the clinician's keys go on working when the client taps it."""

    closed = Signal()

    def __init__(self, state: AppState, staging: Staging, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("Articulens")
        self.stage = ClientStage(state, staging)
        self.setLayout(column(self.stage, LevelMeter(state.recorder), label(estimate_text(), "caption"), margin=18))

    def appear(self, beside: QWidget) -> None:
        """Fill another screen, or with only one, open as a window that can be moved or shared."""
        if others := [screen for screen in QGuiApplication.screens() if screen is not beside.screen()]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.resize(900, 640)
            self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class SessionScreen(QWidget):
    ended = Signal()
    """The session was paused or finished."""

    def __init__(self, state: AppState, sitting: Sitting) -> None:
        super().__init__()
        self._state, self.sitting = state, sitting
        self.conductor = conductor = Conductor(state, sitting, self)
        self.stage, self.panel = ClientStage(state, conductor.staging), SessionPanel(self, conductor)
        self.client_window: ClientWindow | None = None
        self.counter, self.accuracy = label(role="heading"), label(role="heading")
        self.status = label(wrap=True)
        self.status.setFixedHeight(36)
        self.record = RecordButton(state.recorder, tr("Record (Space)"))
        self.record.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.record.recorded.connect(conductor.keep)
        self.setLayout(column(self._top_bar(), row(self.stage, self.panel, spacing=14), self._bottom_bar(), spacing=10))
        for key, rating in zip("QWE", Score, strict=True):
            with_keycap(self, key, self.stage.rating_buttons[rating])
        self.panel.recent.itemDoubleClicked.connect(lambda: self._open_trial(self.panel.recent.value))
        conductor.changed.connect(self._refresh)
        conductor.remarked.connect(self.status.setText)
        self._remarked_step: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def close_down(self) -> None:
        self._state.recorder.cancel()
        self._state.player.stop()
        self.conductor.staging.transport.stop()
        self.second_screen.setChecked(False)

    def _top_bar(self) -> QWidget:
        self.client_view = key_button(self, "C", tr("Client view"), self._refresh, "quiet")
        self.second_screen = button(tr("Second screen"), role="quiet")
        self.second_screen.toggled.connect(self._use_second_screen)
        self.next_phase = button("", lambda: self.conductor.move("next phase"))
        self.pause = button(tr("Pause"), self.ended.emit)
        self.finish = button(tr("Finish"), self._ask_to_finish, role="primary")
        controls = (self.client_view, self.second_screen, self.next_phase, self.pause, self.finish)
        for control in controls:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setCheckable(control in controls[:2])
        line = row(
            self.counter, 14, self.accuracy, 14, OneLine(self.sitting.client.name, "muted"), *controls, spacing=8
        )
        line.setStretch(4, 1)
        return holding(line)

    def _bottom_bar(self) -> QWidget:
        conductor = self.conductor
        self.scores = score_buttons(self, conductor.score)
        for each in self.scores:
            each.setStyleSheet("font-size: 15px; font-weight: 600; padding: 11px 10px")
        self.undo = key_button(self, "Z Ctrl+Z Backspace", tr("Undo"), conductor.undo, "quiet")
        self.skip = key_button(self, "X", tr("Skip"), lambda: conductor.move("skip"), "quiet")
        self.model = key_button(self, "A", tr("Hear model"), conductor.staging.hear_model, "quiet")
        self.replay = key_button(self, "S", tr("Hear try"), conductor.hear_try, "quiet")
        self.compare = key_button(self, "D", tr("Side by side"), self._open_latest, "quiet")
        self._clinicians = (*self.scores, self.undo, self.skip, self.compare)
        meter = LevelMeter(self._state.recorder)
        meter.setFixedWidth(168)
        keys = row(
            self.record, 8, *self.scores, self.undo, None, self.model, self.replay, self.compare, self.skip, spacing=6
        )
        self.tries = TryChooser(conductor.staging)
        remarks = row(meter, 8, self.tries, self.status, EstimateLine(), spacing=6)
        remarks.setStretch(3, 1)
        return holding(column(keys, remarks, spacing=2))

    def _refresh(self) -> None:
        sitting, for_client = self.sitting, self.client_view.isChecked()
        turn = sitting.turn
        probing = sitting.is_probing
        self.panel.refresh()
        self.panel.setHidden(for_client)
        for control in (*self._clinicians, self.pause, self.finish):
            control.setHidden(for_client)
        for control in (self.record, *self.scores, self.skip, self.model):
            control.setEnabled(turn is not None)
        self.undo.setEnabled(sitting.can_undo)
        self.replay.setEnabled(bool(sitting.trials))
        self.compare.setEnabled(bool(sitting.trials) and not probing)
        self.next_phase.setVisible(turn is not None and not for_client)
        self.next_phase.setEnabled(not sitting.waiting)
        self.next_phase.setText(tr("End probe") if probing else tr("End practice"))
        self._show_counts(probing)
        if (step := sitting.progress.step) != self._remarked_step:
            self._remarked_step = step
            self._tell_of_step()

    def _show_counts(self, probing: bool) -> None:
        sitting, turn = self.sitting, self.sitting.turn
        if turn:
            done, planned = sitting.progress.position(turn.phase)
            names = {Phase.BEFORE: tr("Probe before"), Phase.AFTER: tr("Probe after")}
            self.counter.setText(tr("{0} {1} of {2}", names.get(turn.phase, tr("Trial")), done + 1, planned))
        else:
            self.counter.setText(tr("{0} trials", len(sitting.scored)))
        correct, scored = sitting.accuracy
        self.accuracy.setText("" if probing or not scored else tr("{0} correct", Tally(correct, 0, scored)))

    def _tell_of_step(self) -> None:
        if not (step := self.sitting.progress.step):
            self.status.clear()
            return
        text = tr("{0} of {1}: up to {2}.") if step.up else tr("{0} of {1}: back to {2}.")
        block = self.sitting.progress.options.rule.out_of
        self.status.setText(text.format(step.correct, block, level_titles()[step.level].lower()))

    def _use_second_screen(self, on: bool) -> None:
        if on:
            self.client_window = ClientWindow(self._state, self.conductor.staging, self)
            self.client_window.closed.connect(lambda: self.second_screen.setChecked(False))
            self.client_window.appear(self)
        elif window := self.client_window:
            self.client_window = None
            discard(window)

    def _open_latest(self) -> None:
        self._open_trial(self.panel.recent.value or self.sitting.waiting or self.sitting.trials[-1])

    def _open_trial(self, trial: Trial) -> None:
        if not self.sitting.is_probing and (audio := self.conductor.audio_of(trial)) is not None:
            self._state.recorder.cancel()
            self.conductor.staging.transport.stop()
            target = self.sitting.targets[trial.target_id]
            owner = self.sitting.records.client_folder(self.sitting.client.id)
            PlaybackDialog(self, self._state, trial, target, audio, self.conductor.staging.speaker, owner).open()

    def _ask_to_finish(self) -> None:
        if self.sitting.turn is None:
            self._finish()
        else:
            question = tr("The plan is not done. A finished session keeps its trials, but cannot be resumed.")
            confirm(self, question, tr("Finish now"), self._finish)

    def _finish(self) -> None:
        self.sitting.finish()
        self.ended.emit()
