"""Choosing what to do with each target, and seeing what that leaves out."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from articulens.clinic.caseload import release_probe_words
from articulens.clinic.model import Activity, Client, Level, Rule, Target
from articulens.clinic.planning import Choice, LeftOut, Reason, left_out, lists_for, practice_items
from articulens.clinic.records import Records
from articulens.clinic.reserved import reserved_words
from articulens.language.text import shown_text
from articulens.views.clinic.photos import PhotoButton
from articulens.views.clinic.wording import level_titles
from articulens.views.state import AppState
from articulens.views.widgets import Dialog, Notice, button, column, label, row
from articulens.views.widgets.forms import Choices, Table, tick
from cgmr_core.messages import tr

_NAMED = 6


class TargetPicker(QWidget):
    """A line for each active target: whether to work on it, how, and from which list. Homework has only the levels."""

    changed = Signal()

    def __init__(
        self, state: AppState, records: Records, client: Client, choices: Sequence[Choice], *, for_home: bool = False
    ) -> None:
        super().__init__()
        self._state, self._records, self._client, self._for_home = state, records, client, for_home
        lists, chosen = records.word_lists(), {choice.target.id: choice for choice in choices}
        activities = {Activity.PAIRS: tr("Minimal pairs"), Activity.CHAINS: tr("Chains")}
        ways: dict[Any, str] = level_titles(sound_alone=not for_home)
        ways.update({} if for_home else activities)
        self.lines: list[tuple[Target, QCheckBox, Choices, Choices]] = []
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.setContentsMargins(0, 0, 0, 0)
        for target in (target for target in records.targets(client.id) if target.active):
            choice = chosen.get(target.id) or Choice(target, target.level)
            titles = {each: f"{each.name} ({each.level.plural})" for each in lists_for(target, lists)}
            wanted = tick(target.title if len(target.title) < 36 else target.skill.short, target.id in chosen)
            way = Choices(
                ways, choice.activity if choice.activity in ways else choice.level, tr("Level for {0}", target.title)
            )
            source = Choices({None: tr("Built-in lists")} | titles, choice.word_list, tr("List for {0}", target.title))
            source.setMinimumContentsLength(10)
            source.activated.connect(lambda _, s=source, way=way: s.value and way.choose(s.value.level))
            for signal in (wanted.toggled, way.currentIndexChanged, source.currentIndexChanged):
                signal.connect(self._follow)
            for place, widget in enumerate((wanted, way, source)):
                grid.addWidget(widget, len(self.lines), place)
            self.lines.append((target, wanted, way, source))
        grid.setColumnStretch(2, 1)
        self.notice = Notice()
        self.setLayout(column(grid, self.notice, spacing=6))
        self._follow()

    @property
    def choices(self) -> list[Choice]:
        targets = {target.id: target for target in self._records.targets(self._client.id)}
        return [
            Choice(targets[target.id], way.value, own.value)
            if isinstance(way.value, Level)
            else Choice(targets[target.id], target.level, own.value, way.value)
            for target, on, way, own in self.lines
            if on.isChecked()
        ]

    def left_out(self) -> list[LeftOut]:
        reserved, reads = reserved_words(self._records.targets(self._client.id)), self._client.reads
        return [
            each
            for choice in self.choices
            for each in left_out(choice, reserved, reads=reads, probes=not self._for_home)
        ]

    def release(self) -> None:
        words = [each.text for each in self.left_out() if each.reason is Reason.PROBE_WORD]
        release_probe_words(self._records, self._client, words)
        self._follow()

    def _follow(self) -> None:
        if found := list(dict.fromkeys(shown_text(each.text) for each in self.left_out())):
            named = ", ".join(found[:_NAMED])[:120] + "…" * (len(found) > _NAMED)
            self.notice.say(tr("Left out ({0}): {1}", len(found), named), "warning", {tr("See why"): self._review})
        elif scarce := self._scarce():
            few = tr("{0} has only {1} words that this client could name. Word lists can give photos to more.", *scarce)
            self.notice.say(few)
        else:
            self.notice.clear()
        self.changed.emit()

    def _scarce(self) -> tuple[str, int] | None:
        reserved = reserved_words(self._records.targets(self._client.id))
        for choice in () if self._client.reads else self.choices:
            if (count := len(practice_items(choice, Level.WORD, reserved, reads=False))) < Rule.different:
                return choice.target.title, count
        return None

    def _review(self) -> None:
        dialog = LeftOutDialog(self, self._state)
        dialog.finished.connect(self._follow)
        dialog.open()


class LeftOutDialog(Dialog):
    def __init__(self, picker: TargetPicker, state: AppState) -> None:
        super().__init__(picker, tr("Left out"))
        self._picker, self.photo = picker, PhotoButton(state)
        self.table = Table(tr("Left out"), (tr("Item"), tr("Target"), tr("Why")), 2)
        self.table.itemSelectionChanged.connect(self._follow)
        self.release = button(tr("Practise the probe words, and probe others"), self._release)
        self.photo.changed.connect(self._fill)
        actions = row(self.release, self.photo, None, button(tr("Close"), self.accept, role="primary"))
        self.setLayout(column(label(tr("Left out"), "title"), self.table, actions, margin=20))
        self.resize(740, 440)
        self._fill()

    def _fill(self) -> None:
        found = self._picker.left_out()
        self.table.fill(((each, (shown_text(each.text), each.target.title, each.reason.shown)) for each in found), 0)
        self.release.setEnabled(any(each.reason is Reason.PROBE_WORD for each in found))
        self._follow()

    def _follow(self) -> None:
        chosen = self.table.value
        self.photo.offer(chosen.text if chosen and chosen.reason is Reason.NO_PICTURE else None)

    def _release(self) -> None:
        self._picker.release()
        self._fill()
