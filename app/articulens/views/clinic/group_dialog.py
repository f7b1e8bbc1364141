"""Choosing who is in a group, and each one's plan."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from articulens.clinic.caseload import caseload
from articulens.clinic.group import Chosen, Group, plan_group, unused_in_group, usual_in_group
from articulens.clinic.model import Client
from articulens.clinic.records import Records
from articulens.language.text import shown_text
from articulens.views.clinic.forms import KeptForm, set_ticked, ticked
from articulens.views.clinic.planning import PlanForm
from articulens.views.state import AppState
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.forms import Table
from cgmr_core.messages import tr


class MemberDialog(PlanForm):
    def __init__(self, parent: QWidget, state: AppState, records: Records, client: Client, chosen: Chosen) -> None:
        usual = chosen.get(client.id) or usual_in_group(records, client)
        super().__init__(parent, state, records, client, tr("Plan in the group"), tr("Done"), *usual)
        self._chosen = chosen

    def commit(self) -> None:
        plan: Chosen = {self._client.id: (self.targets.choices, self.options)}
        plan_group(self._records, [self._client], plan)
        self._chosen.update(plan)


class GroupDialog(KeptForm):
    def __init__(self, parent: QWidget, state: AppState, records: Records, started: Callable[[Group], object]) -> None:
        super().__init__(parent, tr("Group session"), tr("Start"), 680)
        self._state, self._records, self._started = state, records, started
        self._chosen: Chosen = {}
        self.clients = Table(tr("Clients"), (tr("Tick two to four"), tr("Targets")), 1)
        cases = [case for case in caseload(records) if case.skills and not case.client.discharged]
        self.clients.fill(
            ((case.client, (case.client.name[:40], ", ".join(each.title for each in case.skills))) for case in cases),
            0,
        )
        for item in self.clients.rows:
            set_ticked(item, False)
        self.clients.setMinimumHeight(240)
        self.clients.itemChanged.connect(self._follow)
        self.clients.itemDoubleClicked.connect(self._plan)
        self.plan = button(tr("Change this client's plan"), self._plan)
        self.plan.setEnabled(bool(cases))
        about = tr("Each has their usual plan, without probes, and their own record. N passes the turn.")
        self.fields.addLayout(column(self.clients, row(self.plan, None), label(about, "caption", wrap=True)))

    def commit(self) -> None:
        self._started(Group.start(self._records, plan_group(self._records, ticked(self.clients), self._chosen)))

    def _plan(self) -> None:
        item, dialog = (
            self.clients.rows[self.clients.index],
            MemberDialog(self, self._state, self._records, self.clients.value, self._chosen),
        )
        dialog.accepted.connect(lambda: set_ticked(item, True))
        dialog.accepted.connect(self._follow)
        dialog.open()

    def _follow(self) -> None:
        unused = unused_in_group(self._records, ticked(self.clients), self._chosen)
        lines = [
            tr(
                "Left out for {0} ({1}): {2}",
                client.name,
                len(found),
                ", ".join(shown_text(each.text) for each in found[:8])[:120],
            )
            for client, found in unused.items()
            if found
        ]
        why = tr("Each lacks its target or a picture, or is a probe word of someone in the group.")
        self.notice.say("\n".join([*lines, why]), "warning") if lines else self.notice.clear()
