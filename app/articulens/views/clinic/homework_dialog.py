"""Setting homework, and the three forms in which it can go home."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from articulens.archives import HOMEWORK
from articulens.clinic.model import Assignment, Client
from articulens.clinic.planning import usual_choices
from articulens.clinic.records import Records
from articulens.homework.setting import assign, exercises_for, write_homework
from articulens.language.text import shown_text
from articulens.storage import checked_name
from articulens.views.clinic.forms import KeptForm, set_ticked, ticked
from articulens.views.clinic.target_picker import TargetPicker
from articulens.views.state import AppState
from articulens.views.widgets import label, row
from articulens.views.widgets.files import JobDialog, ask_to_save
from articulens.views.widgets.forms import Choices, Table, day_title, form, number
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_TICKED_AT_FIRST = 9
"""Items for each target: one page of cards."""


def homework_forms() -> dict[str, str]:
    """By the suffix of their file."""
    return {
        ".pdf": tr("Picture cards to print (PDF)"),
        ".mp4": tr("A video for a phone (MP4)"),
        HOMEWORK.suffix: tr("A file for their own Articulens"),
    }


def save_homework(
    parent: QWidget, state: AppState, records: Records, assignment: Assignment, suffix: str, path: Path
) -> None:
    def saved(remark: str | None) -> None:
        said = tr("Saved {0}. Give this file to the family.", path)
        state.notify(f"{said} {remark}" if remark else said, "warning" if remark else "success")

    # Printing and video are slow to import, and the caseload opens without them.
    if suffix == ".pdf":
        from articulens.views.clinic.cards import write_cards

        write_cards(records, assignment, path)
        saved(None)
    elif suffix == ".mp4":
        from articulens.views.clinic.video import write_homework_video

        JobDialog(parent, state, tr("Making the video…")).run(
            partial(write_homework_video, records, assignment), path, done=saved
        )
    else:
        JobDialog(parent, state, tr("Saving…")).run(partial(write_homework, assignment), path, done=saved)


class HomeworkDialog(KeptForm):
    """It stays open until a file has been chosen. `done` is given the assignment, the suffix and the path."""

    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        records: Records,
        client: Client,
        done: Callable[[Assignment, str, Path], object],
    ) -> None:
        super().__init__(parent, tr("Set homework"), tr("Save…"), 660)
        self._records, self._client, self._done = records, client, done
        self._path = Path()
        self._ticks: dict[tuple[str, str], bool] = {}
        self.targets = TargetPicker(state, records, client, usual_choices(records, client), for_home=True)
        self.items = Table(tr("Items"), (tr("Tick what to practise; probe words are never offered"),))
        self.items.setMinimumHeight(150)
        self.title = QLineEdit(tr("Homework {0}", day_title(date.today())), maxLength=200)
        self.message = QPlainTextEdit(tabChangesFocus=True, placeholderText=tr("A cue or a word for the family"))
        self.message.setFixedHeight(58)
        self.repeats, self.form = number(tr("Tries a day"), 3, 1, 99), Choices(homework_forms(), name=tr("Give it as"))
        given = row(self.form, 8, self.repeats, label(tr("tries of each item a day")), spacing=6)
        given.setStretch(0, 1)
        self.fields.addWidget(self.targets)
        self.fields.addWidget(self.items, 1)
        self.fields.addLayout(form({tr("Give it as"): given, tr("Title"): self.title, tr("Message"): self.message}))
        self.targets.changed.connect(self._offer)
        self._offer()

    def submit(self) -> None:
        try:
            checked_name(self.title.text())
            if not ticked(self.items):
                raise InputError("Tick at least one item.")
        except InputError as error:
            self.notice.fail(error.sentence)
        else:
            ask_to_save(self, tr("Homework"), self.title.text(), self.form.value, self._save)

    def commit(self) -> None:
        title, message, repeats = self.title.text(), self.message.toPlainText(), self.repeats.value()
        given = assign(self._records, self._client, ticked(self.items), title=title, message=message, repeats=repeats)
        self.accepted.connect(partial(self._done, given, self.form.value, self._path))

    def _offer(self) -> None:
        """A tick stays as it was left, even while its item is not offered."""
        chosen = set(ticked(self.items))
        self._ticks |= {(each.target_id, each.text): each in chosen for each in self.items.values}
        exercises = exercises_for(self._records, self._client, self.targets.choices)
        self.items.fill((exercise, (shown_text(exercise.text),)) for exercise in exercises)
        seen: Counter[str] = Counter()
        for each, item in zip(exercises, self.items.rows, strict=True):
            seen[each.target_id] += 1
            set_ticked(item, self._ticks.get((each.target_id, each.text), seen[each.target_id] <= _TICKED_AT_FIRST))

    def _save(self, path: Path) -> None:
        self._path = path
        super().submit()
