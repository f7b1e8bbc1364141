"""Guided practice: choose a sound, then listen, say, see and retry on one key."""

from PySide6.QtWidgets import QProgressBar, QStackedLayout, QTabBar, QWidget

from articulens.practice.lessons import Lesson, NextMove, Stage, plan_lesson
from articulens.takes.attempts import Attempt
from articulens.takes.remarks import Remark
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.studio.sound_picker import SoundPicker
from articulens.views.studio.workbench import Workbench
from articulens.views.theme import set_icon
from articulens.views.widgets import EmptyState, button, column, holding, label, named, row
from articulens.views.widgets.keys import bind, on_key
from cgmr_core.messages import tr


class LessonPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.lesson: Lesson | None = None
        self.chooser: QWidget | None = None
        self._tries_at_once = False
        """Whether the step being loaded is to be tried without another key."""
        self._leads_to_take = 0
        """The playing of the reference after which the microphone opens."""
        self.bench = Workbench(state, record_key=None)
        coach = self.bench.coach
        self.go_on = button("", self._press, role="record")
        self.go_on.setToolTip(tr("Space"))
        coach.buttons.addWidget(self.go_on, 1)
        self._title, self.stages = label(role="title"), named(QTabBar(), tr("Stages of the lesson"))
        self.stages.setDrawBase(False)
        self.stages.currentChanged.connect(self._jump)
        self.progress = named(QProgressBar(), tr("Progress through the lesson"))
        self.progress.setMinimumWidth(40)
        leave = button(tr("All sounds"), self._choose, role="quiet", icon="back")
        self.again = on_key("R", button("", self._try, icon="redo", name=tr("Try it again")))
        self.back = on_key("B", button(tr("Back"), lambda: self._move(-1)))
        self.skip = on_key("N", button(tr("Skip"), lambda: self._move(1)))
        header = row(
            leave, self._title, 8, self.stages, 8, self.progress, 8, self.back, self.again, self.skip, spacing=6
        )
        self._working = holding(column(header, self.bench, spacing=12))
        self.ending = EmptyState(
            "check",
            tr("Lesson finished"),
            "",
            button(tr("Practise it again"), self._repeat, role="primary"),
            button(tr("Choose another sound"), self._choose),
            button(tr("See my progress"), lambda: state.go("history")),
        )
        self._stack = QStackedLayout(self)
        for screen in (self._working, self.ending):
            self._stack.addWidget(screen)
        bind(self._working, "Space", self._press)
        self.bench.loaded.connect(self._present)
        self.bench.loop.judged.connect(self._note)
        self.bench.loop.failed.connect(self._refresh)
        self.bench.transport.finished.connect(self._record_now)
        self.bench.transport.changed.connect(self._refresh)
        state.recorder.active_changed.connect(self._refresh)
        state.speaker_changed.connect(self._change_speaker)

    def enter(self, sound: str = "") -> None:
        """Go on with the lesson under way, or offer the sounds with `sound` picked."""
        if sound or not self.lesson:
            self._choose()
        if isinstance(self.chooser, SoundPicker) and sound in self.chooser.tiles:
            self.chooser.pick(sound)

    def begin(self, sound: str, contrast: str | None = None) -> None:
        self.state.tasks.in_thread(self, plan_lesson, self.state.pack, sound, contrast, done=self._begin)

    def _change_speaker(self) -> None:
        self.lesson = None
        self.bench.forget()
        if self.chooser:
            self.chooser.deleteLater()
            self.chooser = None
        if self.isVisible():
            self._choose()

    def _choose(self) -> None:
        self.lesson = None
        if self.chooser is None:
            if self.state.pack.has_labels:
                self.chooser = picker = SoundPicker(self.state)
                picker.chosen.connect(self.begin)
            else:
                self.chooser = EmptyState(
                    "book",
                    tr("Lessons need a reference with sound labels"),
                    tr("{0} has none. You can still repeat its recordings.", self.state.pack.label),
                    button(tr("Go to Practice"), lambda: self.state.go("practice"), role="primary"),
                )
            self._stack.addWidget(self.chooser)
        self._stack.setCurrentWidget(self.chooser)

    def _repeat(self) -> None:
        if self.lesson:
            self.begin(*self.lesson.sounds)

    def _begin(self, lesson: Lesson) -> None:
        names = {
            Stage.WATCH: tr("Watch"),
            Stage.SYLLABLES: tr("Syllables"),
            Stage.WORDS: tr("Words"),
            Stage.PAIRS: tr("Pairs"),
            Stage.SENTENCES: tr("Sentences"),
        }
        self.lesson = None
        while self.stages.count():
            self.stages.removeTab(0)
        for stage in lesson.stages:
            self.stages.addTab(names[stage])
        self.lesson = lesson
        self._title.setText(" – ".join(f"/{self.state.pack.language.symbol(sound)}/" for sound in lesson.sounds))
        self.progress.setRange(0, len(lesson.steps))
        self._move(0)

    def _jump(self, tab: int) -> None:
        if self.lesson and self.lesson.stages[tab] is not self.lesson.step.stage:
            self.lesson.jump_to(self.lesson.stages[tab])
            self._move(0)

    def _move(self, steps: int, *, and_try: bool = False) -> None:
        assert self.lesson
        lesson, pack = self.lesson, self.state.pack
        lesson.move(steps)
        if lesson.is_over:
            right, tried = lesson.tally
            said = tr("The app heard the sound right in {0} of the {1} that you tried.", right, tried)
            self.ending.text.setText(said if tried else tr("You did not record anything this time."))
            self._stack.setCurrentWidget(self.ending)
            self.ending.focusNextChild()
            return
        step = lesson.step
        self._stack.setCurrentWidget(self._working)
        self.stages.setCurrentIndex(lesson.stages.index(step.stage))
        self.progress.setValue(lesson.index)
        self.back.setEnabled(lesson.index > 0)
        self.again.setEnabled(step.stage is not Stage.WATCH)
        if step.stage is Stage.WATCH:
            how = pack.language.how_to_make(step.sound, retroflex=self.state.speaker.retroflex)
            self.bench.invitation = Remark(pack.language.title(step.sound), how)
        else:
            headline = tr("Listen, then say it")
            advice = tr("Make it different from “{0}”.") if step.partner else tr("Take care with /{1}/.")
            self.bench.invitation = Remark(headline, advice.format(step.partner, pack.language.symbol(step.sound)))
        self.bench.transport.stop()
        self._tries_at_once = and_try and step.stage is not Stage.WATCH
        self.bench.practise(step.text, sound=step.sound)
        self._refresh()

    def _present(self) -> None:
        """Play a step's reference as soon as it is on show."""
        is_free = self.bench.isVisible() and not self.state.recorder.active and not self.bench.loop.is_speaking
        if self.lesson and is_free and self.bench.pairing and not self.bench.pairing.second:
            watching = self.lesson.step.stage is Stage.WATCH
            self._try() if self._tries_at_once else self.bench.transport.play(0, speed=0.5 if watching else None)
        self._refresh()

    def _press(self) -> None:
        """The one key: end the take; or go on, if this step is done; or else hear it and try it."""
        if not self.lesson or self.bench.loop.is_loading:
            return
        if self.bench.coach.record.recording:
            self.state.recorder.stop()
        elif self._take_is_coming and self.bench.transport.playing:
            self._record_now()
        elif self.lesson.next_move is NextMove.GO_ON:
            self._move(1, and_try=True)
        else:
            self._try()

    def _try(self) -> None:
        if not self.bench.loop.is_loading:
            self._leads_to_take = self.bench.transport.plays + 1
            self.bench.transport.play(0)

    @property
    def _take_is_coming(self) -> bool:
        return self._leads_to_take == self.bench.transport.plays

    def _record_now(self) -> None:
        if self._take_is_coming and self.bench.isVisible():
            self.bench.coach.record.start()
            self._refresh()

    def _note(self, attempt: Attempt) -> None:
        if self.lesson:
            self.lesson.note(attempt, again=self.bench.loop.chosen_anew)
        self._refresh()

    def _refresh(self) -> None:
        if not self.lesson or self.lesson.is_over:
            return
        record = self.bench.coach.record
        record.setVisible(record.recording)
        self.go_on.setVisible(not record.recording)
        if self._take_is_coming and self.bench.transport.playing:
            text, icon = tr("Listen…"), "speaker"
        else:
            text, icon = {
                NextMove.GO_ON: (tr("Next (Space)"), "next"),
                NextMove.TRY_AGAIN: (tr("Again (Space)"), "redo"),
                NextMove.TRY: (tr("Say it (Space)"), "microphone"),
            }[self.lesson.next_move]
        self.go_on.setEnabled(not self.bench.loop.is_loading)
        self.go_on.setText(text)
        set_icon(self.go_on, icon)
