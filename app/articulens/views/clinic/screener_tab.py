"""A client's screenings: what each shows, how it compares with an earlier one, and the targets that it proposes."""

from collections import Counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from articulens.clinic.caseload import add_targets
from articulens.clinic.corrections import delete_screening
from articulens.clinic.goals import usual_goal
from articulens.clinic.model import Client, Screening, Target
from articulens.clinic.records import Records
from articulens.clinic.screened import Proposal, Screened, inventory_rows, summary_lines
from articulens.clinic.screener import Screener
from articulens.views.clinic.forms import set_ticked, ticked
from articulens.views.state import AppState
from articulens.views.widgets import EmptyState, button, column, confirm, holding, label, row, scrolling
from articulens.views.widgets.forms import Choices, Table, day_title, menu_button
from cgmr_core.messages import tr


class ScreenerTab(QWidget):
    changed = Signal()
    started = Signal(object)
    """A `Screener`, for the window to show."""

    def __init__(self, state: AppState, records: Records) -> None:
        super().__init__()
        self._state, self._records = state, records
        self.new = button(tr("New screening"), self._start, icon="plus")
        self.resume = button(tr("Resume"), self._reopen, role="primary")
        self.chosen, self.earlier = Choices({}, name=tr("Screening")), Choices({}, name=tr("Compare with"))
        self.chosen.activated.connect(self._choose)
        self.earlier.activated.connect(self._show)
        actions = {
            tr("Copy the summary"): self._copy,
            tr("Hear or correct its words"): self._reopen,
            tr("Delete this screening…"): self._ask_to_delete,
        }
        self.more = menu_button(tr("More"), actions)
        self.summary = label(wrap=True)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.proposed = Table(tr("Proposed targets"), (tr("Proposed targets"), tr("Errors")))
        self.add = button(tr("Add the ticked targets"), self._add)
        self.inventory = Table(tr("Consonants"), (tr("Consonant"), tr("Initial"), tr("Medial"), tr("Final")), 3)
        key = label(
            tr("Outside clusters. ✓ right, ∅ left out, ~ distorted; or the sound that was said."), "caption", wrap=True
        )
        self._proposals = holding(column(self.proposed, row(self.add, None), spacing=6))
        self._results = scrolling(
            column(row(self.earlier, None), self.summary, self._proposals, self.inventory, key, None)
        )
        about = tr(
            "The client names about 50 pictures. The app proposes what was said, and you confirm or correct it. "
            "It is no standardised test: it has no norms, and gives no diagnosis."
        )
        self._empty = EmptyState("search", tr("No screening yet"), about)
        bar = row(self.new, self.resume, None, self.chosen, self.more, spacing=6)
        self.setLayout(column(4, bar, self._results, self._empty))

    def load(self, client: Client) -> None:
        self._client, self._screenings = client, self._records.screenings(client.id)
        before = self.chosen.value and self.chosen.value.id
        self.chosen.offer(_titles(self._screenings), next((s for s in self._screenings if s.id == before), None))
        for widget in (self.chosen, self.more, self._results):
            widget.setVisible(bool(self._screenings))
        self._empty.setHidden(bool(self._screenings))
        self.new.setDisabled(bool(client.discharged))
        self._choose()

    def show_latest(self) -> None:
        self._choose()

    def _choose(self) -> None:
        screening = self.chosen.value
        self.resume.setVisible(bool(screening and not screening.finished))
        earlier = self._screenings[self.chosen.currentIndex() + 1 :]
        self.earlier.offer({each: tr("Compared with {0}", title) for each, title in _titles(earlier).items()})
        self.earlier.setMinimumContentsLength(26)
        self.earlier.setVisible(bool(earlier))
        if screening:
            self._show()

    def _show(self) -> None:
        now = Screened.of(self._records, self.chosen.value)
        before = Screened.of(self._records, self.earlier.value) if self.earlier.value else None
        self.summary.setText("\n".join(summary_lines(now, before)))
        present = [target.skill for target in self._records.targets(self._client.id) if target.active]
        new = [each for each in now.proposals() if not any(skill.covers(each.skill) for skill in present)]
        self.proposed.fill((each, (self._target(each).described, f"{each.errors}/{each.chances}")) for each in new)
        for index, item in enumerate(self.proposed.rows):
            set_ticked(item, index == 0 and not present)
        self._proposals.setVisible(bool(new))
        self.inventory.fill((cells, cells) for cells in inventory_rows(now))
        for table in (self.proposed, self.inventory):
            table.setFixedHeight(max(table.sizeHintForRow(0), 0) * len(table.rows) + 48)

    def _target(self, proposal: Proposal) -> Target:
        return Target.on(self._client.id, proposal.skill, error=proposal.error, goal=usual_goal())

    def _add(self) -> None:
        if chosen := ticked(self.proposed):
            add_targets(self._records, self._client, map(self._target, chosen))
            self._state.notify(tr("Added, each with probe words and a goal. Edit changes those."), "success")
            self.changed.emit()
        else:
            self._state.notify(tr("Tick the targets to work on first."))

    def _start(self) -> None:
        screener = Screener.start(self._records, self._client)
        self.chosen.offer({screener.screening: ""})
        self.started.emit(screener)

    def _reopen(self) -> None:
        screener = Screener(self._records, self.chosen.value.id)
        if screener.screening.finished:
            screener.number = 0
        self.started.emit(screener)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.summary.text())
        self._state.notify(tr("The summary is on the clipboard."), "success")

    def _ask_to_delete(self) -> None:
        screening = self.chosen.value

        def delete() -> None:
            delete_screening(self._records, screening)
            self.changed.emit()

        question = tr(
            "Delete the screening of {0}, with its recordings? This cannot be undone.",
            day_title(screening.started.date()),
        )
        confirm(self, question, tr("Delete"), delete)


def _titles(screenings: list[Screening]) -> dict[Screening, str]:
    days = Counter(each.started.date() for each in screenings)
    return {
        each: day_title(each.started.date()) + f" {each.started:%H:%M}" * (days[each.started.date()] > 1)
        for each in screenings
    }
