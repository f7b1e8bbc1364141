"""The people who practise on this computer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QSizePolicy, QWidget

from articulens.enrolment.session import is_unfinished
from articulens.people import Person, list_people
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.widgets import (
    Card,
    EmptyState,
    PageHeader,
    button,
    column,
    confirm,
    discard,
    label,
    named,
    row,
    scrolling,
)
from articulens.views.widgets.speech_choices import AccentChoices, SoundChoices
from cgmr_core.messages import tr


class PeoplePage(Page):
    """Choosing someone in the list makes them the current person."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._people: list[Person | None] = []
        self._names: list[str] = []
        self.add = button(tr("Add a person"), lambda: state.go("enrol"), role="primary", icon="plus")
        self.list = named(QListWidget(), tr("People"))
        self.list.setFixedWidth(180)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self.details = QWidget()
        self._body = row(self.list, self.details, spacing=14)
        header = PageHeader(tr("People"), tr("Each person has their own profile and history."), self.add)
        self.setLayout(column(header, self._body, spacing=14))
        state.speaker_changed.connect(lambda: self.enter() if self.isVisible() else None)

    def enter(self) -> None:
        self._people = [None, *list_people(self.state.fail)]
        folders = [person and person.folder for person in self._people]
        current = self.state.person and self.state.person.folder
        names = [person.name if person else tr("Guest") for person in self._people]
        self.list.blockSignals(True)
        if names != self._names:
            self._names = names
            self.list.clear()
            self.list.addItems(names)
        self.list.setCurrentRow(folders.index(current) if current in folders else 0)
        self.list.blockSignals(False)
        self._show_details()

    def _choose(self, index: int) -> None:
        self.state.set_person(self._people[index])

    def _show_details(self) -> None:
        person = self._people[self.list.currentRow()]
        text = tr("A guest can practise without enrolling. Add a person to keep their own progress and plan.")
        old = self.details
        self.details = PersonDetails(self.state, person) if person else EmptyState("person", tr("Guest"), text)
        self._body.replaceWidget(old, self.details)
        self._body.setStretch(1, 1)
        discard(old)


class PersonDetails(QWidget):
    def __init__(self, state: AppState, person: Person) -> None:
        super().__init__()
        self._state, self._person = state, person
        profile, unfinished = state.speaker.profile, is_unfinished(person)
        if profile:
            status = tr("Enrolled on {seconds:.0f} seconds of speech.", seconds=profile.speech_seconds)
        else:
            status = tr("Not enrolled yet.")
        more = tr("Carry on enrolling") if unfinished else tr("Record more") if profile else tr("Enrol")
        self.carry_on = button(more, lambda: state.go("enrol", person=person), icon="microphone")
        self.again = button(tr("Enrol again"), lambda: state.go("enrol", person=person, anew=True), icon="redo")
        self.again.setToolTip(tr("For a new microphone, a changed voice or another reference"))
        self.delete = button(tr("Delete"), self._ask_to_delete, role="danger", icon="trash")
        name = label(person.name, "heading")
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        reference = tr("Reference: {label}", label=state.pack.label)
        summary = Card(
            name, label(f"{status} {reference}", "muted", wrap=True), row(self.carry_on, self.again, None, self.delete)
        )
        self.sounds = SoundChoices(state.pack, person.problem_sounds)
        self.accent = AccentChoices(state.pack.language, person.dialect, person.retroflex)
        self.save = button(tr("Save changes"), self._save, role="primary")
        sounds = Card(label(tr("Sounds to work on"), "heading"), self.sounds)
        accent = Card(label(tr("Right in this person's accent"), "heading"), self.accent)
        self.setLayout(column(scrolling(column(summary, sounds, accent, None)), row(None, self.save)))
        sounds.setVisible(state.pack.has_labels)
        accent.setVisible(bool(self.accent.boxes))
        self.save.setVisible(state.pack.has_labels)

    def _save(self) -> None:
        choices = {
            "problem_sounds": self.sounds.chosen,
            "dialect": self.accent.dialect,
            "retroflex": self.accent.retroflex,
        }
        person = self._person.saved(**choices)
        self._state.notify(tr("Saved."), "success")
        self._state.set_person(person)

    def _ask_to_delete(self) -> None:
        question = tr("Delete {name}, with all their recordings and history? This cannot be undone.")
        confirm(self.window(), question.format(name=self._person.name), tr("Delete"), self._delete)

    def _delete(self) -> None:
        self._person.delete()
        self._state.set_person(None)
