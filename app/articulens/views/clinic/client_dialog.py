"""Adding or editing a client, their targets and their dialect."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QVBoxLayout, QWidget

from articulens.clinic.caseload import person_of, save_client
from articulens.clinic.goals import usual_goal
from articulens.clinic.model import Client, Consent, Target
from articulens.clinic.planning import is_too_young_to_read
from articulens.clinic.records import Records
from articulens.language.base import Position
from articulens.language.english import ENGLISH
from articulens.packs.catalogue import list_packs
from articulens.people import Person
from articulens.storage import MAX_NAME_LENGTH
from articulens.views.clinic.forms import DateField, KeptForm
from articulens.views.clinic.target_dialog import TargetDialog
from articulens.views.clinic.wording import dialect_title, level_titles, model_title, sound_titles
from articulens.views.widgets import button, column, confirm, label, row
from articulens.views.widgets.forms import Choices, Table, form, tick
from articulens.views.widgets.speech_choices import AccentChoices
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE


class DialectDialog(KeptForm):
    def __init__(self, parent: QWidget, person: Person, done: Callable[[Person], object]) -> None:
        super().__init__(parent, tr("Dialect and model"), tr("Done"), 740)
        self._person, self._done = person, done
        self.accent = AccentChoices(ENGLISH, person.dialect, person.retroflex)
        common = {pair for pairs, box in self.accent.boxes.items() if box.isChecked() for pair in pairs}
        self.others = {pair: tick(dialect_title([pair]), True) for pair in person.dialect if pair not in common}
        self.sound = Choices({None: tr("No other")} | sound_titles(), name=tr("Another sound"))
        self.said = Choices({SILENCE: tr("Left out")} | sound_titles(), name=tr("May be said as"))
        another = row(label(tr("Another form")), self.sound, label(tr("as")), self.said, None)
        about = tr("Ticked forms count as correct. Sound cannot tell a bunched /ɹ/ from a retroflex one.")
        self.fields.addLayout(column(label(about, "muted", wrap=True), self.accent, *self.others.values(), another))

    def commit(self) -> None:
        added = [(self.sound.value, self.said.value)] if self.sound.value not in (None, self.said.value) else []
        dropped = {pair for pair, box in self.others.items() if not box.isChecked()}
        dialect = tuple(sorted({*self.accent.dialect, *added} - dropped))
        self._done(replace(self._person, dialect=dialect, retroflex=self.accent.retroflex))


class ClientDialog(KeptForm):
    def __init__(
        self, parent: QWidget, records: Records, client: Client | None, saved: Callable[[Client], object]
    ) -> None:
        super().__init__(parent, tr("Edit client") if client else tr("New client"), tr("Save"), 920)
        self._records, self._saved = records, saved
        self._client = client = client or Client("")
        self._person = person_of(records, client)
        self._targets = records.targets(client.id)
        self._saved_targets = {target.id for target in self._targets}
        sides = row(column(self._details(), self._consent()), self._therapy(), spacing=20)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.fields.addLayout(sides)
        self._show_lists()
        self.name.setFocus()

    def entered(self) -> list[object]:
        return [*super().entered(), self._targets, self._person]

    def submit(self) -> None:
        def withdraw() -> None:
            KeptForm.submit(self)

        if self._client.consent.recordings and not self.recordings.isChecked():
            question = tr(
                "Withdrawing consent erases every recording of this client, with their enrolment. Scores and notes "
                "stay. This cannot be undone."
            )
            confirm(self, question, tr("Withdraw and erase"), withdraw)
        else:
            super().submit()

    def commit(self) -> None:
        keeps, by = self.recordings.isChecked(), self.given_by.text().strip()
        is_given = keeps or by or self._client.consent != Consent()
        consent = Consent(
            keeps, by, (self.given_on.value or date.today()) if is_given else None, self.consent_note.text()
        )
        notes, reads = self.notes.toPlainText(), not self.listens.isChecked()
        client = replace(
            self._client, name=self.name.text(), notes=notes, reads=reads, consent=consent, born=self.born.value
        )
        person = replace(self._person, reference=self.reference.value)
        client = save_client(self._records, client, self._targets, person)
        self.accepted.connect(lambda: self._saved(client))

    def _details(self) -> QFormLayout:
        self.name = QLineEdit(self._client.name, maxLength=MAX_NAME_LENGTH, placeholderText=tr("A name or a code"))
        self.born = DateField(self._client.born, tr("Date of birth"))
        self.born.textEdited.connect(self._follow_age)
        self.notes = QPlainTextEdit(self._client.notes, tabChangesFocus=True)
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.notes.setMinimumHeight(76)
        self.listens = tick(tr("Cannot read yet: use pictures"), not self._client.reads)
        return form({tr("Name"): self.name, tr("Born"): self.born, "": self.listens, tr("Notes"): self.notes})

    def _follow_age(self) -> None:
        """A first date of birth under six years ago suggests the tick, as it is typed."""
        with suppress(InputError):
            if not self._client.born and is_too_young_to_read(self.born.value):
                self.listens.setChecked(True)

    def _consent(self) -> QVBoxLayout:
        consent = self._client.consent
        self.recordings = tick(tr("Recordings may be kept on this computer"), consent.recordings)
        self.given_by = QLineEdit(consent.given_by, placeholderText=tr("The client, a parent or a guardian"))
        self.given_on = DateField(consent.given_on or date.today(), tr("The date of consent"))
        self.recordings.toggled.connect(
            lambda: self.given_on.setText(date.today().isoformat()) if consent.given_on else None
        )
        self.consent_note = QLineEdit(consent.note, placeholderText=tr("Its limits, or where the form is filed"))
        fields = {tr("Given by"): self.given_by, tr("On"): self.given_on, tr("Note"): self.consent_note}
        return column(label(tr("Consent"), "heading"), self.recordings, form(fields), spacing=6)

    def _therapy(self) -> QVBoxLayout:
        self.targets = Table(tr("Targets"), (tr("Target"), tr("Level")))
        self.targets.itemDoubleClicked.connect(self._edit_target)
        self.add_target = button(tr("Add"), self._add_target, icon="plus")
        edit, remove = button(tr("Edit"), self._edit_target), button(tr("Remove"), self._remove_target)
        self.dialect = label(wrap=True)
        self.accent = button(tr("Change"), lambda: DialectDialog(self, self._person, self._put_person).open())
        forms = row(self.dialect, self.accent)
        forms.setStretch(0, 1)
        packs = {pack.name: pack.label for pack in list_packs(self.notice.fail) if pack.language is ENGLISH}
        self.reference = Choices(packs, self._person.reference)
        self.reference.setMinimumContentsLength(10)
        fields = {tr("Dialect"): forms, tr("Reference"): self.reference}
        heading = row(label(tr("Targets"), "heading"), None, self.add_target, edit, remove, spacing=6)
        return column(heading, self.targets, form(fields))

    def _show_lists(self) -> None:
        def cells(target: Target) -> tuple[str, ...]:
            return (target.described, level_titles(sound_alone=True)[target.level] if target.active else tr("Retired"))

        self.targets.fill(((target, cells(target)) for target in self._targets), max(self.targets.index, 0))
        self.dialect.setText(model_title(self._person))

    def _add_target(self) -> None:
        TargetDialog(
            self, Target(self._client.id, "R", Position.START, goal=usual_goal()), False, self._put_target
        ).open()

    def _edit_target(self) -> None:
        if target := self.targets.value:
            TargetDialog(self, target, target.id in self._saved_targets, self._put_target).open()

    def _put_target(self, target: Target) -> None:
        self._targets = list(({each.id: each for each in self._targets} | {target.id: target}).values())
        self._show_lists()

    def _remove_target(self) -> None:
        self._targets = [target for target in self._targets if target is not self.targets.value]
        self._show_lists()

    def _put_person(self, person: Person) -> None:
        self._person = person
        self._show_lists()
