"""The homework that a client has been set, and what has come back."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from articulens.archives import HOMEWORK
from articulens.clinic.model import Assignment, Client
from articulens.clinic.records import Records
from articulens.clinic.report import session_tallies
from articulens.clinic.review import homework_to_score
from articulens.homework.setting import write_homework
from articulens.tally import Tally
from articulens.views.clinic.planning import HomeworkDialog
from articulens.views.clinic.review_dialog import ReviewDialog
from articulens.views.state import AppState
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.files import ask_to_save
from articulens.views.widgets.forms import Table, day_title
from cgmr_core.messages import tr


class HomeworkTab(QWidget):
    changed = Signal()
    import_asked = Signal()

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        headings = (tr("Set on"), tr("Title"), tr("Items"), tr("Tries returned"), tr("Correct"))
        self.table = Table(tr("Homework"), headings, 1)
        self.table.itemSelectionChanged.connect(self._follow)
        self.new = button(tr("Set homework"), self._set, icon="plus")
        self.merge = button(tr("Open returned file"), self.import_asked.emit, icon="folder")
        self.score, self.again = (button(tr("Score the tries"), self._score), button(tr("Save again"), self._ask))
        about = tr(
            "Give the file to the family. They open it under Homework in their own Articulens, and send one file back. "
            "Tries count in the charts once you have scored them."
        )
        actions = row(self.new, self.merge, None, self.score, self.again)
        self.setLayout(column(10, actions, self.table, label(about, "caption", wrap=True)))

    def load(self, client: Client) -> None:
        self._client = client
        tallies = session_tallies(self._records, client.id)

        def cells(given: Assignment) -> tuple[str, ...]:
            count, tally = tallies.get(given.id, (0, Tally()))
            returned = tr("{0} ({1} to score)", count, count - tally.total) if count > tally.total else str(count)
            return day_title(given.made.date()), given.title, str(len(given.exercises)), returned, str(tally)

        self.table.fill(
            ((given, cells(given)) for given in self._records.assignments(client.id)), max(self.table.index, 0)
        )
        self.new.setEnabled(any(target.active for target in self._records.targets(client.id)))
        self._follow()

    def _follow(self) -> None:
        for control in (self.score, self.again):
            control.setEnabled(self.table.value is not None)

    def _set(self) -> None:
        HomeworkDialog(self, self._records, self._client, self._saved).open()

    def _saved(self, path: Path) -> None:
        self._state.notify(tr("Saved {0}. Give this file to the family.", path), "success")
        self.changed.emit()

    def _ask(self) -> None:
        ask_to_save(self, tr("Homework"), self.table.value.title, HOMEWORK.suffix, self._save_again)

    def _save_again(self, path: Path) -> None:
        write_homework(self.table.value, path)
        self._saved(path)

    def _score(self) -> None:
        if results := homework_to_score(self._records.results(self._client.id, self.table.value.id)):
            dialog = ReviewDialog(self, self._state, self._records, self._client, results)
            dialog.finished.connect(self.changed)
            dialog.open()
        else:
            self._state.notify(tr("No recording of this homework is waiting for a score."))
