"""Adding or editing a client, their targets and their dialect."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QFormLayout, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from articulens.clinic.caseload import person_of, save_client
from articulens.clinic.model import OTHER_ERRORS, Client, Consent, Target
from articulens.clinic.records import Records
from articulens.language.base import Position
from articulens.language.english import ENGLISH
from articulens.packs.catalogue import list_packs
from articulens.people import Person
from articulens.storage import MAX_NAME_LENGTH
from articulens.views.clinic.wording import dialect_title, level_titles, model_title, position_titles, sound_titles
from articulens.views.widgets import button, column, label, row
from articulens.views.widgets.forms import Choices, FormDialog, Table, form, tick
from articulens.views.widgets.speech_choices import AccentChoices
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE


class TargetDialog(FormDialog):
    """A saved target keeps its sound and position, since its past trials are about those."""

    def __init__(self, parent: QWidget, target: Target, is_saved: bool, done: Callable[[Target], object]) -> None:
        super().__init__(parent, tr("Target"), tr("Done"))
        self._target, self._done = target, done
        self.sound, self.position = Choices(sound_titles(), target.sound), Choices(position_titles(), target.position)
        errors = {"": tr("Not noted")} | {error: tr(error).capitalize() for error in OTHER_ERRORS} | sound_titles()
        self.error, self.level = Choices(errors, target.error), Choices(level_titles(), target.level)
        self.probe_words = QPlainTextEdit(", ".join(target.probe_words), tabChangesFocus=True)
        self.probe_words.setPlaceholderText(tr("Leave this empty, and ten are chosen for you"))
        self.probe_words.setFixedHeight(76)
        self.active = tick(tr("Being worked on"), target.active)
        for fixed in (self.sound, self.position):
            fixed.setDisabled(is_saved)
        fields = {
            tr("Sound"): self.sound,
            tr("Position in the word"): self.position,
            tr("Usual error"): self.error,
            tr("Next session starts at"): self.level,
            tr("Probe words"): self.probe_words,
            "": self.active,
        }
        self.body.addLayout(form(fields))
        self.body.addWidget(label(tr("Probe words never appear in practice, homework or enrolment."), "caption"))
        self.setMinimumWidth(520)

    def commit(self) -> None:
        words = re.findall(r"[^\s,;\[]+(?:\s*\[[^\]]*\])?", self.probe_words.toPlainText())
        chosen = {name: getattr(self, name).value for name in ("sound", "position", "error", "level")}
        self._done(
            replace(self._target, **chosen, active=self.active.isChecked(), probe_words=tuple(dict.fromkeys(words)))
        )


class DialectDialog(FormDialog):
    def __init__(self, parent: QWidget, person: Person, done: Callable[[Person], object]) -> None:
        super().__init__(parent, tr("Dialect and model"), tr("Done"))
        self._person, self._done = person, done
        self.accent = AccentChoices(ENGLISH, person.dialect, person.retroflex)
        common = {pair for pairs, box in self.accent.boxes.items() if box.isChecked() for pair in pairs}
        self.others = {pair: tick(dialect_title([pair]), True) for pair in person.dialect if pair not in common}
        self.sound = Choices({None: tr("No other")} | sound_titles(), name=tr("Another sound"))
        self.said = Choices({SILENCE: tr("Left out")} | sound_titles(), name=tr("May be said as"))
        another = row(label(tr("Another form")), self.sound, label(tr("as")), self.said, None)
        about = tr("Ticked forms count as correct. Sound cannot tell a bunched /ɹ/ from a retroflex one.")
        self.body.addLayout(column(label(about, "muted"), self.accent, *self.others.values(), another))

    def commit(self) -> None:
        added = [(self.sound.value, self.said.value)] if self.sound.value not in (None, self.said.value) else []
        dropped = {pair for pair, box in self.others.items() if not box.isChecked()}
        dialect = tuple(sorted({*self.accent.dialect, *added} - dropped))
        self._done(replace(self._person, dialect=dialect, retroflex=self.accent.retroflex))


class ClientDialog(FormDialog):
    def __init__(
        self, parent: QWidget, records: Records, client: Client | None, saved: Callable[[Client], object]
    ) -> None:
        super().__init__(parent, tr("Edit client") if client else tr("New client"), tr("Save"))
        self._records, self._saved = records, saved
        self._client = client = client or Client("")
        self._person = person_of(records, client)
        self._targets = records.targets(client.id)
        self._saved_targets = {target.id for target in self._targets}
        sides = row(column(self._details(), self._consent()), self._therapy(), spacing=28)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.body.addLayout(sides)
        self._show_lists()
        self.resize(1000, 620)
        self.name.setFocus()

    def commit(self) -> None:
        given = self.recordings.isChecked() or bool(self.given_by.text().strip())
        day = date.fromisoformat(self.given_on.date().toString("yyyy-MM-dd")) if given else None
        consent = Consent(self.recordings.isChecked(), self.given_by.text().strip(), day, self.consent_note.text())
        notes, reads = self.notes.toPlainText(), not self.listens.isChecked()
        client = replace(self._client, name=self.name.text(), notes=notes, reads=reads, consent=consent)
        person = replace(self._person, reference=self.reference.value)
        self._saved(save_client(self._records, client, self._targets, person))

    def _details(self) -> QFormLayout:
        self.name = QLineEdit(self._client.name, maxLength=MAX_NAME_LENGTH, placeholderText=tr("A name or a code"))
        self.notes = QPlainTextEdit(self._client.notes, tabChangesFocus=True)
        self.listens = tick(tr("Cannot read yet: use pictures and listening"), not self._client.reads)
        return form({tr("Name"): self.name, tr("Notes"): self.notes, "": self.listens})

    def _consent(self) -> QVBoxLayout:
        consent = self._client.consent
        day = consent.given_on or date.today()
        self.recordings = tick(tr("Recordings may be kept on this computer"), consent.recordings)
        self.given_by = QLineEdit(consent.given_by, placeholderText=tr("The client, a parent or a guardian"))
        self.given_on = QDateEdit(QDate(day.year, day.month, day.day))
        self.given_on.setDisplayFormat("yyyy-MM-dd")
        self.consent_note = QLineEdit(consent.note, placeholderText=tr("Its limits, or where the form is filed"))
        fields = {tr("Given by"): self.given_by, tr("On"): self.given_on, tr("Note"): self.consent_note}
        return column(label(tr("Consent"), "heading"), self.recordings, form(fields), spacing=6)

    def _therapy(self) -> QVBoxLayout:
        self.targets = Table(tr("Targets"), (tr("Target"), tr("Usual error"), tr("Level")), 1)
        self.targets.itemDoubleClicked.connect(self._edit_target)
        self.add_target = button(tr("Add"), self._add_target, icon="plus")
        edit, remove = button(tr("Edit"), self._edit_target), button(tr("Remove"), self._remove_target)
        self.dialect = label(wrap=True)
        self.accent = button(tr("Change"), lambda: DialectDialog(self, self._person, self._put_person).open())
        forms = row(self.dialect, self.accent)
        forms.setStretch(0, 1)
        packs = {pack.name: pack.label for pack in list_packs(self.notice.fail) if pack.language is ENGLISH}
        self.reference = Choices(packs, self._person.reference)
        fields = {tr("Dialect"): forms, tr("Reference"): self.reference}
        heading = row(label(tr("Targets"), "heading"), None, self.add_target, edit, remove, spacing=6)
        return column(heading, self.targets, form(fields))

    def _show_lists(self) -> None:
        def cells(target: Target) -> tuple[str, ...]:
            return (target.title, target.error_title, level_titles()[target.level] if target.active else tr("Retired"))

        self.targets.fill(((target, cells(target)) for target in self._targets), max(self.targets.index, 0))
        self.dialect.setText(model_title(self._person))

    def _add_target(self) -> None:
        TargetDialog(self, Target(self._client.id, "R", Position.START), False, self._put_target).open()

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
