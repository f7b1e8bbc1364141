"""Free practice: any text, and any two of the reference, this take, an earlier take and a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QMenu

from articulens.audio.files import AUDIO_SUFFIXES
from articulens.clinic.keeping import kept_for_probes
from articulens.course.learner import Learner, learner_of
from articulens.course.planning import practice_prompts
from articulens.language.text import MAX_CHARACTERS
from articulens.practice.history import History, KeptTake, takes_of
from articulens.takes.models import has_model_recording, remove_model_recording
from articulens.takes.tracks import Aim, Track, file_track, reference_track, take_track, with_reference
from articulens.views.page import Page
from articulens.views.state import AppState
from articulens.views.studio.workbench import Workbench
from articulens.views.takes.wording import moment
from articulens.views.voice import voice_titles
from articulens.views.widgets import button, column, confirm, label, named, row
from articulens.views.widgets.files import ask_to_open
from articulens.views.widgets.keys import bind, on_key
from articulens.voice.download import is_installed
from cgmr_core.messages import tr

_EARLIER_SHOWN = 12


class PracticePage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.bench = Workbench(state)
        self._stale, self._plays_next = True, False
        self.prompts = named(QComboBox(editable=True), tr("Word or sentence to practise"))
        self.prompts.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.prompts.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.prompts.setMaxVisibleItems(14)
        editor, completer = self.prompts.lineEdit(), self.prompts.completer()
        assert editor and completer
        self.editor = named(editor, self.prompts.accessibleName())
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        editor.setMaxLength(MAX_CHARACTERS)
        editor.setPlaceholderText(tr("Type any word or sentence, or pick one"))
        editor.returnPressed.connect(self._take_typed_text)
        self.prompts.activated.connect(self._take_typed_text)
        bind(self, "T", self._begin_typing)
        self.next = on_key("N", button(tr("Next"), self._next_prompt, icon="skip"))
        self.open = on_key("Ctrl+O", button("", lambda: self._ask_for_file(1), icon="folder", name=tr("Open a file")))
        self.star = on_key("S", button("", self._save_phrase, icon="star", name=tr("Save this for daily practice")))
        self.star.setCheckable(True)
        self.menus = (QMenu(self), QMenu(self))
        for side, menu in enumerate(self.menus):
            menu.aboutToShow.connect(partial(self._fill_menu, side))
            self.bench.heads.set_menu(side, menu)
        header = row(label(tr("Practice"), "title"), 8, self.prompts, self.star, self.next, self.open, spacing=8)
        header.setStretchFactor(self.prompts, 1)
        self.setLayout(column(header, self.bench, spacing=12))
        self.bench.loaded.connect(self._note_loaded)
        state.speaker_changed.connect(self._change_speaker)

    def enter(
        self,
        text: str = "",
        file: Path | None = None,
        takes: Sequence[KeptTake] = (),
        title: str = "",
        play: bool = False,
    ) -> None:
        """Go on as before, or show `text`, a `file` that says it, one kept take, or two against each other.

        `title` names the file's head. With `play`, both tracks play as soon as they are on show.
        """
        self._plays_next = play
        stale, self._stale = self._stale, False
        if stale:
            self._list_prompts()
        speaker = self.state.speaker
        if len(takes) == 2:
            self.bench.load(
                lambda: (self._replayed(takes[0])(), self._replayed(takes[1])()), [moment(take.saved) for take in takes]
            )
        elif takes:
            replayed = self._replayed(takes[0])
            self.bench.load(lambda: with_reference(replayed(), speaker), (tr("Reference"), moment(takes[0].saved)))
        elif file:
            self._open_beside_reference(file, text, title)
        elif text or stale:
            self.bench.practise(Aim(text or self.prompts.itemData(0)))

    def open_files(self, paths: list[Path]) -> bool:
        """One recording goes beside the reference; two go beside each other."""
        recordings = [path for path in paths if path.suffix.lower() != ".txt" and not path.is_dir()]
        text, speaker = self.bench.text, self.state.speaker
        if not any(path.suffix.lower() in AUDIO_SUFFIXES for path in recordings):
            return False
        if len(recordings) == 1:
            self._open_beside_reference(recordings[0], text)
        else:
            one, other = recordings[:2]
            self.bench.load(
                lambda: (file_track(one, text, speaker), file_track(other, text, speaker)), (one.name, other.name)
            )
        if len(recordings) > 2:
            self.state.notify(tr("Two recordings fit side by side, so these are the first two."))
        return True

    def _open_beside_reference(self, path: Path, text: str, title: str = "") -> None:
        speaker = self.state.speaker
        self.bench.load(
            lambda: with_reference(file_track(path, text, speaker), speaker), (tr("Reference"), title or path.name)
        )

    def _change_speaker(self) -> None:
        self._stale = True
        self.bench.forget()
        if self.isVisible():
            self.enter()

    def _list_prompts(self) -> None:
        self.prompts.clear()
        reserved = kept_for_probes(self.state.person)
        for title, text in practice_prompts(self.state.pack, self._learner(), reserved).items():
            self.prompts.addItem(title, text)

    def _learner(self) -> Learner:
        return learner_of(self.state.person, self.state.settings.audience)

    def _save_phrase(self) -> None:
        if text := self.bench.text:
            wanted = text not in self._learner().phrases
            self.star.setChecked(not wanted)  # It stays as it was if saving fails.
            self.star.setChecked(text in self._learner().with_phrase(text, wanted).phrases)
            self._list_prompts()
            self._note_loaded()

    def _begin_typing(self) -> None:
        self.prompts.setFocus()
        self.editor.selectAll()

    def _take_typed_text(self) -> None:
        typed = self.prompts.currentText().strip()
        listed = self.prompts.findText(typed)
        text, pairing, speaker = self.prompts.itemData(listed) or typed, self.bench.pairing, self.state.speaker
        take = pairing and pairing.second
        if not text:
            return
        if take and take.audio is not None and not take.sounds and take is not self.bench.latest and listed < 0:
            # These are the words of a file that could not be scored without them.
            audio = take.audio
            titles = (tr("Reference"), self.bench.titles[1])
            self.bench.load(
                lambda: with_reference(replace(take_track(audio, text, speaker), from_file=True), speaker), titles
            )
        else:
            self.bench.practise(Aim(text))

    def _next_prompt(self) -> None:
        self.prompts.setCurrentIndex((self.prompts.currentIndex() + 1) % self.prompts.count())
        self.bench.practise(Aim(self.prompts.currentData()))

    def _note_loaded(self) -> None:
        if (listed := self.prompts.findData(self.bench.text)) >= 0:
            self.prompts.setCurrentIndex(listed)
        self.prompts.setEditText(self.prompts.itemText(listed) or self.bench.text)
        self.star.setChecked(self.bench.text in self._learner().phrases)
        if self.focusWidget() is self.prompts:
            self.setFocus()
        if self._plays_next and self.isVisible():
            self.bench.play()
        self._plays_next = False

    def _replayed(self, take: KeptTake) -> Callable[[], Track]:
        return partial(take.track, self.state.speaker)

    def _put(self, side: int, title: str, make: Callable[[], Track]) -> None:
        """Replace one of the two tracks."""
        if pairing := self.bench.pairing:
            first, second, titles = pairing.first, pairing.second, self.bench.titles
            if side:
                self.bench.load(lambda: (first, make()), (titles[0], title))
            else:
                self.bench.load(lambda: (make(), second), (title, titles[1]))

    def _fill_menu(self, side: int) -> None:
        menu, text, latest = self.menus[side], self.bench.text, self.bench.latest
        menu.clear()
        choices: list[tuple[str, Callable[[], Track]]] = []
        if text:
            choices.append((tr("Reference"), partial(reference_track, text, self.state.speaker)))
        if latest:
            choices.append((tr("This take"), lambda: latest))
        # The history page reports any take that cannot be read.
        earlier = takes_of(History(self.state.person).takes(lambda _: None), text, self.state.pack.language)
        recent = earlier[:0:-1][: _EARLIER_SHOWN - 1] + earlier[:1]
        choices += [(moment(take.saved), self._replayed(take)) for take in recent]
        for title, make in choices:
            menu.addAction(title, partial(self._put, side, title, make))
        menu.addAction(tr("A file…"), partial(self._ask_for_file, side))
        pairing = self.bench.pairing
        if side == 0 and text and self.state.pack.language.fits_network and is_installed():
            self._offer_voices(menu)
        # A model is everyone's, so a client's voice must not become one.
        if side == 0 and text and self.state.pack.has_labels and not self.state.guard.seated:
            menu.addSeparator()
            menu.addAction(tr("Record a teacher's model"), self.bench.record_model)
            if has_model_recording(text, self.state.pack.language):
                menu.addAction(tr("Remove the teacher's model…"), self._remove_model)
        take = pairing and pairing.second
        if side and take and take.sounds and take is not latest and take.from_file:
            menu.addSeparator()
            menu.addAction(tr("Keep this file in my history"), partial(self._keep, take))

    def _offer_voices(self, menu: QMenu) -> None:
        def choose(voice: str, slow: bool) -> None:
            self.state.change_settings(voice=voice, slow_voice=slow)
            self.bench.practise(self.bench.aim)

        voice, slow = self.state.settings.voice, self.state.settings.slow_voice
        choices = [(title, name, slow, name == voice) for name, title in voice_titles().items()]
        menu.addSeparator()
        for title, name, slowly, is_on in (*choices, (tr("Read slowly"), voice, not slow, slow)):
            action = menu.addAction(title, partial(choose, name, slowly))
            action.setCheckable(True)
            action.setChecked(is_on)

    def _keep(self, take: Track) -> None:
        self.bench.latest = take
        self.state.tasks.in_thread(self, History(self.state.person).adopt, take)

    def _remove_model(self) -> None:
        text = self.bench.text

        def remove() -> None:
            self.state.tasks.in_thread(
                self,
                remove_model_recording,
                text,
                self.state.pack.language,
                done=lambda _: self.bench.practise(Aim(text)),
            )

        confirm(self, tr("Delete the teacher's recording of this text?"), tr("Delete"), remove)

    def _ask_for_file(self, side: int) -> None:
        def chosen(path: Path) -> None:
            pairing = self.bench.pairing
            if pairing and (side == 0 or pairing.first.is_estimate):
                self._put(side, path.name, partial(file_track, path, self.bench.text, self.state.speaker))
            else:
                self._open_beside_reference(path, self.bench.text)

        patterns = " ".join(f"*{suffix}" for suffix in sorted(AUDIO_SUFFIXES))
        ask_to_open(self, tr("Recordings"), patterns, chosen)
