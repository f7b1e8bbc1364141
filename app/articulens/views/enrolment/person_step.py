"""The first step: who is speaking, and which sounds they are working on."""

import dataclasses
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from articulens.course.learner import Learner, learner_of
from articulens.language.material import first_languages
from articulens.language.wordbank import picture
from articulens.packs.catalogue import list_packs
from articulens.people import Person, list_people, person_to_enrol
from articulens.views.state import AppState
from articulens.views.widgets import Card, Notice, button, column, discard, label, named, row, scrolling
from articulens.views.widgets.files import ask_for_folder
from articulens.views.widgets.forms import Choices, form
from articulens.views.widgets.speech_choices import SoundChoices
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class PersonStep(QWidget):
    """With no `person`, it asks for a new one's name. Nothing is saved here."""

    chosen = Signal(object, object, object)
    """The person, what the course knows of them, and a folder of their recordings or None."""

    def __init__(self, state: AppState, person: Person | None, pictures: bool) -> None:
        super().__init__()
        self._state, self._person, audience = state, person, state.settings.audience
        known = learner_of(person, audience) if person else Learner(Path(), is_child=audience == "child")
        self.notice = Notice()
        self.name = named(QLineEdit(placeholderText=tr("A first name or a nickname")), tr("Name"))
        self.name.returnPressed.connect(self.proceed)
        names = {code: tr(language.name) for code, language in first_languages().items()}
        names = dict(sorted(names.items(), key=lambda item: item[1]))
        self.first_language = Choices(
            {"": tr("Another language")} | names, known.first_language or state.settings.language[:2]
        )
        self.age = Choices({False: tr("An adult or a teenager"), True: tr("A child")}, known.is_child or pictures)
        self._packs = list_packs(self.notice.fail)
        titles = {pack.name: pack.label for pack in self._packs}
        self.reference = Choices(titles, person.reference if person else state.pack.name)
        self.reference.currentIndexChanged.connect(self._offer_sounds)
        self.reading = QRadioButton(tr("Read short sentences"))
        self.pictures = QRadioButton(tr("Listen and repeat words with pictures"))
        (self.pictures if pictures or (audience == "child" and known.is_child) else self.reading).setChecked(True)
        self._modes = column(self.reading, self.pictures, spacing=4)
        fields = {tr("Name"): self.name, tr("First language"): self.first_language, tr("Age"): self.age}
        self._form = form(fields | {tr("Reference"): self.reference, tr("Prompts"): self._modes})
        self._why = label(role="muted", wrap=True)
        self.sounds = SoundChoices(self._packs[0], ())
        self._sounds_card = Card(label(tr("Which sounds are you working on?"), "heading"), self._why, self.sounds)
        self.known_sounds = button(tr("I already know some sounds that are hard"), self._ask_for_sounds, role="link")
        self.next = button(tr("Continue"), self.proceed, role="primary")
        from_files = button(tr("Use recordings I already have…"), self._choose_folder, icon="folder")
        cards = scrolling(column(Card(self._form), row(self.known_sounds, None), self._sounds_card, None, spacing=12))
        self.setLayout(column(cards, self.notice, row(from_files, None, self.next), spacing=12))
        from_files.setHidden(state.guard.seated)
        self._form.setRowVisible(self.name, person is None)
        self._form.setRowVisible(self.reference, len(self._packs) > 1)
        self._sounds_card.hide()
        if person and person.problem_sounds:
            self._ask_for_sounds()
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
        learner = dataclasses.replace(
            learner_of(person), first_language=self.first_language.value, is_child=self.age.value
        )
        self.chosen.emit(person, learner, folder)

    def _new_person(self) -> Person:
        if not self.name.text().strip():
            raise InputError("Type a name first.")
        person = person_to_enrol(self.name.text(), lambda message: self._state.notify(message, "warning"))
        if person in list_people(lambda message: None):
            message = tr("There is already someone called {name}. Choose them under People, or use another name.")
            raise InputError(message.format(name=person.name))
        return person

    def _ask_for_sounds(self) -> None:
        self.known_sounds.hide()
        self._sounds_card.show()

    def _offer_sounds(self) -> None:
        pack = self._packs[self.reference.currentIndex()]
        self._form.setRowVisible(self._modes, any(picture(prompt.text) for prompt in pack.prompts))
        old, self.sounds = self.sounds, SoundChoices(pack, self._person.problem_sounds if self._person else ())
        self._sounds_card.body.replaceWidget(old, self.sounds)
        discard(old)
        self._why.setText(
            tr("They go into your plan, and the picture never learns your habit in them as the right way.")
            if pack.has_labels
            else tr("This reference has no labels for its sounds, so none can be left out.")
        )

    def _choose_folder(self) -> None:
        title = tr("A folder of recordings, each with its words in a .txt file")
        ask_for_folder(self, title, self.proceed)
