"""The dialogs that plan a session and set homework."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from articulens.archives import HOMEWORK
from articulens.clinic.model import MAX_TRIALS, Client, Options, Plan, Rule, Target
from articulens.clinic.planning import Choice, plan_session
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.clinic.sitting import Sitting
from articulens.homework.setting import assign, exercises_for
from articulens.language.text import shown_text
from articulens.views.clinic.wording import feedback_titles, level_titles
from articulens.views.widgets import label, row, scrolling
from articulens.views.widgets.files import ask_to_save
from articulens.views.widgets.forms import Choices, FormDialog, Table, day_title, form, number, tick
from cgmr_core.messages import tr

_TICKED_AT_FIRST = 10
"""Homework items for each target."""


class TargetPicker(QWidget):
    """A line for each active target: whether to work on it, at what level, and from which list."""

    changed = Signal()

    def __init__(self, records: Records, client: Client, last: Plan) -> None:
        super().__init__()
        lists, used = records.word_lists(), {course.target_id: course.list_id for course in last.courses}
        self.lines: list[tuple[Target, QCheckBox, Choices, Choices]] = []
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setContentsMargins(0, 0, 0, 0)
        for target in (target for target in records.targets(client.id) if target.active):
            own = [each for each in lists if each.sound == target.sound]
            titles = {each: f"{each.name} ({level_titles()[each.level].lower()})" for each in own}
            chosen = next((each for each in own if each.id == used.get(target.id)), None)
            wanted = tick(target.title, True)
            level = Choices(level_titles(), target.level, tr("Level for {0}", target.title))
            source = Choices({None: tr("Built-in lists")} | titles, chosen, tr("List for {0}", target.title))
            source.activated.connect(lambda _, s=source, level=level: s.value and level.choose(s.value.level))
            for signal in (wanted.toggled, level.currentIndexChanged, source.currentIndexChanged):
                signal.connect(lambda _: self.changed.emit())
            for place, widget in enumerate((wanted, level, source)):
                grid.addWidget(widget, len(self.lines), place)
            self.lines.append((target, wanted, level, source))
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(0, 130)
        area = scrolling(grid)
        area.setFixedHeight(40 * min(len(self.lines), 3) + (16 if len(self.lines) > 3 else -4))
        self.setLayout(row(area))

    @property
    def choices(self) -> list[Choice]:
        return [Choice(target, level.value, own.value) for target, on, level, own in self.lines if on.isChecked()]


def _last_plan(records: Records, client: Client) -> Plan:
    last = records.last_visit(client.id)
    return last.plan if last else Plan(options=Options(play_model=not client.reads))


class SessionDialog(FormDialog):
    """It opens with the last session's choices, so that Enter is usually enough."""

    def __init__(self, parent: QWidget, records: Records, client: Client, started: Callable[[Sitting], object]) -> None:
        super().__init__(parent, tr("New session"), tr("Start"))
        self._records, self._client, self._started = records, client, started
        last = _last_plan(records, client)
        options, rule = last.options, last.options.rule
        self.targets = TargetPicker(records, client, last)
        self.trials = number(tr("Practice trials"), options.trials, 0, MAX_TRIALS)
        self.order = Choices({False: tr("Blocked"), True: tr("Random")}, options.random_order, tr("Order"))
        self.repeats = number(tr("Times in a row"), options.repeats, 1, 99)
        self.order.currentIndexChanged.connect(lambda: self.repeats.setDisabled(self.order.value))
        self.repeats.setDisabled(options.random_order)
        self.steps = tick(tr("Step up at"), rule.applies)
        self.up, self.down = number(tr("Up at"), rule.up, 1, 99), number(tr("Down at"), rule.down, 0, 99)
        self.out_of = number(tr("Trials in a block"), rule.out_of, 1, 99)
        self.feedback = Choices(feedback_titles(), options.feedback)
        self.self_rating = tick(tr("Rates their own try first"), options.self_rating)
        self.play_model = tick(tr("Hears each new item's model"), options.play_model)
        self.before = tick(tr("Before practice"), options.probe_before)
        self.after = tick(tr("After practice"), options.probe_after)
        rule_line = (self.up, label(tr("and down at")), self.down, label(tr("correct of")), self.out_of)
        fields = {
            tr("Practice"): row(self.trials, label(tr("trials; 0 for a probe alone")), None),
            tr("Order"): row(self.order, self.repeats, label(tr("of each item in a row")), None),
            tr("Levels"): row(self.steps, *rule_line, None),
            tr("Moving picture"): self.feedback,
            tr("The client"): row(self.self_rating, self.play_model, None),
            tr("Probe"): row(self.before, self.after, None),
        }
        self.body.addWidget(self.targets)
        self.body.addLayout(form(fields))
        if not client.consent.recordings:
            warning = tr("There is no consent to keep recordings. Scores will be saved, but no sound.")
            self.notice.say(warning, "warning")

    def commit(self) -> None:
        options = Options(
            trials=self.trials.value(),
            random_order=self.order.value,
            repeats=self.repeats.value(),
            rule=Rule(self.up.value(), self.down.value(), self.out_of.value(), self.steps.isChecked()),
            feedback=self.feedback.value,
            self_rating=self.self_rating.isChecked(),
            play_model=self.play_model.isChecked(),
            probe_before=self.before.isChecked(),
            probe_after=self.after.isChecked(),
        )
        reserved = reserved_words(self._records.targets(self._client.id))
        plan = plan_session(self.targets.choices, options, reserved, reads=self._client.reads)
        self._started(Sitting.start(self._records, self._client, plan))


