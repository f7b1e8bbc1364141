"""The third step: prompts, one at a time."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from articulens.audio.checks import Problem
from articulens.enrolment.session import EnrolmentSession, Outcome, Review, prepare
from articulens.language.wordbank import picture
from articulens.views.state import AppState
from articulens.views.widgets import Card, LevelMeter, Notice, RecordButton, button, column, label, named, restyle, row
from articulens.views.widgets.keys import on_key
from articulens.views.widgets.recording import PauseChoice
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class PromptStep(QWidget):
    """With `pictures`, or a prompt without text, each prompt is played first, to be repeated."""

    finished = Signal()

    def __init__(self, state: AppState, session: EnrolmentSession, pictures: bool) -> None:
        super().__init__()
        self._state, self.session, self._pictures = state, session, pictures
        self._newest: Floats | None = None
        self._records_after_playing = self._warned_of_band = False
        self.checking = False

        self.instruction, self.words = label(role="muted", centred=True), label(role="prompt", wrap=True, centred=True)
        self.picture = named(QSvgWidget(), tr("Picture of the word"))
        self.picture.setFixedSize(140, 140)
        self.listen = button(tr("Listen"), self._play_prompt, icon="speaker")
        self.record = RecordButton(state.recorder)
        self.skip = button(tr("Skip"), self._skip, icon="skip")
        self.replay = button(tr("Hear my last take"), self._replay, role="quiet", icon="play")
        self.redo = button(tr("Redo the last one"), self._redo, role="quiet", icon="redo")
        for control, key in ((self.listen, "L"), (self.skip, "S"), (self.replay, "P"), (self.redo, "R")):
            on_key(key, control)
        self.hands_free = QCheckBox(tr("Keep going by itself"))
        self.hands_free.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hands_free.setToolTip(tr("After each take, start recording the next"))
        on_key("K", self.hands_free)
        self.notice, meter = Notice(), LevelMeter(state.recorder)
        meter.setFixedWidth(380)
        self.bar = named(QProgressBar(maximum=100), tr("Speech recorded so far"))
        self.tally = label(role="muted", wrap=True)
        self.finish = button(tr("Finish"), self.finished.emit)

        keys = row(
            label(tr("Tap Space and speak, or hold it while you speak."), "caption", wrap=True), PauseChoice(state)
        )
        keys.setStretch(0, 1)
        stage = Card(
            *(self.instruction, None, row(None, self.picture, None), self.words, None, self.notice),
            *(row(None, self.listen, self.record, self.skip, None, spacing=14), row(None, meter, None), keys),
        )
        options = row(self.replay, self.redo, None, self.hands_free)
        layout = column(stage, options, row(column(self.tally, self.bar, spacing=6), self.finish, spacing=20))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.record)

        self.record.recorded.connect(self._check)
        state.player.finished.connect(self._after_playing)
        state.recorder.started.connect(self.notice.clear)

    def begin(self) -> None:
        self._present(carry_on=False)

    def _present(self, *, carry_on: bool) -> None:
        """Show the current prompt. `carry_on` allows recording to start by itself."""
        session, prompt = self.session, self.session.prompt
        drawing = picture(prompt.text) if prompt and self._pictures else None
        self.picture.setVisible(drawing is not None)
        if drawing:
            self.picture.load(str(drawing))
        by_ear = bool(prompt and (self._pictures or not prompt.text))
        self.instruction.setText(
            "" if not prompt else tr("Listen, then say it") if by_ear else tr("Say this in your usual voice")
        )
        if prompt:
            self.words.setText(prompt.title if prompt.text else tr("Repeat what you hear"))
        else:
            self.words.setText(tr("That was the last one."))
        self.words.setStyleSheet("font-size: 20px" if len(self.words.text()) > 110 else "")
        self.bar.setValue(int(100 * session.fraction))
        enough = session.fraction == 1 and session.can_finish
        tally = (
            tr("{count} recorded. That is enough: finish now, or add more.")
            if enough
            else tr("{count} recorded. Keep going until the bar is full.")
        )
        self.tally.setText(tally.format(count=session.count))
        restyle(self.finish, role="primary" if enough else "")
        self._enable()
        (self.finish if enough else self.record).setFocus()
        carry_on = carry_on and self.hands_free.isChecked() and prompt is not None and not enough
        if by_ear and not enough:
            self._play_prompt()
            self._records_after_playing = carry_on
        elif carry_on:
            self.record.start()

    def _enable(self) -> None:
        for control in (self.listen, self.record, self.skip):
            control.setEnabled(self.session.prompt is not None and not self.checking)
        self.replay.setEnabled(self._newest is not None)
        self.redo.setEnabled(self.session.last is not None and not self.checking)
        self.finish.setEnabled(self.session.can_finish and not self.checking)

    def _play_prompt(self) -> None:
        if self.session.prompt:
            self._play(self.session.pack.audio(self.session.prompt))

    def _replay(self) -> None:
        if self._newest is not None:
            self._play(self._newest)

    def _play(self, audio: Floats) -> None:
        self._records_after_playing = False
        self._state.player.play(audio)

    def _after_playing(self) -> None:
        if self._records_after_playing and self.isVisible():
            self.record.start()
        self._records_after_playing = False

    def _skip(self) -> None:
        self._move(self.session.skip)

    def _redo(self) -> None:
        self._move(self.session.redo_last)

    def _move(self, move: Callable[[], None]) -> None:
        self._state.recorder.cancel()
        self._state.player.stop()
        self.notice.clear()
        move()
        self._present(carry_on=False)

    def _check(self, audio: Floats) -> None:
        self._newest, self.checking = audio, True
        self.notice.clear()
        # Otherwise the focus would pass from the disabled button to the next, which Space would then press.
        self.words.setFocus()
        self._enable()
        self._state.tasks.in_thread(
            self, self.session.review, self.session.prompt, audio, done=self._decide, failed=self._check_failed
        )

    def _check_failed(self, message: str) -> None:
        self._end_check()
        self.notice.fail(message)

    def _end_check(self) -> None:
        self.checking = False
        self._enable()
        self.record.setFocus()

    def _decide(self, review: Review) -> None:
        self._end_check()
        outcome = self.session.decide(review)
        if outcome is Outcome.KEEP:
            self._keep(review)
            return
        actions: dict[str, Callable[[], object]] = {}
        if outcome is Outcome.ASK:
            actions[tr("Try again")] = self.record.start
            if review.problem is None or review.problem.leaves_speech:
                actions[tr("Keep it")] = lambda: self._keep(review)
            actions[tr("Skip")] = self._skip
        question = tr("That did not sound quite like these words. If it is how you say them, keep it.")
        self.notice.say(
            review.problem.advice if review.problem and not review.other_words else question, "warning", actions
        )
        for before, after in pairwise([self.record, *self.notice.buttons]):
            self.setTabOrder(before, after)

    def _keep(self, review: Review) -> None:
        self._state.recorder.cancel()
        try:
            take = self.session.keep(review, self._state.recorder.device)
        except InputError as error:
            message = tr("This take could not be saved. Free some disk space, then save it again. {cause}")
            self.notice.say(message.format(cause=error), "error", {tr("Save again"): lambda: self._keep(review)})
            return
        # Preparing only saves time later: adaptation reports anything that is wrong.
        self._state.tasks.in_worker(self, prepare, self.session.person, take, failed=lambda message: None)
        warn = review.problem is Problem.NARROW_BAND and not self._warned_of_band
        if self.isVisible():
            self._present(carry_on=not warn)
        if warn:
            self._warned_of_band = True
            self.notice.say(Problem.NARROW_BAND.advice, "warning")
