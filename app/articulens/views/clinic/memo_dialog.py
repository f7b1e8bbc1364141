"""The pieces of a voice memo, for the clinician to confirm as the client's tries."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QWidget

from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.homework.memo import Memo, Piece, answers_among, keep_tries
from articulens.homework.setting import Merged
from articulens.language.text import shown_text
from articulens.views.clinic.forms import DateField, KeptForm, set_ticked, ticked
from articulens.views.state import AppState
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.forms import Choices, Table
from articulens.views.widgets.keys import key_button
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class MemoDialog(KeptForm):
    """Choosing a piece plays it."""

    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        records: Records,
        client: Client,
        memo: Memo,
        done: Callable[[Merged], object],
    ) -> None:
        super().__init__(parent, tr("Voice memo"), tr("Add the ticked tries"), 700)
        self._state, self._records, self._memo, self._done = state, records, memo, done
        self._items = {piece: piece.exercise for piece in memo.pieces}
        self._titles = {None: tr("Not one of the items")} | {
            index: shown_text(exercise.text) for index, exercise in enumerate(memo.assignment.exercises)
        }
        self.pieces = Table(tr("Pieces"), (tr("Seems to be"), tr("At"), tr("Length")))
        self.pieces.fill((piece, self._cells(piece)) for piece in memo.pieces)
        for piece, item in zip(memo.pieces, self.pieces.rows, strict=True):
            set_ticked(item, piece.exercise is not None)
        self.pieces.setMinimumHeight(230)
        self.pieces.itemSelectionChanged.connect(self._follow)
        self.item, self.day = (
            Choices(self._titles, name=tr("This piece is")),
            DateField(memo.made.date(), tr("Recorded on")),
        )
        self.item.activated.connect(self._rename)
        self.day.setFixedWidth(120)
        self.hear = key_button(self, "S", tr("Hear"), self._hear)
        self.alternate = button(tr("Answers only"), self._keep_every_second)
        self.alternate.setToolTip(
            tr("Where an adult or the video says each item first, tick only the client's answers")
        )
        whose = tr("For {0}, “{1}”.", client.name, memo.assignment.title)
        about = tr("The app cannot tell who is speaking. Untick what is not the client: only ticked pieces are kept.")
        line = row(self.hear, self.item, self.alternate, label(tr("Recorded on"), "muted"), self.day, spacing=6)
        line.setStretch(1, 1)
        self.fields.addLayout(column(label(f"{whose} {about}", wrap=True), self.pieces, line))
        self.finished.connect(state.player.stop)
        self.pieces.setFocus()
        self._follow()
        if not client.consent.recordings:
            self.notice.say(
                tr("There is no consent to keep recordings. The tries will be counted, but cannot be scored."),
                "warning",
            )

    def entered(self) -> list[object]:
        return [ticked(self.pieces), dict(self._items), self.day.text()]

    def commit(self) -> None:
        chosen = {piece: self._items[piece] for piece in ticked(self.pieces)}
        if unnamed := [piece for piece, exercise in chosen.items() if exercise is None]:
            raise InputError("Choose which item the piece at {0} is, or untick it.", self._cells(unnamed[0])[1])
        made = datetime.combine(self.day.value or self._memo.made.date(), self._memo.made.timetz())
        merged = keep_tries(self._records, self._memo, {piece: index or 0 for piece, index in chosen.items()}, made)
        self.accepted.connect(lambda: self._done(merged))

    def _cells(self, piece: Piece) -> tuple[str, ...]:
        minutes, seconds = divmod(int(piece.start), 60)
        return self._titles[self._items[piece]], f"{minutes}:{seconds:02}", tr("{0:.1f} s", piece.end - piece.start)

    def _follow(self) -> None:
        piece = self.pieces.value
        for control in (self.item, self.hear):
            control.setEnabled(piece is not None)
        if piece:
            self.item.choose(self._items[piece])
            self._hear()

    def _hear(self) -> None:
        self._state.player.play(self._memo.audio_of(self.pieces.value))

    def _rename(self) -> None:
        item, self._items[self.pieces.value] = self.pieces.rows[self.pieces.index], self.item.value
        item.setText(0, self._titles[self.item.value])
        set_ticked(item, self.item.value is not None)
        self.pieces.setFocus()

    def _keep_every_second(self) -> None:
        answers = answers_among([self._items[piece] for piece in self._memo.pieces])
        for index, item in enumerate(self.pieces.rows):
            set_ticked(item, index in answers)
