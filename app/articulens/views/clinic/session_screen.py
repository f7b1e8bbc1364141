"""A session in the window, for one client or a group."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QPushButton, QSizePolicy, QWidget

from articulens.clinic.caseload import person_of
from articulens.clinic.group import Group
from articulens.clinic.model import Phase, Score, Support, Trial
from articulens.clinic.sitting import Sitting
from articulens.enrolment.session import enrolled_microphone
from articulens.views.clinic.client_screen import ClientScreen
from articulens.views.clinic.conductor import Conductor
from articulens.views.clinic.playback import PlaybackDialog
from articulens.views.clinic.score_buttons import score_buttons
from articulens.views.clinic.session_panel import SessionPanel
from articulens.views.state import AppState
from articulens.views.takes.limits import EstimateLine
from articulens.views.takes.tries import TryChooser
from articulens.views.widgets import button, column, confirm, holding, row
from articulens.views.widgets.forms import OneLine
from articulens.views.widgets.keys import bind, key_button, with_keycap
from cgmr_core.messages import tr

_COMPACT = "padding-left: 7px; padding-right: 7px"


class SessionScreen(ClientScreen):
    """It shows counts and never a percentage, since the client may be watching."""

    def __init__(self, state: AppState, group: Group) -> None:
        super().__init__(state)
        self.group = group
        self.conductor = conductor = Conductor(state, group, self.staging, self)
        self.panel = SessionPanel(self, conductor)
        self.record.recorded.connect(conductor.keep)
        middle = row(column(self.stage, EstimateLine(), spacing=0), self.panel, spacing=10)
        middle.setStretch(0, 1)
        self.setLayout(column(self._top_bar(), self._member_bar(), middle, self._bottom_bar(), spacing=6))
        for key, rating in zip("QWE", Score, strict=True):
            with_keycap(self, key, self.stage.rating_buttons[rating])
        for side, key in enumerate(("Left", "Right")):
            bind(self, key, functools.partial(conductor.point, side))
        self.panel.recent.itemDoubleClicked.connect(lambda: self._open_trial(self.panel.recent.value))
        conductor.changed.connect(self._refresh)
        conductor.remarked.connect(self.status.setText)
        self._remarked_step: object = None

    @property
    def sitting(self) -> Sitting:
        """That of the member whose turn it is."""
        return self.group.sitting

    def begin(self) -> None:
        def find_speaker(sitting: Sitting) -> None:
            person = person_of(sitting.records, sitting.client)
            microphone = enrolled_microphone(person)
            self._state.find_speaker(
                self, person, lambda speaker: self.conductor.use(sitting, speaker, microphone * speaker.adapted)
            )

        for sitting in self.group.members:
            find_speaker(sitting)

    def close_down(self) -> None:
        self.conductor.close_down()
        super().close_down()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(310 if self.width() > 950 else 264)

    def _top_bar(self) -> QWidget:
        self.client_view = key_button(self, "C", tr("Client view"), self._refresh, "quiet")
        self.client_view.setCheckable(True)
        self.next_phase = button("", lambda: self.conductor.move("next phase"))
        self.leave_focus(self.next_phase)
        self.name = OneLine(role="muted")
        controls = (self.client_view, self.second_screen, self.next_phase, self.pause, self.finish)
        line = row(self.counter, 8, self.name, *controls, spacing=6)
        line.setStretch(2, 1)
        return holding(line)

    def _member_bar(self) -> QWidget:
        self.members, turns = list[QPushButton](), QButtonGroup(self)
        self.next_turn = key_button(self, "N", tr("Next turn"), self.conductor.turn_to)
        for index in range(len(self.group.members)):
            self.members.append(member := button("", functools.partial(self.conductor.turn_to, index)))
            member.setCheckable(True)
            member.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            turns.addButton(member)
        self.leave_focus(*self.members)
        line = row(*self.members, self.next_turn, spacing=6)
        for index in range(len(self.members)):
            line.setStretch(index, 1)
        bar = holding(line)
        if len(self.members) == 1:
            bar.hide()
            self.next_turn.setEnabled(False)
        return bar

    def _bottom_bar(self) -> QWidget:
        conductor = self.conductor
        self.scores = score_buttons(self, conductor.score)
        for each in self.scores:
            each.setStyleSheet("font-size: 15px; font-weight: 600; padding: 11px 10px")
        self.undo = key_button(self, "Z Ctrl+Z Backspace", tr("Undo"), conductor.undo, "quiet")
        self.skip = key_button(self, "X", tr("Skip"), lambda: conductor.move("skip"), "quiet")
        self.model = key_button(self, "A", tr("Model"), conductor.hear_model, "quiet")
        self.replay = key_button(self, "S", tr("Hear try"), conductor.hear_try, "quiet")
        self.compare = key_button(self, "D", tr("Side by side"), self._open_latest, "quiet")
        self.mirror = key_button(self, "M", tr("Mirror"), conductor.toggle_mirror, "quiet")
        self.supports = {
            support: key_button(
                self, key, support.shown.capitalize(), functools.partial(conductor.choose_support, support)
            )
            for key, support in zip("IOP", Support, strict=True)
        }
        for each in (*self.supports.values(), self.mirror):
            each.setCheckable(True)
        aids = (self.model, self.replay, self.compare, self.mirror)
        for each in (*self.supports.values(), *aids, self.undo, self.skip):
            each.setStyleSheet(_COMPACT)
        self._clinicians = (*self.scores, *self.supports.values(), self.undo, self.skip, self.compare, self.mirror)
        self.tries = TryChooser(self.staging)
        remarks = row(self.meter, 8, self.tries, self.status, spacing=6)
        remarks.setStretch(3, 1)
        keys = row(self.record, 4, *self.scores, None, self.undo, self.skip, spacing=5)
        return holding(column(keys, row(*self.supports.values(), None, *aids, spacing=3), remarks, spacing=4))

    def _refresh(self) -> None:
        sitting, for_client = self.sitting, self.client_view.isChecked()
        turn, support = sitting.turn, sitting.support
        self.panel.refresh()
        self.panel.setHidden(for_client)
        for control in (*self._clinicians, self.pause, self.finish):
            control.setHidden(for_client)
        for control in (*self.scores, self.skip, self.model):
            control.setEnabled(turn is not None)
        self.record.setEnabled(turn is not None and not sitting.is_listening)
        self.undo.setEnabled(sitting.can_undo)
        self.replay.setEnabled(bool(sitting.trials) and not sitting.is_listening)
        self.compare.setEnabled(self.replay.isEnabled() and not sitting.is_probing)
        self.mirror.setEnabled(sitting.is_practising)
        self.mirror.setChecked(self.conductor.shows_mirror)
        for each, control in self.supports.items():
            control.setChecked(each is support)
            control.setEnabled(support is not None and (sitting.is_practising or each is not Support.CUED))
        self.next_phase.setVisible(turn is not None and not for_client)
        self.next_phase.setEnabled(not sitting.waiting)
        endings = {Phase.PRACTICE: tr("End practice"), Phase.LISTENING: tr("End listening")}
        self.next_phase.setText(endings.get(turn.phase, tr("End probe")) if turn else "")
        self._show_counts()
        if (step := sitting.progress.step) != self._remarked_step:
            self._remarked_step = step
            text = tr("{0} of {1}: up to {2}.") if step and step.up else tr("{0} of {1}: back to {2}.")
            self.status.setText(text.format(step.correct, step.trials, step.level.plural) if step else "")

    def _show_counts(self) -> None:
        sitting, turn = self.sitting, self.sitting.turn
        if turn:
            done, planned = sitting.progress.position(turn.phase)
            names = {Phase.BEFORE: tr("Probe before"), Phase.AFTER: tr("Probe after"), Phase.LISTENING: tr("Listening")}
            self.counter.setText(tr("{0} {1} of {2}", names.get(turn.phase, tr("Trial")), done + 1, planned))
        else:
            self.counter.setText(tr("Trials: {0}", len(sitting.scored)))
        self.name.setText(sitting.client.name if len(self.members) == 1 else "")
        room = (self.window().width() - 170) // len(self.members) - 50
        for member, control in zip(self.group.members, self.members, strict=True):
            name = control.fontMetrics().elidedText(member.client.name, Qt.TextElideMode.ElideRight, room)
            name = name.replace("&", "&&")
            control.setText(name if member.turn else f"{name} ✓")
            control.setChecked(member is sitting)

    def _open_latest(self) -> None:
        self._open_trial(self.panel.recent.value or self.sitting.waiting or self.sitting.trials[-1])

    def _open_trial(self, trial: Trial) -> None:
        if not self.sitting.is_probing and (audio := self.conductor.audio_of(trial)) is not None:
            self._state.recorder.cancel()
            self.staging.transport.stop()
            target = self.sitting.targets[trial.target_id]
            owner = self.sitting.records.client_folder(self.sitting.client.id)
            PlaybackDialog(self, self._state, trial, target, audio, self.staging.speaker, owner).open()

    def ask_to_finish(self) -> None:
        if self.group.is_done:
            self._finish()
        else:
            question = tr("The plan is not done. A finished session keeps its trials, but cannot be resumed.")
            confirm(self, question, tr("Finish now"), self._finish)

    def _finish(self) -> None:
        self.group.finish()
        self.ended.emit()
