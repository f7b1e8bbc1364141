"""History: progress for each sound, the takes behind it, and first against latest."""

from PySide6.QtWidgets import QStackedLayout, QTreeWidget, QWidget

from articulens.language.text import shown_text
from articulens.practice.history import History, KeptTake, SoundHistory, first_and_latest, progress_by_sound
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.takes.wording import moment
from articulens.views.widgets import Card, EmptyState, PageHeader, button, column, confirm, holding, label, row
from articulens.views.widgets.chart import Chart, Line, ProgressChart
from articulens.views.widgets.forms import Table
from articulens.views.widgets.keys import on_key
from cgmr_core.messages import tr

_PAGE = 200
"""Takes are listed this many at a time, as the list is scrolled."""


class HistoryPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.takes: list[KeptTake] = []
        self._listed: list[KeptTake] = []
        self._sound = ""
        self.sounds = Table(tr("Progress by sound"), [tr("Sound"), tr("Tries"), tr("At first"), tr("Lately")])
        self.sounds.setFixedWidth(380)
        self.sounds.itemSelectionChanged.connect(self._show_sound)
        self.list = Table(tr("Takes"), [tr("What you said"), tr("Right"), tr("When")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._offer)
        self.list.itemActivated.connect(self._replay)
        self.list.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._heading, self.chart = label(role="heading"), ProgressChart()
        self._practise = button(tr("Practise this sound"), lambda: state.go("guided", sound=self._sound), role="link")
        self.replay = button(tr("Replay"), self._replay, role="primary", icon="play")
        self.then_and_now = button(tr("First against latest"), self._compare_ends, icon="compare")
        self.delete = on_key("Del", button(tr("Delete"), self._ask_to_delete, role="danger", icon="trash"))
        actions = row(self.replay, self.then_and_now, None, self.delete, spacing=8)
        details = column(
            Card(row(self._heading, None, self._practise), self.chart, spacing=4, margin=14), self.list, actions
        )
        self._full = holding(row(self.sounds, details, spacing=16))
        self.empty = EmptyState(
            "history",
            tr("No takes yet"),
            tr("Everything that you record in Practice or Lessons is kept here, on this computer only."),
            button(tr("Start a lesson"), lambda: state.go("guided"), role="primary"),
            button(tr("Practise a word"), lambda: state.go("practice")),
        )
        self._stack = QStackedLayout()
        subtitle = tr("How often the app heard each sound as right. Close calls count as not yet right.")
        self.setLayout(column(PageHeader(tr("History"), subtitle), self._stack, spacing=12))
        for screen in (QWidget(), self.empty, self._full):
            self._stack.addWidget(screen)
        state.speaker_changed.connect(self._change_speaker)

    def enter(self) -> None:
        history = History(self.state.person)

        def read() -> tuple[History, list[KeptTake], list[SoundHistory], list[str]]:
            unread: list[str] = []
            takes = history.takes(unread.append)
            return history, takes, progress_by_sound(takes), unread

        self.state.tasks.in_thread(self, read, done=lambda result: self._show(*result))

    def _change_speaker(self) -> None:
        self._stack.setCurrentIndex(0)
        if self.isVisible():
            self.enter()

    def _show(self, history: History, takes: list[KeptTake], progress: list[SoundHistory], unread: list[str]) -> None:
        if history.person != self.state.person:
            return
        if unread:
            self.state.notify(tr("Some takes are left out. {0}", unread[0]), "warning")
        pack, chosen = self.state.pack, self._sound
        self.takes, known = takes, {"", *pack.language.sounds}
        shown = [one for one in progress if one.sound in known and one.tries]

        def cells(one: SoundHistory) -> list[str]:
            # A trend over all sounds would mostly show which ones were practised when.
            shares = ["–" if share is None else f"{share:.0%}" for share in (one.at_first, one.lately) if one.sound]
            return [self._title(one.sound), str(len(one.tries)), *shares]

        select = next((index for index, one in enumerate(shown) if one.sound == chosen), 0)
        self.sounds.fill(((one, cells(one)) for one in shown), select)
        self._stack.setCurrentWidget(self._full if takes else self.empty)

    def _title(self, sound: str) -> str:
        return self.state.pack.language.title(sound) if sound else tr("All sounds")

    def _show_sound(self) -> None:
        if (progress := self.sounds.value) is None:
            return
        self._sound, days = progress.sound, progress.by_day()
        self._heading.setText(self._title(self._sound))
        self._practise.setVisible(bool(self._sound))
        self.chart.show_chart(Chart(tr("Tries that were right, by day"), [Line(tr("Right"), days)], list(days)))
        self._listed = [take for take in reversed(self.takes) if not self._sound or take.judged(self._sound)]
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
