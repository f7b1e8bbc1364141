"""The screener in the window: a picture to name, and its sounds to confirm or correct."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from articulens.assessment.words import DISTORTED
from articulens.clinic.caseload import person_of
from articulens.clinic.model import Naming
from articulens.clinic.pictures import Pictures
from articulens.clinic.screened import heard_symbol
from articulens.clinic.screener import MOST_ERRORS_OFFERED, Screener, likely_errors
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.packs.catalogue import open_pack
from articulens.takes.attempts import Attempt, Purpose
from articulens.takes.tracks import Aim
from articulens.views.clinic.client_screen import ClientScreen
from articulens.views.clinic.wording import sound_titles
from articulens.views.state import AppState
from articulens.views.theme import colours
from articulens.views.widgets import Card, button, column, confirm, label, row
from articulens.views.widgets.forms import Choices, OneLine
from articulens.views.widgets.keys import bind, key_button
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, SILENCE, SYMBOLS, VOWELS, sound_of, unstressed

_MOST_SOUNDS = 10


class ScreenerScreen(ClientScreen):
    def __init__(self, state: AppState, screener: Screener) -> None:
        super().__init__(state)
        self.screener, self.place, self._pictures = screener, 0, Pictures()
        self.is_hearing = False
        """Whether the app's proposal is on its way. Until it has been seen, nothing can be confirmed."""
        self.record.recorded.connect(self._keep)
        self.staging.judged.connect(self._propose)
        self.staging.failed.connect(lambda: self._refresh(heard=True))
        self.confirm = key_button(self, "Enter Return", tr("Confirm"), self._confirm)
        self.confirm.setStyleSheet("font-size: 15px; font-weight: 600; padding: 11px 10px")
        self.model = key_button(self, "A", tr("Model"), self._hear_model, "quiet")
        self.replay = key_button(self, "S", tr("Hear try"), self._hear_try, "quiet")
        self.skip = key_button(self, "X", tr("Skip"), lambda: self._confirm(skipped=True), "quiet")
        self.back = key_button(self, "Up Z Backspace", tr("Back"), lambda: self._step(-1), "quiet")
        for each in (self.model, self.replay, self.skip, self.back):
            each.setStyleSheet("padding-left: 7px; padding-right: 7px")
        bind(self, "Down", lambda: self._step(1))
        top = row(self.counter, 8, OneLine(screener.client.name, "muted"), self.second_screen, self.pause, self.finish)
        top.setStretch(2, 1)
        keys = row(self.record, self.confirm, None, self.model, self.replay, self.skip, self.back, spacing=6)
        remarks = row(self.meter, 8, self.status, spacing=6)
        remarks.setStretch(2, 1)
        self.marks = self._marks()
        layout = column(top, self.stage, self.marks, keys, remarks, spacing=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def begin(self) -> None:
        """A profile is not used: it could have learnt the very errors that are looked for."""
        records, client = self.screener.records, self.screener.client
        person = person_of(records, client)
        self.staging.begin(
            Speaker(open_pack(), None, person.dialect, person.retroflex), records.client_folder(client.id)
        )
        self._show_word()

    def ask_to_finish(self) -> None:
        def finish() -> None:
            self.screener.finish()
            self.ended.emit()

        if left := len(self.screener.screening.words) - self.screener.done:
            confirm(
                self, tr("Words still to do: {0}. They will be in none of the results.", left), tr("Finish now"), finish
            )
        else:
            finish()

    def _marks(self) -> Card:
        self.word = label(role="heading")
        self.imitated = key_button(
            self, "O", tr("Imitated"), lambda: self.screener.set_imitated(self.imitated.isChecked())
        )
        self.imitated.setCheckable(True)
        self.cells = [button("", functools.partial(self._select, place)) for place in range(_MOST_SOUNDS)]
        self.leave_focus(*self.cells)
        for step, key in ((-1, "Left"), (1, "Right")):
            bind(self, key, functools.partial(self._select_beside, step))
        self.right = key_button(self, "1", "✓", lambda: self._mark(unstressed(self.screener.naming.meant[self.place])))
        self.right.setAccessibleName(tr("Right"))
        self.errors: list[QPushButton] = [
            key_button(self, str(index + 2), "", functools.partial(self._mark_error, index))
            for index in range(MOST_ERRORS_OFFERED)
        ]
        self.distorted = key_button(self, "9", tr("Distorted"), lambda: self._mark(DISTORTED))
        self.left_out = key_button(self, "0 Delete", tr("Left out"), lambda: self._mark(SILENCE))
        self.other = Choices({None: tr("Other")} | sound_titles(), name=tr("Said as another sound"))
        self.other.setMinimumContentsLength(5)
        self.other.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.other.activated.connect(lambda: self._mark(self.other.value) if self.other.value else None)
        choices = (self.right, *self.errors, self.distorted, self.left_out)
        for each in choices:
            each.setStyleSheet("padding-left: 6px; padding-right: 6px")
        sounds = row(self.word, 8, *self.cells, None, self.imitated, spacing=3)
        return Card(sounds, row(*choices, self.other, None, spacing=4), spacing=6, margin=10)

    def _show_word(self) -> None:
        screener, self.place = self.screener, 0
        self.staging.drop_take()
        if word := screener.word:
            picture = self._pictures.of_word(word)
            self.staging.present(Aim(word), picture)
            self.staging.show_try(None)
            self.staging.change(text="" if picture else shown_text(word))
            self.place = _first_to_check(screener.naming)
            self.status.setText(tr("Ask “What is this?”, and record. ← and → choose a sound to correct."))
        else:
            self.staging.announce(tr("All done!"))
            self.status.setText(tr("Finish to see the results, or go back to a word."))
        self._refresh(heard=True)

    def _refresh(self, *, heard: bool = False) -> None:
        screener, count = self.screener, len(self.screener.screening.words)
        self.is_hearing &= not heard
        self.staging.change(growth=(screener.done, count))
        self.counter.setText(tr("Picture {0} of {1}", min(screener.number + 1, count), count))
        self.marks.setEnabled(screener.word is not None)
        for control in (self.record, self.model, self.skip):
            control.setEnabled(screener.word is not None)
        self.confirm.setEnabled(screener.word is not None and not self.is_hearing)
        self.back.setEnabled(screener.number > 0)
        self.replay.setEnabled(screener.word is not None and screener.has_audio)
        if not screener.word:
            return
        naming = screener.naming
        state = tr("skipped") if naming.skipped else "✓" * naming.confirmed
        self.word.setText(f"{shown_text(screener.word)} {state}".strip())
        self.imitated.setChecked(naming.imitated)
        for place, cell in enumerate(self.cells):
            cell.setVisible(place < len(naming.meant))
            if place < len(naming.meant):
                self._show_cell(cell, naming, place)
        offered = likely_errors(unstressed(naming.meant[self.place]))
        for index, control in enumerate(self.errors):
            control.setVisible(index < len(offered))
            control.setEnabled(index < len(offered))
            control.setText(IPA[offered[index]] if index < len(offered) else "")
        self.other.choose(None)

    def _show_cell(self, cell: QPushButton, naming: Naming, place: int) -> None:
        inks, meant, said = colours(), naming.meant[place], naming.said[place]
        text, verdict = SYMBOLS[sound_of(meant)], ""
        if said != unstressed(meant):
            text, verdict = f"{text}→{heard_symbol(said)}", "wrong"
        elif naming.is_unsure(place):
            text, verdict = f"{text}?", "unsure"
        border = f"3px solid {inks.accent}" if place == self.place else f"3px solid {inks.border}"
        paper = inks.verdict(verdict, soft=True) if verdict else inks.surface
        size, pad = (19, 7) if len(naming.meant) < 8 else (16, 2)
        cell.setText(text)
        cell.setStyleSheet(
            f"font-size: {size}px; padding: 4px {pad}px; min-width: 16px; border: {border}; background: {paper}"
        )

    def _select(self, place: int) -> None:
        self.place = place
        self._refresh()

    def _select_beside(self, step: int) -> None:
        if self.screener.word:
            self._select((self.place + step) % len(self.screener.naming.meant))

    def _mark_error(self, index: int) -> None:
        self._mark(likely_errors(unstressed(self.screener.naming.meant[self.place]))[index])

    def _mark(self, said: str) -> None:
        self._end_take()
        self.screener.mark(self.place, said)
        self.setFocus()
        self._refresh()

    def _end_take(self) -> None:
        if self.record.recording:
            self._state.recorder.stop()

    def _confirm(self, *, skipped: bool = False) -> None:
        if self.record.recording and not skipped:
            self._end_take()
            return
        self._state.recorder.cancel()
        self.screener.confirm(skipped=skipped)
        self._show_word()

    def _step(self, by: int) -> None:
        self._state.recorder.cancel()
        self.screener.step(by)
        self._show_word()

    def _hear_model(self) -> None:
        self.screener.note_model()
        self.staging.hear_model()
        self._refresh()

    def _hear_try(self) -> None:
        if (audio := self.screener.audio) is not None:
            self._state.player.play(audio)

    def _keep(self, audio: Floats) -> None:
        if word := self.screener.word:
            self.staging.take(audio, Aim(word), Purpose.SESSION, self.screener.keep)
            self.is_hearing = self.screener.has_audio
            self.status.setText(tr("Listening to it…"))
            self._refresh()

    def _propose(self, attempt: Attempt, pairing: object) -> None:
        if self.screener.propose(attempt):
            self.place = _first_to_check(self.screener.naming)
            self.status.setText(attempt.remark or tr("This is what the app heard. Correct it by ear, then confirm."))
        else:
            self.status.setText(attempt.remark or tr("The app could not follow that. Mark it by ear, or record again."))
        self._refresh(heard=True)


def _first_to_check(naming: Naming) -> int:
    """The first sound that is marked wrong or unsure; or else the first consonant."""

    def need(place: int) -> tuple[bool, bool]:
        phone = unstressed(naming.meant[place])
        return naming.said[place] == phone and not naming.is_unsure(place), phone in VOWELS

    return min(range(len(naming.meant)), key=need)
