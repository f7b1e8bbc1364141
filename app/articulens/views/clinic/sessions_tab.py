"""A client's past sessions: the note of each, and its trials."""

import functools
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from articulens.clinic.caseload import person_of
from articulens.clinic.corrections import delete_session, set_score, set_session_note
from articulens.clinic.model import Client, Score, Session
from articulens.clinic.notes import session_note
from articulens.clinic.records import FullTrial, Records
from articulens.clinic.report import session_tallies
from articulens.clinic.review import probes_to_rescore
from articulens.language.text import shown_text
from articulens.profiles import standing_of
from articulens.tally import Tally
from articulens.views.clinic.playback import PlaybackDialog
from articulens.views.clinic.review_dialog import ReviewDialog
from articulens.views.clinic.wording import SCORE_MARKS, opinion_title, score_title
from articulens.views.state import AppState
from articulens.views.widgets import Dialog, Notice, button, column, confirm, label, named, row
from articulens.views.widgets.forms import Table, day_title, menu_button
from articulens.views.widgets.keys import key_button
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr


class TrialsDialog(Dialog):
    """Every trial of a session, to hear, to open beside its model, or to correct."""

    def __init__(self, parent: QWidget, state: AppState, records: Records, client: Client, session: Session) -> None:
        super().__init__(parent, tr("Trials of {0}", day_title(session.started.date())))
        self._state, self._records, self._client, self._session = state, records, client, session
        self._targets = {target.id: target for target in records.targets(client.id)}
        marks = (tr("You"), tr("Blind"), tr("Self"), tr("App"))
        self.table = Table(
            self.windowTitle(), (tr("No."), tr("Item"), *marks, tr("Support"), tr("Part"), tr("Target")), 8
        )
        self.table.itemSelectionChanged.connect(self._follow)
        self.notice = Notice()
        self.hear = key_button(self, "Space", tr("Hear"), lambda: self._use(state.player.play))
        self.compare = key_button(self, "D", tr("Side by side"), lambda: self._use(self._compare))
        self.table.itemDoubleClicked.connect(self.compare.click)
        # A plain 1, 2 or 3 typed by mistake must not rewrite a past result.
        self.change = menu_button(
            tr("Change score"), {score_title(score): functools.partial(self._score, score) for score in Score}
        )
        actions = row(self.hear, self.compare, self.change, None, button(tr("Close"), self.accept))
        self.setLayout(column(label(self.windowTitle(), "title"), self.table, self.notice, actions, margin=22))
        self.resize(parent.window().size() * 0.94)
        self.finished.connect(state.player.stop)
        self._fill(0)
        self._follow()

    def _fill(self, select: int) -> None:
        def cells(result: FullTrial) -> tuple[str, ...]:
            trial = result.trial
            part = trial.phase.shown + ("" if trial.treated else tr(", untreated"))
            marks = (trial.score, result.rescore and result.rescore.score, trial.self_rating)
            return (
                *(
                    str(trial.number),
                    shown_text(trial.text)[:40],
                    *(SCORE_MARKS[mark] if mark else "" for mark in marks),
                ),
                opinion_title(result.opinion) if trial.score else "",
                trial.support.shown if trial.support else "",
                part if result.counts else tr("not counted: it lacks the target"),
                self._targets[trial.target_id].title,
            )

        results = self._records.results(self._client.id, self._session.id)
        self.table.fill(((result.trial, cells(result)) for result in results), select)

    def _follow(self) -> None:
        trial = self.table.value
        self.change.setEnabled(trial is not None)
        for control in (self.hear, self.compare):
            control.setEnabled(bool(trial and trial.recorded))

    def _use(self, use: Callable[[Floats], object]) -> None:
        try:
            use(self._records.trial_audio(self._client.id, self.table.value))
        except InputError as error:
            self.notice.fail(str(error))

    def _compare(self, audio: Floats) -> None:
        trial, speaker = self.table.value, standing_of(person_of(self._records, self._client)).speaker
        owner = self._records.client_folder(self._client.id)
        PlaybackDialog(self, self._state, trial, self._targets[trial.target_id], audio, speaker, owner).open()

    def _score(self, score: Score) -> None:
        set_score(self._records, self.table.value, score)
        self._fill(self.table.index)


