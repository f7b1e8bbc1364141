"""Guided practice: choose a lesson, then listen, say, see and retry on one key."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QProgressBar, QStackedLayout, QTabBar, QWidget

from articulens.clinic.keeping import kept_for_probes
from articulens.course.learner import Learner, learner_of
from articulens.course.lessons import Lesson, NextMove, Stage
from articulens.course.planning import plan_again
from articulens.takes.attempts import Attempt
from articulens.takes.remarks import Remark
from articulens.views.course.ear_panel import EarPanel
from articulens.views.course.lesson_picker import LessonPicker
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.studio.workbench import Workbench
from articulens.views.theme import set_icon
from articulens.views.widgets import EmptyState, button, column, discard, holding, named, row
from articulens.views.widgets.forms import OneLine
from articulens.views.widgets.keys import bind, on_key
from cgmr_core.messages import tr


class LessonPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.lesson: Lesson | None = None
        self.chooser: QWidget | None = None
        self._to_come: list[Lesson] | None = None
        """The rest of the day's plan, if this lesson is a part of it."""
        self._tries_at_once = False
        """Whether the step being loaded is to be tried without another key."""
        self._leads_to_take = 0
        """The playing of the reference after which the microphone opens."""
        self.bench, self.ear = Workbench(state, record_key=None), EarPanel(state)
        self.go_on = button("", self._press, role="record")
        self.go_on.setToolTip(tr("Space"))
        self.go_on.setStyleSheet("padding: 0 8px")
        self.bench.coach.buttons.addWidget(self.go_on, 1)
        self._title, self.stages = OneLine(role="heading"), named(QTabBar(), tr("Stages of the lesson"))
        self.stages.setDrawBase(False)
        self.stages.currentChanged.connect(self._jump)
        self.progress = named(QProgressBar(), tr("Progress through the lesson"))
        self.progress.setMinimumWidth(40)
        leave = button("", self._leave_lesson, role="quiet", icon="back", name=tr("Leave the lesson"))
        self.again = on_key("R", button("", self._try, icon="redo", name=tr("Try it again")))
        self.back = on_key("B", button(tr("Back"), lambda: self._move(-1)))
        self.skip = on_key("N", button(tr("Skip"), lambda: self._move(1)))
        header = row(leave, self._title, self.back, self.again, self.skip, spacing=6)
        header.setStretch(1, 1)
        self._working = holding(column(header, row(self.stages, self.progress), 8, self.bench, self.ear, spacing=0))
        self.carry_on = button("", self._carry_on, role="primary")
        self.repeat = button(tr("Practise it again"), self._repeat)
        progress = button(tr("See my progress"), lambda: state.go("history"))
        self.ending = EmptyState("check", tr("Lesson finished"), "", self.carry_on, self.repeat, progress)
        self._stack = QStackedLayout(self)
        for screen in (self._working, self.ending):
            self._stack.addWidget(screen)
        self.ear.hide()
        bind(self._working, "Space", self._press)
        self.ear.finished.connect(lambda: self._move(1))
        self.bench.loaded.connect(self._present)
        self.bench.loop.judged.connect(self._note)
        self.bench.loop.failed.connect(self._refresh)
        self.bench.transport.finished.connect(self._record_now)
        self.bench.transport.changed.connect(self._refresh)
        state.recorder.active_changed.connect(self._refresh)
        state.speaker_changed.connect(self._change_speaker)

    def enter(self, sound: str = "", lesson: str = "", plan: Sequence[Lesson] = ()) -> None:
        """Go on as before, offer the lessons with `sound` picked, or begin the `lesson` with that key or a `plan`."""
        if plan:
            self._to_come = list(plan)
            self._carry_on()
        elif lesson:
            self.begin(lesson)
        elif sound or not self.lesson or self.lesson.is_over:
            self._choose()
            if isinstance(self.chooser, LessonPicker):
                self.chooser.refresh(sound)

    def begin(self, key: str) -> None:
        self._to_come = None
        self._plan(partial(plan_again, self.state.pack, key, adult=not self._learner().is_child))

    def _plan(self, make: Callable[[], Lesson | None]) -> None:
        self.state.tasks.in_thread(self, make, done=self._begin)

    def _learner(self) -> Learner:
        return learner_of(self.state.person, self.state.settings.audience)

    def _change_speaker(self) -> None:
        self.lesson = self._to_come = None
        self.bench.forget()
        if self.chooser:
            discard(self.chooser)
            self.chooser = None
        if self.isVisible():
            self.enter()

    def _choose(self) -> None:
        self.lesson = None
        if self.chooser is None:
            if self.state.pack.has_labels:
                self.chooser = picker = LessonPicker(self.state)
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

    def _leave_lesson(self) -> None:
        self.lesson = None
        self.state.go("guided" if self._to_come is None else "home")

    def _carry_on(self) -> None:
        self._begin(self._to_come.pop(0)) if self._to_come else self._leave_lesson()

    def _repeat(self) -> None:
        if lesson := self.lesson:
            again = partial(plan_again, self.state.pack, lesson.key, adult=not self._learner().is_child)
            self._plan(lambda: again() or lesson)

    def _begin(self, lesson: Lesson) -> None:
        self.lesson, lesson = None, lesson.without(kept_for_probes(self.state.person))
        while self.stages.count():
            self.stages.removeTab(0)
        for stage in lesson.stages:
            self.stages.addTab(stage.title)
        self.lesson = lesson
        self._title.setText(lesson.title)
        self.progress.setRange(0, len(lesson.steps))
        if self.isVisible():
            self._move(0)
        else:
            self.lesson = None

    def _jump(self, tab: int) -> None:
        if self.lesson and not self.lesson.is_over and self.lesson.stages[tab] is not self.lesson.step.stage:
            self.lesson.jump_to(self.lesson.stages[tab])
            self._move(0)

    def _move(self, steps: int, *, and_try: bool = False) -> None:
        assert self.lesson
        lesson, language = self.lesson, self.state.pack.language
        lesson.move(steps)
        if lesson.is_over:
            self._end(lesson)
            return
        step = lesson.step
        self._stack.setCurrentWidget(self._working)
        self.stages.setCurrentIndex(lesson.stages.index(step.stage))
        self.progress.setValue(lesson.index)
        self.back.setEnabled(lesson.index > 0)
        self.again.setEnabled(step.stage not in (Stage.EAR, Stage.WATCH))
        self.bench.transport.stop()
        for panel in sorted((self.ear, self.bench), key=lambda panel: (panel is self.ear) == bool(step.question)):
            panel.setVisible((panel is self.ear) == bool(step.question))
        self.setFocus()
        if step.question:
            self.ear.ask(lesson)
            return
        if step.stage is Stage.WATCH:
            how = language.how_to_make(step.aim.sound, retroflex=self.state.speaker.retroflex)
            self.bench.invitation = Remark(language.title(step.aim.sound), how)
        else:
            headline = tr("Say this word") if step.stage is Stage.CHECK else tr("Listen, then say it")
            self.bench.invitation = Remark(headline, step.advice)
        self._tries_at_once = and_try and step.stage is not Stage.WATCH
        self.bench.is_check = step.stage is Stage.CHECK
        self.bench.practise(step.aim)
        self._refresh()

    def _end(self, lesson: Lesson) -> None:
        (heard, asked), (right, tried) = lesson.tally(by_ear=True), lesson.tally()
        lines = [tr("You heard {0} of {1} words right.", heard, asked)] * bool(asked)
        lines += [tr("The app heard you get {0} of the {1} that you tried.", right, tried)] * bool(tried)
        self.ending.text.setText(" ".join(lines) or tr("You did not record anything this time."))
        is_last = self._to_come is not None and not self._to_come
        self.ending.title.setText(tr("That is all for today") if is_last else tr("Lesson finished"))
        if self._to_come:
            self.carry_on.setText(tr("Next: {0}", self._to_come[0].title).replace("&", "&&"))
        else:
            self.carry_on.setText(tr("Back to Home") if is_last else tr("Choose another lesson"))
        self.repeat.setVisible(Stage.CHECK not in lesson.stages)
        self._stack.setCurrentWidget(self.ending)
        self.carry_on.setFocus()
        if finished := lesson.record():
            self._learner().having_finished(finished)

    def _present(self) -> None:
        """Play a step's reference as soon as it is on show."""
        is_free = self.bench.isVisible() and not self.state.recorder.active and not self.bench.loop.is_speaking
        if self.lesson and is_free and self.bench.pairing and not self.bench.pairing.second:
            if self._tries_at_once:
                self._try()
            elif not self.bench.is_check:
                self.bench.transport.play(0, speed=0.5 if self.lesson.step.stage is Stage.WATCH else None)
        self._refresh()

    def _press(self) -> None:
        """The one key: end the take; or go on, if this step is done; or else hear it and try it."""
        if not self.lesson or self.lesson.is_over:
            return
        move = self._next_move()
        if self.lesson.step.question:
            self._move(1) if move is NextMove.GO_ON else self.ear.play()
        elif self.bench.loop.is_loading:
            return
        elif self.bench.coach.record.recording:
            self.state.recorder.stop()
        elif self._take_is_coming and self.bench.transport.playing:
            self._record_now()
        elif move is NextMove.GO_ON:
            self._move(1, and_try=True)
        else:
            self._try()

    def _next_move(self) -> NextMove:
        assert self.lesson
        return NextMove.TRY if self.bench.is_drilling and self.bench.isVisible() else self.lesson.next_move

    def _try(self) -> None:
        if self.bench.loop.is_loading:
            return
        if self.bench.is_check and not self.bench.latest:
            self.bench.coach.record.start()
            self._refresh()
        else:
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
        if not self.lesson or self.lesson.is_over or self.lesson.step.question:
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
            }[self._next_move()]
        self.go_on.setEnabled(not self.bench.loop.is_loading)
        self.go_on.setText(text)
        set_icon(self.go_on, icon)
