"""The first step: who is speaking, and which sounds they are working on."""

import dataclasses
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from articulens.language.wordbank import picture
from articulens.packs.catalogue import list_packs
from articulens.people import Person, list_people, person_named
from articulens.views.state import AppState
from articulens.views.widgets import Card, Notice, button, column, discard, label, named, row, scrolling
from articulens.views.widgets.files import ask_for_folder
from articulens.views.widgets.forms import Choices, form
from articulens.views.widgets.speech_choices import SoundChoices
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class PersonStep(QWidget):
    """With no `person`, it asks for a new one's name. Nothing is saved here."""

    chosen = Signal(object, object)
    """The person, and a folder of their recordings or None."""

    def __init__(self, state: AppState, person: Person | None, pictures: bool) -> None:
        super().__init__()
        self._state, self._person = state, person
        self.notice = Notice()
        self.name = named(QLineEdit(placeholderText=tr("A first name or a nickname")), tr("Name"))
        self.name.returnPressed.connect(self.proceed)
        self._packs = list_packs(self.notice.fail)
        titles = {pack.name: pack.label for pack in self._packs}
        self.reference = Choices(titles, person.reference if person else state.pack.name)
        self.reference.currentIndexChanged.connect(self._offer_sounds)
        self.reading = QRadioButton(tr("Read short sentences"))
        self.pictures = QRadioButton(tr("Listen and repeat words with pictures"))
        (self.pictures if pictures else self.reading).setChecked(True)
        self._modes = row(self.reading, self.pictures, None, spacing=24)
        self._form = form({tr("Name"): self.name, tr("Reference"): self.reference, tr("Prompts"): self._modes})
        self._why = label(role="muted", wrap=True)
        self.sounds = SoundChoices(self._packs[0], ())
        self._sounds_card = Card(label(tr("Which sounds are you working on?"), "heading"), self._why, self.sounds)
        self.next = button(tr("Continue"), self.proceed, role="primary")
        from_files = button(tr("Use recordings I already have…"), self._choose_folder, icon="folder")
        cards = scrolling(column(Card(self._form), self._sounds_card, None, spacing=12))
        self.setLayout(column(cards, self.notice, row(from_files, None, self.next), spacing=12))
        self._form.setRowVisible(self.name, person is None)
        self.setFocusProxy(self.next if person else self.name)
        self._offer_sounds()

    def proceed(self, folder: Path | None = None) -> None:
        try:
            person = self._person or self._new_person()
        except InputError as error:
            self.notice.say(str(error), "warning")
            self.name.setFocus()
            return
        person = dataclasses.replace(
            person,
            reference=self.reference.value,
            problem_sounds=self.sounds.chosen,
            method=self._state.settings.method or person.method,
        )
        self.chosen.emit(person, folder)

    def _new_person(self) -> Person:
        if not self.name.text().strip():
            raise InputError("Type a name first.")
        person = person_named(self.name.text())
        if person in list_people(lambda message: None):
            message = tr("There is already someone called {name}. Choose them under People, or use another name.")
            raise InputError(message.format(name=person.name))
        return person

    def _offer_sounds(self) -> None:
        pack = self._packs[self.reference.currentIndex()]
        self._form.setRowVisible(self._modes, any(picture(prompt.text) for prompt in pack.prompts))
        old, self.sounds = self.sounds, SoundChoices(pack, self._person.problem_sounds if self._person else ())
        self._sounds_card.body.replaceWidget(old, self.sounds)
        discard(old)
        self._why.setText(
            tr("Choose any that you find hard, or none. They are left out, so that a habit is never drawn as right.")
            if pack.has_labels
            else tr("This reference has no labels for its sounds, so none can be left out.")
        )

    def _choose_folder(self) -> None:
        title = tr("A folder of recordings, each with its words in a .txt file")
        ask_for_folder(self, title, self.proceed)
