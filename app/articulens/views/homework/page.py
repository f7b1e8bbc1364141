"""The learner's side of homework: open the clinician's file, practise, and save one file to send back."""

import functools
from datetime import date
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from articulens.archives import HOMEWORK, PRACTICE
from articulens.clinic.model import Score
from articulens.homework.doing import Homework, list_homework, open_homework
from articulens.language.text import shown_text
from articulens.takes.attempts import Attempt, Purpose
from articulens.takes.pairing import Pairing
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.takes.limits import EstimateLine
from articulens.views.takes.stage import ClientStage
from articulens.views.takes.staging import Staging
from articulens.views.takes.tries import TryChooser
from articulens.views.widgets import (
    EmptyState,
    LevelMeter,
    PageHeader,
    RecordButton,
    button,
    column,
    confirm,
    holding,
    label,
    named,
    restyle,
    row,
)
from articulens.views.widgets.files import ask_to_open, ask_to_save, saving
from articulens.views.widgets.forms import Choices, Table
from articulens.views.widgets.keys import key_button
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr


class HomeworkPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._last: Floats | None = None
        self.staging = staging = Staging(state, self)
        self.stage = ClientStage(state, staging)
        staging.rated.connect(self._rate)
        staging.judged.connect(self._note)
        staging.failed.connect(state.fail)
        staging.unspoken.connect(staging.miss_voice)
        staging.unspoken.connect(lambda: self.status.setText(tr("There is no recording of this one.")))
        self.open = button(tr("Open homework"), self._ask_to_open, icon="folder")
        self.send = button(tr("Save to send back"), self._ask_to_send, role="primary", icon="export")
        about = tr("Has your speech clinician given you a homework file? Open it here, or drop it on this window.")
        first = button(tr("Open homework"), self._ask_to_open, role="primary", icon="folder")
        self._empty, self._work = EmptyState("homework", tr("No homework yet"), about, first), QWidget()
        self._work.setLayout(row(self._list_side(), self._practice_side(), spacing=12))
        layout = column(PageHeader(tr("Homework"), "", self.open, self.send), spacing=12)
        for widget in (self._empty, self._work):
            layout.addWidget(widget, 1)
        self.setLayout(layout)

    @property
    def homework(self) -> Homework:
        return self.chooser.value

    def enter(self, *arguments: Any, file: Path | None = None, **keywords: Any) -> None:
        chosen = self.homework.folder if self.homework else None
        try:
            chosen = open_homework(file).folder if file else chosen
        finally:
            found = list_homework(self.state.fail)
            titles = {each: each.assignment.title for each in found}
            self.chooser.offer(titles, next((each for each in found if each.folder == chosen), None))
            self._empty.setHidden(bool(found))
            for widget in (self._work, self.open, self.send):
                widget.setVisible(bool(found))
            if found:
                self._begin()

    def leave(self) -> None:
        self.staging.transport.stop()

    def open_files(self, paths: list[Path]) -> bool:
        ours = [path for path in paths if path.suffix.lower() == HOMEWORK.suffix]
        for path in ours:
            self.enter(file=path)
        return bool(ours)

    def _list_side(self) -> QWidget:
        self.chooser = Choices({}, name=tr("Which homework"))
        self.chooser.activated.connect(self._begin)
        self.message = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Your clinician's message"))
        self.message.setFixedHeight(96)
        self.items = Table(tr("Things to say"), (tr("Say"), tr("Today")))
        self.items.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # A phrase ends in the word that matters.
        self.items.itemSelectionChanged.connect(self._present)
        for widget in (self.message, self.items, self.chooser):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.remove = button(tr("Remove"), self._ask_to_remove, role="quiet")
        return holding(column(self.chooser, self.message, self.items, self.remove, spacing=8), width=196)

    def _practice_side(self) -> QVBoxLayout:
        self.record = RecordButton(self.state.recorder, tr("Record (Space)"))
        self.record.recorded.connect(self._keep)
        self.model = key_button(self, "A", tr("Listen"), self.staging.hear_model)
        self.replay = key_button(self, "S", tr("Hear myself"), self._hear_try)
        self.next = key_button(self, "N Right", tr("Next"), self._go_on)
        self.status = label(wrap=True)
        controls = row(self.model, self.record, self.replay, None, spacing=6)
        told = row(self.status, LevelMeter(self.state.recorder), self.next)
        told.setStretch(0, 1)
        return column(self.stage, TryChooser(self.staging), controls, told, EstimateLine(), spacing=6)

    def _begin(self) -> None:
        given = self.homework.assignment
        self.staging.begin(self.homework.speaker_for(self.state.speaker), self.homework.folder)
        self.staging.change(offers_rating=True)
        self.message.setPlainText(given.message)
        self.message.setVisible(bool(given.message))
        rows = ((exercise, (shown_text(exercise.text), "")) for exercise in given.exercises)
        self.items.fill(rows, self.homework.next_exercise() or 0)
        self.setFocus()

    def _present(self) -> None:
        if self.items.value is None:
            return
        self.state.recorder.cancel()
        self._last, aim = None, self.homework.aim(self.items.index)
        self.staging.drop_take()
        self.staging.present(aim, self.homework.picture(self.items.index), self.homework.model(self.items.index))
        self.staging.change(heads=True, asks_rating=False)
        self.staging.show_try(None)
        self._count()

    def _count(self) -> None:
        done, repeats = self.homework.done_today(), self.homework.assignment.repeats
        for index, item in enumerate(self.items.rows):
            item.setText(1, f"✓ {repeats}/{repeats}" if done[index] == repeats else f"{done[index]}/{repeats}")
        left, ready = repeats - done[self.items.index], done[self.items.index] == repeats
        self.replay.setEnabled(self._last is not None)
        self.send.setEnabled(bool(self.homework.attempts))
        restyle(self.next, role="primary" if ready else "")
        if self.homework.next_exercise() is None:
            self.status.setText(tr("That is all for today. Well done!"))
        else:
            self.status.setText(
                tr("Done. Go on to the next one.") if ready else tr("Listen, then say it. {0} to go.", left)
            )

    def _go_on(self) -> None:
        self.items.select((self.items.index + 1) % len(self.items.values))
        self.staging.hear_model()

    def _keep(self, audio: Floats) -> None:
        self.staging.show_try(None)
        self.staging.change(asks_rating=False)
        keep = functools.partial(self.homework.keep, self.items.index)
        self.staging.take(audio, self.homework.aim(self.items.index), Purpose.HOMEWORK, keep)

    def _note(self, attempt: Attempt, pairing: Pairing | None) -> None:
        self._last = attempt.track.audio if attempt.track else None
        self.staging.change(asks_rating=attempt.track is not None)
        self._count()
        if self.isVisible():
            self.staging.show_try(pairing, attempt.aim)
        if attempt.remark:
            self.status.setText(attempt.remark)

    def _rate(self, rating: Score) -> None:
        self.homework.rate(rating)
        self.staging.change(asks_rating=False)

    def _hear_try(self) -> None:
        if self._last is not None:
            self.staging.hear_try(self._last)

    def _ask_to_open(self) -> None:
        ask_to_open(self, tr("Homework"), f"*{HOMEWORK.suffix}", lambda path: self.enter(file=path))

    def _ask_to_send(self) -> None:
        saved = tr("Saved {0}. Give this file to your clinician: it holds your recordings.")
        save = saving(self, self.state, self.homework.send_back, saved)
        name = tr("{0} done {1}", self.homework.assignment.title, date.today())
        ask_to_save(self, tr("Practice"), name, PRACTICE.suffix, save)

    def _ask_to_remove(self) -> None:
        question = tr("Remove this homework and your recordings of it? Send them back first if you have not yet.")
        confirm(self, question, tr("Remove"), self._remove)

    def _remove(self) -> None:
        self.staging.transport.stop()
        self.homework.delete()
        self.enter()
