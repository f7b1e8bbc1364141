"""Scoring recordings blind: only the word and the target are shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from articulens.clinic.model import Client, Phase, Score
from articulens.clinic.records import FullTrial, Records
from articulens.clinic.review import BlindScoring
from articulens.language.text import shown_text
from articulens.views.clinic.score_buttons import score_buttons
from articulens.views.state import AppState
from articulens.views.takes.stage import BigPrompt
from articulens.views.widgets import Card, Dialog, Notice, button, column, label, row
from articulens.views.widgets.keys import key_button
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class ReviewDialog(Dialog):
    def __init__(
        self, parent: QWidget, state: AppState, records: Records, client: Client, results: list[FullTrial]
    ) -> None:
        super().__init__(parent, tr("Score blind"))
        self._state, self._records, self._client = state, records, client
        self._targets = {target.id: target for target in records.targets(client.id)}
        self.review, self.prompt, self.notice = BlindScoring(records, results), BigPrompt(), Notice()
        self.counter, self.target = label(role="heading"), label(role="muted", centred=True)
        self.scores = score_buttons(self, self._score)
        self.again = key_button(self, "Space", tr("Hear again"), self._show)
        self.undo = key_button(self, "Z Ctrl+Z Backspace", tr("Undo"), self._undo, "quiet")
        self.skip = key_button(self, "X", tr("Skip"), self._skip, "quiet")
        self.discard = button(tr("Not their try at this: delete"), self._discard, role="quiet")
        self.discard.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        about = label(tr("Shuffled, with no dates or earlier scores. Each score is saved at once."), "caption")
        top = row(column(self.counter, about, spacing=2), None, self.discard, button(tr("Close"), self.accept))
        keys = row(self.again, None, *self.scores, None, self.undo, self.skip, spacing=6)
        self.setLayout(column(top, Card(self.prompt, self.target), self.notice, keys, spacing=14, margin=16))
        self.again.setFocus()
        self.resize(780, 380)
        self.finished.connect(state.player.stop)
        self._show()

    def _score(self, score: Score) -> None:
        self.review.score(score)
        self._show()

    def _undo(self) -> None:
        self.review.undo()
        self._show()

    def _skip(self) -> None:
        self.review.skip()
        self._show()

    def _discard(self) -> None:
        self.review.discard(self._client.id)
        self._show()

    def _show(self) -> None:
        review, trial = self.review, self.review.trial
        self.notice.clear()
        self.discard.setVisible(bool(trial and trial.phase is Phase.HOMEWORK))
        self.undo.setEnabled(bool(review.scores))
        for control in (*self.scores, self.again, self.skip):
            control.setEnabled(trial is not None)
        if trial is None:
            same, compared = review.agreement
            self.counter.setText(tr("{0} scored", len(review.scores)))
            self.prompt.say(tr("All done"), None)
            self.target.setText(tr("The same as your first score on {0} of {1}.", same, compared) if compared else "")
            return
        self.counter.setText(tr("Recording {0} of {1}", len(review.scores) + 1, len(review.queue)))
        self.prompt.say(shown_text(trial.text), None)
        self.target.setText(self._targets[trial.target_id].title)
        try:
            self._state.player.play(self._records.trial_audio(self._client.id, trial))
        except InputError as error:
            self.notice.fail(str(error))
