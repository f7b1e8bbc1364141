"""The homework that a client has been set, and what has come back."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from articulens.audio.files import AUDIO_SUFFIXES
from articulens.clinic.model import Assignment, Client
from articulens.clinic.records import FullTrial, Records
from articulens.clinic.report import session_tallies
from articulens.clinic.review import SAMPLE_SIZE, homework_to_score, sample_of
from articulens.homework.memo import Memo, cut_memo
from articulens.homework.setting import Merged
from articulens.tally import Tally
from articulens.views.clinic.homework_dialog import HomeworkDialog, homework_forms, save_homework
from articulens.views.clinic.memo_dialog import MemoDialog
from articulens.views.clinic.review_dialog import ReviewDialog
from articulens.views.state import AppState
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.files import JobDialog, ask_to_open, ask_to_save
from articulens.views.widgets.forms import Table, day_title, menu_button
from cgmr_core.messages import tr


class HomeworkTab(QWidget):
    changed = Signal()
    import_asked = Signal()

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        headings = (tr("Set on"), tr("Title"), tr("Items"), tr("Tries back"), tr("Correct"))
        self.table = Table(tr("Homework"), headings, 1)
        self.table.itemSelectionChanged.connect(self._follow)
        self.new = button(tr("Set homework"), self._set, icon="plus")
        self.again = menu_button(
            tr("Save as"), {title: partial(self._ask_to_save, suffix) for suffix, title in homework_forms().items()}
        )
        returns = {tr("A voice memo…"): self._ask_for_memo, tr("A file from their Articulens…"): self.import_asked.emit}
        self.returned = menu_button(tr("Add what came back"), returns)
        self.score = button(tr("Score a sample of {0}", SAMPLE_SIZE), self._score)
        self.score_all = button(tr("Score all"), lambda: self._score(every=True), role="quiet")
        about = label(tr("Drop a voice memo here. Only tries that you score count."), "caption", wrap=True)
        scoring = row(self.score, self.score_all, about, spacing=6)
        scoring.setStretch(2, 1)
        self.setLayout(column(4, row(self.new, self.again, self.returned, None, spacing=6), self.table, scoring))

    def load(self, client: Client) -> None:
        chosen, self._client = self.table.value, client
        tallies, assignments = session_tallies(self._records, client.id), self._records.assignments(client.id)

        def cells(given: Assignment) -> tuple[str, ...]:
            count, tally = tallies.get(given.id, (0, Tally()))
            return day_title(given.made.date()), given.title, str(len(given.exercises)), str(count), str(tally)

        self.table.fill(
            ((given, cells(given)) for given in assignments), assignments.index(chosen) if chosen in assignments else 0
        )
        self.new.setEnabled(not client.discharged and any(target.active for target in self._records.targets(client.id)))
        self._follow()

    def take_memos(self, paths: list[Path]) -> None:
        """Each in turn, for the homework that is selected."""
        if not paths:
            return
        if not self.table.value:
            self._state.notify(tr("A voice memo is matched to homework. Set this client some first."), "warning")
            return

        def confirm(memo: Memo) -> None:
            def kept(merged: Merged) -> None:
                self.changed.emit()
                self.tell_of(merged)
                self.take_memos(paths[1:])

            MemoDialog(self, self._state, self._records, self._client, memo, kept).open()

        cutting = JobDialog(self, self._state, tr("Finding the tries in {0}…", paths[0].name[:60]))
        cutting.run(cut_memo, self.table.value, paths[0], done=confirm)

    def tell_of(self, merged: Merged) -> None:
        self.table.select(next((at for at, each in enumerate(self.table.values) if each.id == merged.assignment_id), 0))
        lines = [tr("New tries added: {0}. Already in the record: {1}.", merged.added, merged.already_there)]
        if merged.given_sound:
            lines.append(tr("Tries that have now got their sound: {0}.", merged.given_sound))
        if not merged.client.consent.recordings:
            lines.append(
                tr("Their sound was not kept, for want of consent. Open the file again once there is consent.")
            )
        actions = {self.score.text(): self._score} if self._waiting() else None
        self._state.notify(" ".join(lines), "success", actions)

    def _follow(self) -> None:
        for control in (self.score, self.score_all, self.again):
            control.setEnabled(self.table.value is not None)

    def _set(self) -> None:
        def save(assignment: Assignment, suffix: str, path: Path) -> None:
            self.changed.emit()
            self.table.select(0)
            save_homework(self, self._state, self._records, assignment, suffix, path)

        HomeworkDialog(self, self._state, self._records, self._client, save).open()

    def _ask_to_save(self, suffix: str) -> None:
        save = partial(save_homework, self, self._state, self._records, self.table.value, suffix)
        ask_to_save(self, tr("Homework"), self.table.value.title, suffix, save)

    def _ask_for_memo(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in sorted(AUDIO_SUFFIXES))
        ask_to_open(self, tr("Voice memo"), patterns, lambda path: self.take_memos([path]))

    def _waiting(self) -> list[FullTrial]:
        return (
            homework_to_score(self._records.results(self._client.id, self.table.value.id)) if self.table.value else []
        )

    def _score(self, *, every: bool = False) -> None:
        if results := self._waiting():
            dialog = ReviewDialog(
                self, self._state, self._records, self._client, results if every else sample_of(results)
            )
            dialog.finished.connect(self.changed)
            dialog.open()
        else:
            self._state.notify(tr("No recording of this homework is waiting for a score."))
