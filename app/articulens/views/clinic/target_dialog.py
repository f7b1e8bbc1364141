"""One target: what it is, its probe words and its goal."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from articulens.assessment.patterns import PATTERNS
from articulens.clinic.goals import usual_goal
from articulens.clinic.model import OTHER_ERRORS, Goal, Support, Target
from articulens.clinic.skill import VOCALIC_NAMES, Kind, Skill, cluster_names
from articulens.language.base import Position
from articulens.views.clinic.forms import DateField, KeptForm
from articulens.views.clinic.wording import level_titles, position_titles, sound_titles
from articulens.views.widgets import column, holding, label, row
from articulens.views.widgets.forms import Choices, form, number, tick
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import IPA, parse_phone


class TargetDialog(KeptForm):
    """A saved target stays what it is, since its past trials are about that."""

    def __init__(self, parent: QWidget, target: Target, is_saved: bool, done: Callable[[Target], object]) -> None:
        super().__init__(parent, tr("Target"), tr("Done"), 620)
        self._target, self._done, self._is_saved = target, done, is_saved
        kinds = {
            Kind.SOUND: tr("A sound"),
            Kind.CLUSTER: tr("A cluster"),
            Kind.VOCALIC: tr("A vocalic /ɹ/"),
            Kind.PATTERN: tr("A pattern"),
        }
        self.kind, self.which = Choices(kinds, target.kind, tr("Kind")), Choices({}, name=tr("Which"))
        self.position = Choices(position_titles(), name=tr("Position in the word"))
        self.sounds = QLineEdit(
            " ".join(IPA[each] for each in target.sounds), placeholderText=tr("All its sounds, or such as: k g")
        )
        errors = {"": tr("Not noted")} | {error: tr(error).capitalize() for error in OTHER_ERRORS} | sound_titles()
        self.error, self.level = Choices(errors, target.error), Choices(level_titles(sound_alone=True), target.level)
        self.probe_words = QPlainTextEdit(", ".join(target.probe_words), tabChangesFocus=True)
        self.probe_words.setPlaceholderText(tr("Leave this empty to have them chosen. They are never practised."))
        self.probe_words.setFixedHeight(58)
        self.active = tick(tr("Being worked on"), target.active)
        what = row(self.kind, self.which, self.position, spacing=6)
        what.setStretch(1, 1)
        fields = {
            tr("Work on"): row(label(target.title, "heading")) if is_saved else what,
            tr("Only in"): self.sounds,
            tr("Usual error"): self.error,
            tr("Next session at"): self.level,
            tr("Probe words"): self.probe_words,
        }
        self._form = form(fields)
        self.fields.addLayout(column(self._form, self._goal(target.goal), self.active, None))
        self._offer()
        self.which.choose(target.detail or target.sound if target.kind is not Kind.VOCALIC else target.detail)
        self.position.choose(target.position)
        self.kind.currentIndexChanged.connect(self._offer)
        self.which.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def commit(self) -> None:
        words = re.findall(r"[^\s,;\[]+(?:\s*\[[^\]]*\])?", self.probe_words.toPlainText())
        skill = self._target.skill if self._is_saved else self._skill()
        goal = Goal(self.percent.value(), self.at.value, self.help.value, self.sessions.value(), self.by.value)
        self._done(
            replace(
                self._target,
                **vars(skill),
                error=self.error.value if skill.kind is not Kind.PATTERN else "",
                level=self.level.value,
                active=self.active.isChecked(),
                probe_words=tuple(dict.fromkeys(words)),
                goal=goal if self.has_goal.isChecked() else None,
            )
        )

    def _skill(self) -> Skill:
        kind, which, position = self.kind.value, self.which.value, self.position.value
        if kind is Kind.PATTERN:
            own = PATTERNS[which].sounds
            sounds = [parse_phone(name) for name in re.findall(r"[^\s,;/]+", self.sounds.text())] if own else []
            if strange := [IPA[sound] for sound in sounds if sound not in own]:
                raise InputError("{0} does not affect /{1}/.", PATTERNS[which].shown, strange[0])
            return Skill.pattern(which, sounds, position)
        if (kind, which, position) == (Kind.SOUND, "R", Position.END):
            return Skill.vocalic("", position)
        return {Kind.CLUSTER: Skill.cluster, Kind.VOCALIC: Skill.vocalic}.get(kind, Skill)(which, position)

    def _goal(self, goal: Goal | None) -> QWidget:
        self.has_goal, goal = tick(tr("Goal"), goal is not None), goal or usual_goal()
        self.percent, self.sessions = (
            number(tr("Per cent correct"), goal.percent, 1, 100),
            number(tr("Sessions"), goal.sessions, 1, 20),
        )
        self.at, self.by = (
            Choices(level_titles(sound_alone=True), goal.level, tr("Level")),
            DateField(goal.by, tr("The goal's date")),
        )
        helps = {
            Support.INDEPENDENT: tr("Independently"),
            Support.IMITATED: tr("After a model at most"),
            Support.CUED: tr("With any help"),
        }
        self.help = Choices(helps, goal.support, tr("Support"))
        criterion = row(self.percent, label(tr("% correct in")), self.at, self.help, None, spacing=6)
        when = row(self.sessions, label(tr("sessions running, by")), self.by, None, spacing=6)
        parts = holding(column(criterion, when, spacing=6))
        parts.setEnabled(self.has_goal.isChecked())
        self.has_goal.toggled.connect(parts.setEnabled)
        self.has_goal.setMinimumWidth(104)
        return holding(row(column(6, self.has_goal, None), parts))

    def _offer(self) -> None:
        titles = {
            Kind.CLUSTER: {name: Skill.cluster(name).short for name in cluster_names()},
            Kind.VOCALIC: {"": tr("All six")} | {name: name for name in VOCALIC_NAMES},
            Kind.PATTERN: {name: f"{each.shown}: {tr(each.example)}" for name, each in PATTERNS.items()},
        }
        self.which.offer(titles.get(self.kind.value) or sound_titles(), "R" if self.kind.value is Kind.SOUND else None)
        self.which.view().setMinimumWidth(self.which.view().sizeHintForColumn(0) + 30)
        self.position.choose(Position.START if self.kind.value in (Kind.SOUND, Kind.CLUSTER) else None)
        self._show_fields()

    def _show_fields(self) -> None:
        pattern = PATTERNS.get(self.which.value or "")
        self._form.setRowVisible(self.sounds, bool(pattern and pattern.sounds and not self._is_saved))
        self._form.setRowVisible(self.error, not pattern)