class SessionsTab(QWidget):
    changed = Signal()

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        self._shown: Session | None = None
        self.table = Table(tr("Sessions"), (tr("Date"), tr("Correct")))
        self.table.setFixedWidth(196)
        self.table.itemSelectionChanged.connect(self._show_note)
        self.table.itemDoubleClicked.connect(self._open_trials)
        self.note = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Session note"))
        self.remark = named(QLineEdit(placeholderText=tr("Add your own remark to the note")), tr("Remark"))
        self.remark.editingFinished.connect(self._save_remark)
        self.copy = button(tr("Copy note"), self._copy)
        self.trials = button(tr("Trials"), self._open_trials)
        self.remove = button("", self._ask_to_delete, role="danger", icon="trash", name=tr("Delete this session"))
        self.rescore = button(tr("Score probes blind"), self._rescore)
        right = column(self.note, self.remark, row(self.copy, self.trials, None, self.remove))
        self.setLayout(column(10, row(column(self.table, self.rescore), right)))

    def load(self, client: Client) -> None:
        self._save_remark()
        self._client = client
        sessions, tallies = self._records.sessions(client.id), session_tallies(self._records, client.id)

        def cells(session: Session) -> tuple[str, ...]:
            _, tally = tallies.get(session.id, (0, Tally()))
            day = session.started.date()
            kind = tr("{0} · home") if session.homework else "{0}" if session.finished else tr("{0} · paused")
            return kind.format(
                day_title(day, to_translate("d MMM")) if day.year == date.today().year else day_title(day)
            ), f"{tally.percent}%" if tally.total else "–"

        ids = [session.id for session in sessions]
        select = ids.index(self._shown.id) if self._shown and self._shown.id in ids else 0
        self.table.fill(((session, cells(session)) for session in sessions), select)
        self.rescore.setEnabled(bool(sessions))
        self._show_note()

    def show_latest(self) -> None:
        self.table.select(0)

    def _show_note(self) -> None:
        self._save_remark()
        self._shown = self._records.get(Session, self.table.value.id) if self.table.value else None
        for control in (self.remark, self.copy, self.trials, self.remove):
            control.setEnabled(self._shown is not None)
        self.remark.setText(self._shown.note if self._shown else "")
        self._write_note()

    def _write_note(self) -> None:
        if session := self._shown:
            self.note.setPlainText(session_note(self._records, session))
        else:
            self.note.setPlainText(tr("Each session gets a note here, to copy into another record."))

    def _save_remark(self) -> None:
        if self._shown and self.remark.text() != self._shown.note:
            set_session_note(self._records, self._shown.id, self.remark.text())
            self._shown = replace(self._shown, note=self.remark.text())
            self._write_note()

    def _copy(self) -> None:
        self._save_remark()
        QGuiApplication.clipboard().setText(self.note.toPlainText())
        self._state.notify(tr("The note is on the clipboard."), "success")

    def _open_trials(self) -> None:
        dialog = TrialsDialog(self, self._state, self._records, self._client, self.table.value)
        dialog.finished.connect(self.changed)
        dialog.open()

    def _rescore(self) -> None:
        if results := probes_to_rescore(self._records.results(self._client.id)):
            ReviewDialog(self, self._state, self._records, self._client, results).open()
        else:
            self._state.notify(tr("This client has no recorded probes yet."))

    def _ask_to_delete(self) -> None:
        session = self.table.value
        question = tr("Delete the session of {0}, with its trials and recordings? This cannot be undone.")
        confirm(self, question.format(day_title(session.started.date())), tr("Delete"), lambda: self._delete(session))

    def _delete(self, session: Session) -> None:
        delete_session(self._records, session)
        self.changed.emit()
