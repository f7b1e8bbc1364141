"""Progress: each sound, the weakest first, the takes behind it, and first against latest."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QStackedLayout, QTreeWidget, QWidget

from articulens.course.progress import FEWEST, SoundHistory, progress_by_sound, told
from articulens.course.today import Course, course_of
from articulens.language.text import shown_text
from articulens.practice.history import KeptTake, first_and_latest
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.takes.wording import moment
from articulens.views.widgets import Card, EmptyState, PageHeader, button, column, confirm, holding, row
from articulens.views.widgets.chart import Chart, Line, ProgressChart
from articulens.views.widgets.files import ask_to_save
from articulens.views.widgets.forms import OneLine, Table
from articulens.views.widgets.keys import on_key
from articulens.views.widgets.notices import Notice
from cgmr_core.messages import tr

_PAGE = 100
"""Takes are listed this many at a time, as the list is scrolled."""


class ProgressPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.course: Course | None = None
        self.takes: Sequence[KeptTake] = []
        self._listed: list[KeptTake] = []
        self._sound: str | None = None
        self.sounds = Table(tr("Progress by sound"), [tr("Sound"), tr("At first"), tr("Lately")])
        self.sounds.itemSelectionChanged.connect(self._show_sound)
        self.sounds.itemActivated.connect(self._start_lesson)
        self.list = Table(tr("Takes"), [tr("What you said"), tr("Right"), tr("When")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._offer)
        self.list.itemActivated.connect(self._replay)
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._heading, self.chart, self.too_few = OneLine(role="heading"), ProgressChart(), Notice()
        self.lesson = button(tr("Start the lesson"), self._start_lesson, role="link")
        self.replay = button(tr("Replay"), self._replay, role="primary", icon="play")
        self.then_and_now = button(tr("First against latest"), self._compare_ends, icon="compare")
        self.delete = on_key("Del", button("", self._ask_to_delete, role="danger", icon="trash", name=tr("Delete")))
        self.report = button(tr("Save a report"), self._ask_for_report, icon="export")
        self.report.setToolTip(tr("One page, for a teacher"))
        heading = row(self._heading, self.lesson)
        heading.setStretch(0, 1)
        self._card = Card(heading, self.chart, self.too_few, spacing=4, margin=10)
        details = column(self._card, self.list, row(self.replay, self.then_and_now, None, self.delete, spacing=6))
        layout = row(self.sounds, details, spacing=14)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.sounds.setMinimumWidth(280)
        self._full = holding(layout)
        self.empty = EmptyState(
            "history",
            tr("No takes yet"),
            tr("Everything that you record in Practice or Lessons is kept here, on this computer only."),
            button(tr("Start a lesson"), lambda: state.go("guided"), role="primary"),
            button(tr("Practise a word"), lambda: state.go("practice")),
        )
        self._stack = QStackedLayout()
        subtitle = tr("How often the app heard each sound as right, the weakest first.")
        self.setLayout(column(PageHeader(tr("Progress"), subtitle, self.report), self._stack, spacing=12))
        for screen in (QWidget(), self.empty, self._full):
            self._stack.addWidget(screen)
        state.speaker_changed.connect(self._change_speaker)

    def enter(self) -> None:
        person, pack, audience = self.state.person, self.state.pack, self.state.settings.audience

        def read() -> tuple[Course, list[SoundHistory], list[str]]:
            unread: list[str] = []
            course = course_of(person, pack, audience, unread.append)
            return course, progress_by_sound(course.takes), unread

        self.read(read, lambda found: self._show(*found))

    def save_report(self, path: Path) -> None:
        from articulens.views.course.report import write_report

        if self.course:
            write_report(path, self.state.person.name if self.state.person else tr("Guest"), self.course)
            self.state.notify(tr("Saved {0}", path), "success")

    def _ask_for_report(self) -> None:
        ask_to_save(self, tr("Report"), tr("Pronunciation practice"), ".pdf", self.save_report)

    def _change_speaker(self) -> None:
        self._stack.setCurrentIndex(0)
        self.course, self._sound = None, None
        self.report.setEnabled(False)
        if self.isVisible():
            self.enter()

    def _show(self, course: Course, progress: list[SoundHistory], unread: list[str]) -> None:
        if unread:
            self.state.notify(tr("Some takes are left out. {0}", unread[0]), "warning")
        self.course, self.takes, chosen = course, course.takes, self._sound
        shown = [*(one for one in progress if one.sound in course.pack.language.sounds), SoundHistory("", (), ())]

        def cells(one: SoundHistory) -> list[str]:
            if not one.sound:
                return [tr("All takes")]
            return [course.pack.language.caption(one.sound), told(one.at_first), told(one.lately)]

        select = next((index for index, one in enumerate(shown) if one.sound == chosen), 0)
        self.sounds.fill(((one, cells(one)) for one in shown), select)
        self.sounds.rows[-1].setFirstColumnSpanned(True)
        self.report.setEnabled(bool(self.takes))
        self._stack.setCurrentWidget(self._full if self.takes else self.empty)

    def _start_lesson(self) -> None:
        if self._sound and self.course:
            self.state.go("guided", lesson=self.course.lesson_on(self._sound))

    def _show_sound(self) -> None:
        if (progress := self.sounds.value) is None:
            return
        self._sound, days = progress.sound, progress.by_day()
        self._heading.setText(self.state.pack.language.title(progress.sound) if progress.sound else "")
        self._card.setVisible(bool(self._sound))
        self.chart.setVisible(bool(days))
        if days:
            self.too_few.clear()
            self.chart.show_chart(Chart(tr("Tries that were right, by day"), [Line(tr("Right"), days)], list(days)))
        else:
            self.too_few.say(tr("Tries so far: {0}. A percentage needs at least {1}.", len(progress.verdicts), FEWEST))
        self._listed = list({id(take): take for take in reversed(progress.takes or self.takes)}.values())
        self.list.fill(map(self._row, self._listed[:_PAGE]), 0)

    def _scrolled(self, position: int) -> None:
        if position and position == self.list.verticalScrollBar().maximum():
            self.list.extend(map(self._row, self._listed[len(self.list.rows) :][:_PAGE]))

    def _row(self, take: KeptTake) -> tuple[KeptTake, list[str]]:
        judged = take.judged(self._sound or None)
        right = tr("{0} of {1}", sum(judged), len(judged)) if judged else "–"
        return take, [shown_text(take.text), right, moment(take.saved)]

    def _selected(self) -> list[KeptTake]:
        """Oldest first."""
        return self.list.selected[::-1]

    def _offer(self) -> None:
        selected = self._selected()
        self.replay.setEnabled(len(selected) in (1, 2))
        self.replay.setText(tr("Compare the two") if len(selected) == 2 else tr("Replay"))
        self.then_and_now.setEnabled(len(selected) == 1)
        self.delete.setEnabled(bool(selected))

    def _replay(self) -> None:
        self.state.go("practice", takes=self._selected()[:2], play=True)

    def _compare_ends(self) -> None:
        def show(ends: list[KeptTake]) -> None:
            if len(ends) == 2:
                self.state.go("practice", takes=ends, play=True)
            else:
                self.state.notify(tr("You have said this only once. Say it again in Practice, then compare."))

        self.state.tasks.in_thread(
            self, first_and_latest, self.takes, self._selected()[0].text, self.state.pack.language, done=show
        )

    def _ask_to_delete(self) -> None:
        selected = self._selected()

        def delete() -> None:
            try:
                for take in selected:
                    take.delete()
            finally:
                self.enter()

        question = (
            tr("Delete this take and its recording for good?")
            if len(selected) == 1
            else tr("Delete these {0} takes and their recordings for good?", len(selected))
        )
        confirm(self, question, tr("Delete"), delete)
