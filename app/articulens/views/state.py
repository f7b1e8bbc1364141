"""What all pages share: settings, the current person, sound, background work and navigation."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal

from articulens.clinic.keeping import is_client
from articulens.inversion.speaker import Speaker
from articulens.language.notation import NOTATION
from articulens.packs.catalogue import BUILT_IN
from articulens.packs.pack import Pack
from articulens.people import Person, list_people, person_named
from articulens.profiles import bring_up_to_date, standing_of
from articulens.settings import Settings, load_settings, save_settings
from articulens.views.guard import Guard
from articulens.views.head import HeadStyle
from articulens.views.sound import Player, Recorder
from articulens.views.tasks import Tasks
from articulens.views.theme import colours
from cgmr_core.errors import InputError
from cgmr_core.messages import tr


class AppState(QObject):
    """`person` is None for a guest. `speaker` is always usable: unadapted while there is no working profile."""

    settings_changed = Signal()
    theme_changed = Signal()
    language_changed = Signal()
    speaker_changed = Signal()
    """The person, their profile or the pack has changed."""
    voice_installed = Signal()
    voice_missed = Signal(bool)
    """A text has no sound for want of the model voice; and whether someone asked to hear it."""
    notified = Signal(str, str, object)
    guided = Signal(str, str, object)
    """As `notified`, for a banner that other messages do not replace."""
    navigated = Signal(str, object)
    focus_mode_changed = Signal(bool)

    speaker: Speaker

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = Settings()
        self.person: Person | None = None
        self.player = Player(lambda: self.settings, self)
        self.recorder = Recorder(lambda: self.settings, self.player, self)
        self.tasks = Tasks(self)
        self.guard = Guard(self)
        self.guard.changed.connect(self._follow_guard)
        self._saves_settings = True
        self.settings_changed.connect(self._follow_notation)
        for failure in (self.player.failed, self.recorder.failed, self.tasks.problem):
            failure.connect(self.fail)

    @property
    def pack(self) -> Pack:
        return self.speaker.pack

    def restore(self) -> None:
        """Take up where the last run left off."""
        try:
            self.settings = load_settings()
        except InputError as error:
            # The file may be a newer version's, so it is replaced only on request.
            self._saves_settings = False
            self.notify(str(error), "warning", {tr("Reset settings"): self._reset_settings})
        self.settings_changed.emit()
        self._restore_person()

    def _restore_person(self) -> None:
        person = None
        try:
            person = person_named(self.settings.person) if self.settings.person else None
        except InputError as error:
            self.fail(str(error))
        self.set_person(person if person and person in list_people(lambda message: None) else None, remember=False)

    def change_settings(self, **changes: Any) -> None:
        settings = dataclasses.replace(self.settings, **changes)
        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()
            self._save_settings()

    def set_person(self, person: Person | None, *, remember: bool = True) -> None:
        """Make `person` the current one. `remember` is for those in `list_people`, who are restored at the start."""
        self.person = person
        if remember and not (person and is_client(person)):
            self.change_settings(person=person.name if person else "")
        self.reload()

    def reload(self) -> None:
        """Read the profile and the pack again, after either has been fitted, built or removed."""
        person = self.person

        def use(speaker: Speaker) -> None:
            if person == self.person:
                self.speaker = speaker
                self.speaker_changed.emit()

        if self.find_speaker(self, person, use) and person is None:
            self.change_settings(reference="")

    def find_speaker(self, owner: QObject, person: Person | None, use: Callable[[Speaker], object]) -> bool:
        """Give `use` the person's speaker now, and again if that has to be brought up to date in the worker.

        Returns whether something is amiss that this cannot mend.
        """
        reference = self.settings.reference or BUILT_IN
        standing = standing_of(person, reference)
        use(standing.speaker)

        def done(_: None) -> None:
            self.notify(tr("The profile is up to date again."), "success")
            use(standing_of(person, reference).speaker)

        def warn(cause: object, actions: Mapping[str, Callable[[], object]] | None = None) -> None:
            self.notify(tr("The enrolment cannot be used for now: {0}", cause), "warning", actions)

        if standing.stale:
            self.notify(tr("The profile is being fitted again from its recordings. You can go on meanwhile."))
            self.tasks.in_worker(owner, bring_up_to_date, person, reference, done=done, failed=warn)
        elif standing.fault and not person:
            self.notify(tr("The built-in reference is in use, because {0}", standing.fault), "warning")
        elif standing.fault:
            name = standing.speaker.pack.name
            switch = (
                {tr("Adapt to “{0}”", name): lambda: self.set_person(person.saved(reference=name))} if person else {}
            )
            warn(standing.fault, switch if person and person == self.person and person.reference != name else None)
        return standing.fault is not None

    def head_style(self, **overrides: Any) -> HeadStyle:
        """How heads look in the current theme and settings."""
        style = HeadStyle(labels=self.settings.show_labels, facing_left=self.settings.face_left, dark=colours().dark)
        return dataclasses.replace(style, **overrides)

    def go(self, page: str, **arguments: Any) -> None:
        """Show a page of `views.pages.PAGES`, passing `arguments` to its `enter`."""
        self.navigated.emit(page, arguments)

    def notify(self, text: str, kind: str = "info", actions: Mapping[str, Callable[[], object]] | None = None) -> None:
        """Say something above the page, as `Notice.say` does."""
        self.notified.emit(text, kind, actions)

    def fail(self, text: str) -> None:
        self.notify(text, "error")

    def set_focus_mode(self, on: bool) -> None:
        """Hide the navigation and the person's name, until the page is left."""
        self.focus_mode_changed.emit(on)

    def close(self) -> None:
        self.recorder.cancel()
        self.player.stop()
        self.tasks.close()

    def _follow_guard(self) -> None:
        if not self.guard.seated and self.person and is_client(self.person):
            self._restore_person()

    def _follow_notation(self) -> None:
        NOTATION.symbols = self.settings.show_symbols

    def _reset_settings(self) -> None:
        self._saves_settings = True
        self._save_settings()

    def _save_settings(self) -> None:
        try:
            if self._saves_settings:
                save_settings(self.settings)
        except InputError as error:
            self.notify(tr("Your settings hold only until you quit. {cause}", cause=error), "warning")
