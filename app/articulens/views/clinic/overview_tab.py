"""A client at a glance: their targets and goals, consent, and notes."""

from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from articulens.clinic.caseload import person_of
from articulens.clinic.goals import GoalProgress, goal_title
from articulens.clinic.model import Client, Target
from articulens.clinic.records import Records
from articulens.clinic.report import target_reports
from articulens.language.text import shown_text
from articulens.views.clinic.wording import consent_history, model_title
from articulens.views.widgets import Card, column, label, scrolling
from articulens.views.widgets.forms import day_title, form
from cgmr_core.messages import tr


class _TargetCard(Card):
    def __init__(self) -> None:
        self.title, self.about = label(role="heading", wrap=True), label(wrap=True)
        self.probe_words = label(role="caption", wrap=True)
        super().__init__(self.title, self.about, self.probe_words, spacing=3, margin=12)

    def show_target(self, target: Target, goal: GoalProgress | None) -> None:
        lines = [
            tr("Usually {0}.", target.error_title) * bool(target.error),
            tr("Next session: {0}.", target.level.plural) if target.active else tr("Retired."),
        ]
        aim = tr("Goal: {0}. {1}", goal_title(goal.goal), goal.status) if goal else tr("No goal yet.") * target.active
        self.title.setText(target.title)
        self.about.setText(f"{' '.join(lines).strip()}\n{aim}".strip())
        self.probe_words.setText(tr("Probe words: {0}", ", ".join(map(shown_text, target.probe_words)) or "–"))


class OverviewTab(QWidget):
    def __init__(self, records: Records) -> None:
        super().__init__()
        self._records, self._cards, self._targets = records, list[_TargetCard](), column(spacing=8)
        self.none = label(tr("No targets yet. Run the screener, or add them with Edit."), "muted", wrap=True)
        self.consent, self.voice, self.model, self.notes = (label(wrap=True) for _ in range(4))
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        fields = {
            tr("Consent"): self.consent,
            tr("Enrolment"): self.voice,
            tr("Dialect"): self.model,
            tr("Notes"): self.notes,
        }
        for each in fields.values():
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        area = scrolling(column(self.none, self._targets, 4, form(fields), None))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(tr("Overview"))
        self.setLayout(column(4, area))

    def load(self, client: Client) -> None:
        targets = self._records.targets(client.id)
        reports = target_reports(self._records, client.id) if any(target.goal for target in targets) else []
        goals = {report.target.id: report.goal for report in reports}
        while len(self._cards) < len(targets):
            self._cards.append(card := _TargetCard())
            self._targets.addWidget(card)
        for index, card in enumerate(self._cards):
            card.setVisible(index < len(targets))
            if index < len(targets):
                card.show_target(targets[index], goals.get(targets[index].id))
        self.none.setHidden(bool(targets))
        self.consent.setText(consent_history(client))
        self.notes.setText(client.notes or "–")
        self.voice.clear()
        self.model.clear()
        person = person_of(self._records, client)
        if person.has_profile:
            day = date.fromtimestamp(person.profile_path.stat().st_mtime)
            self.voice.setText(tr("Enrolled on {0}.", day_title(day)))
        else:
            self.voice.setText(tr("Not enrolled. Sessions work without it."))
        self.model.setText(model_title(person))
