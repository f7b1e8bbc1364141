"""The clinician's side of a session: the target, the block so far, and the last trials."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from articulens.clinic.model import Score
from articulens.clinic.progress import SessionState
from articulens.language.text import shown_text
from articulens.views.clinic.conductor import Conductor
from articulens.views.clinic.wording import (
    SCORE_MARKS,
    SCORE_VERDICTS,
    dialect_title,
    feedback_titles,
    opinion_title,
)
from articulens.views.theme import colours
from articulens.views.widgets import Card, column, holding, label, row
from articulens.views.widgets.forms import Table
from articulens.views.widgets.keys import key_button
from cgmr_core.messages import tr

_RECENT = 12


class BlockStrip(QWidget):
    """One cell for each trial of the block that the rule is counting."""

    def __init__(self) -> None:
        super().__init__()
        self._scores: Sequence[Score] = ()
        self._cells = 1
        self.setFixedHeight(26)

    def show_block(self, scores: Sequence[Score], cells: int) -> None:
        self._scores, self._cells = tuple(scores), cells
        self.setAccessibleName(tr("{0} correct of {1} in this block", scores.count(Score.CORRECT), len(scores)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks, step = colours(), self.width() / self._cells
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._cells):
                cell = QRectF(index * step, 0, 0.88 * step, self.height())
                score = self._scores[index] if index < len(self._scores) else None
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(inks.verdict(SCORE_VERDICTS[score], soft=True) if score else inks.raised))
                painter.drawRoundedRect(cell, 5, 5)
                if score:
                    painter.setPen(QColor(inks.verdict(SCORE_VERDICTS[score])))
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, SCORE_MARKS[score])


class SessionPanel(Card):
    """Its keys belong to `screen`, and so work while the panel is hidden from the client."""

    def __init__(self, screen: QWidget, conductor: Conductor) -> None:
        super().__init__(spacing=6, margin=12)
        self._conductor = conductor
        self.target, self.about = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.strip, self.rule = BlockStrip(), label(role="caption", wrap=True)
        self.down = key_button(screen, "Down", tr("Easier"), lambda: conductor.move("down"))
        self.up = key_button(screen, "Up", tr("Harder"), lambda: conductor.move("up"))
        self.feedback = key_button(screen, "F", tr("Change the picture"), lambda: conductor.move("feedback"))
        self.recent = Table(tr("Last trials"), (tr("Last trials"), tr("You"), tr("Self"), tr("App")))
        self.recent.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent.setMinimumHeight(40)
        self.recent.setStyleSheet("QHeaderView::section { padding: 4px }")
        self._levels = holding(column(self.strip, self.rule, row(self.down, self.up, spacing=6), spacing=6))
        for widget in (self.target, self.about, self._levels, self.feedback, self.recent):
            self.body.addWidget(widget)
        self.setFixedWidth(264)

    def refresh(self) -> None:
        sitting = self._conductor.sitting
        turn, progress = sitting.turn, sitting.progress
        by_levels = bool(turn and sitting.is_practising and turn.target_id in progress.levels)
        self._levels.setVisible(by_levels)
        self.feedback.setVisible(sitting.is_practising)
        self.feedback.setEnabled(sitting.is_practising and not sitting.waiting)
        self.feedback.setText(tr("Picture: {0}", feedback_titles()[progress.feedback].lower()))
        for control in (self.up, self.down):
            control.setEnabled(by_levels and not sitting.waiting)
        self._show_recent(hidden=sitting.is_probing)
        if turn is None:
            self.target.setText(tr("The plan is done"))
            self.about.setText(tr("Finish the session to see its note, or undo the last score."))
            self.about.show()
            return
        target, (correct, scored) = sitting.targets[turn.target_id], sitting.accuracy
        self.target.setText(f"{target.title} · {tr('minimal pairs') if turn.foil else turn.level.plural}")
        dialect = dialect_title(
            [pair for pair in self._conductor.staging.speaker.dialect if pair[0] in target.skill.phones]
        )
        lines = (
            target.error and tr("Usually {0}.", target.error_title),
            dialect and tr("Correct in this dialect: {0}.", dialect),
            sitting.is_probing and tr("A probe: give no feedback. The mouths and scores are hidden."),
            sitting.is_listening and tr("The client clicks the picture that they hear, or you press ← or →."),
            sitting.is_practising and scored and tr("{0} of {1} correct so far.", correct, scored),
        )
        self.about.setText(" ".join(line for line in lines if line))
        self.about.setVisible(any(lines))
        if by_levels:
            self._show_block(progress, turn.target_id)

    def _show_block(self, progress: SessionState, target_id: str) -> None:
        rule, needed = progress.options.rule, progress.different_needed(target_id)
        scores = [trial.score for trial in progress.blocks[target_id] if trial.score]
        self.strip.show_block(scores, max(rule.out_of, len(scores) + 1))
        if not rule.applies:
            self.rule.setText(tr("The level changes only when you change it."))
        elif progress.item_count(target_id) < needed:
            self.rule.setText(tr("Stepping up needs {0} different items, and this level has fewer.", needed))
        elif needed > 1:
            self.rule.setText(
                tr("Up at {0} of {2}, on {3} different items; down at {1}.", rule.up, rule.down, rule.out_of, needed)
            )
        else:
            self.rule.setText(tr("Up at {0} of {2}; down at {1}.", rule.up, rule.down, rule.out_of))

    def _show_recent(self, *, hidden: bool) -> None:
        """The app's opinion appears only once the clinician has given theirs."""
        trials = self._conductor.sitting.trials[: -_RECENT - 1 : -1]
        rows = []
        for trial in trials:
            marks = [SCORE_MARKS[score] if score else "" for score in (trial.score, trial.self_rating)]
            marks.append(opinion_title(self._conductor.sitting.opinions.get(trial.id)) if trial.score else "")
            if hidden or trial.phase.is_probe:
                marks = ["•" if trial.score else "", "", ""]
            rows.append((trial, (shown_text(trial.text), *marks)))
        self.recent.fill(rows)