class HomeworkDialog(FormDialog):
    def __init__(self, parent: QWidget, records: Records, client: Client, saved: Callable[[Path], object]) -> None:
        super().__init__(parent, tr("Set homework"), tr("Save the file…"))
        self._records, self._client, self._saved = records, client, saved
        self._path = Path()
        self.targets = TargetPicker(records, client, _last_plan(records, client))
        self.items = Table(tr("Items"), (tr("Tick what to practise; probe words are never offered"),))
        self.title = QLineEdit(tr("Homework {0}", day_title(date.today())), maxLength=200)
        self.message = QPlainTextEdit(tabChangesFocus=True, placeholderText=tr("A cue or a word for the family"))
        self.message.setFixedHeight(58)
        self.repeats = number(tr("Tries a day"), 3, 1, 99)
        each_day = row(self.repeats, label(tr("tries of each item")), None)
        self.body.addWidget(self.targets)
        self.body.addWidget(self.items, 1)
        self.body.addLayout(form({tr("Each day"): each_day, tr("Title"): self.title, tr("Message"): self.message}))
        self.targets.changed.connect(self._offer)
        self.main_button.clicked.disconnect()
        self.main_button.clicked.connect(self._ask_where)
        self._offer()
        self.resize(620, 640)

    def commit(self) -> None:
        ticks = (item.checkState(0) == Qt.CheckState.Checked for item in self.items.rows)
        exercises = [exercise for exercise, ticked in zip(self.items.values, ticks, strict=True) if ticked]
        title, message, repeats = self.title.text(), self.message.toPlainText(), self.repeats.value()
        assign(self._records, self._client, exercises, self._path, title=title, message=message, repeats=repeats)
        self._saved(self._path)

    def _offer(self) -> None:
        exercises = exercises_for(self._records, self._client, self.targets.choices)
        self.items.fill((exercise, (shown_text(exercise.text),)) for exercise in exercises)
        seen: Counter[str] = Counter()
        for exercise, item in zip(exercises, self.items.rows, strict=True):
            seen[exercise.target_id] += 1
            ticked = seen[exercise.target_id] <= _TICKED_AT_FIRST
            item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _ask_where(self) -> None:
        ask_to_save(self, tr("Homework"), self.title.text(), HOMEWORK.suffix, self._save)

    def _save(self, path: Path) -> None:
        self._path = path
        self.submit()
