"""Record, judge, show: the one loop of Practice, Lessons, sessions, homework and teachers' recordings."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal

from articulens.inversion.speaker import Speaker
from articulens.places import data_folder
from articulens.takes.attempts import POLICIES, Attempt, Keep, Purpose, Received, receive, warm_up
from articulens.takes.pairing import Pairing, pair
from articulens.takes.tracks import Aim, Origin, Track, in_voice, take_track, teacher_track, wants_voice
from articulens.views.state import AppState
from articulens.views.takes.transport import Transport
from articulens.views.tasks import Task
from articulens.voice.download import is_installed
from articulens.voice.kokoro import VOICES
from articulens.voice.speaking import Voice
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

Loader: TypeAlias = Callable[[], tuple[Track, Track | None]]
"""Makes a model and perhaps a take to go beside it, off the window's thread."""

_SPOKEN_UNASKED = 400
"""A text of more characters keeps the worker busy for long, so it is spoken only on request."""


class TakeLoop(QObject):
    """Its owner decides what `transport` shows, and when. Only the newest load and the newest take are reported."""

    loaded = Signal(object)
    """The `Pairing` that `load` was asked for."""
    judged = Signal(object, object)
    """An `Attempt`, and its `Pairing` with the model unless it was refused."""
    voiced = Signal(object, object)
    """The model voice is ready: the model that was loaded without it, and the same with it."""
    failed = Signal(str)

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self.transport, self.speaker = Transport(state.player, self), state.speaker
        self.chosen_anew = False
        """Whether the last attempt was another try in a take that had been judged before."""
        self.owner: Path | None = None
        """The folder of the client or homework that the model voice speaks for; without it, the current person's."""
        self._state = state
        self._model: Track | None = None
        self._speaking: Task | None = None
        self._tracks: Loader | None = None
        self._loading: Task | None = None
        self._received: Received | None = None
        self._warm: Speaker | None = None
        state.voice_installed.connect(self._speak)

    @property
    def is_loading(self) -> bool:
        return bool(self._loading and self._loading.running and not self._loading.cancelled.is_set())

    @property
    def is_speaking(self) -> bool:
        """Whether the model voice is being made."""
        return bool(self._speaking and self._speaking.running and not self._speaking.cancelled.is_set())

    def load(self, loader: Loader) -> None:
        """Its first track is the model for the takes that follow. If it fails, the earlier model stays."""
        self._cancel()
        earlier, voice, speaker = self._tracks, self._voice(), self.speaker

        @functools.cache
        def tracks() -> tuple[Track, Track | None]:
            model, take = loader()
            return in_voice(model, voice, speaker), take

        def fail(message: str) -> None:
            self._tracks = earlier
            self.failed.emit(message)

        self._tracks = tracks
        self._loading = self._state.tasks.in_thread(self, lambda: pair(*tracks()), done=self._have, failed=fail)

    def forget(self) -> None:
        """Report nothing more of what is under way. A take is still judged and stored."""
        self._cancel()
        self._tracks = self._received = self._model = None

    def miss_voice(self) -> None:
        """Someone asked to hear a model that has no sound."""
        if self._model and wants_voice(self._model, self._voice()) and not self.is_speaking:
            self._speak() if is_installed() else self._state.voice_missed.emit(True)

    def drop_take(self) -> None:
        """The same for the newest take alone."""
        self._received = None

    def take(self, audio: Floats, aim: Aim, purpose: Purpose, keep: Keep) -> None:
        """A recording has ended: save it now, and judge it in the background."""
        played, self.transport.model_heard = self.transport.model_heard, None
        try:
            self._received = receive(audio, aim, self.speaker, purpose, keep, played)
        except InputError as error:
            again = {tr("Save again"): functools.partial(self.take, audio, aim, purpose, keep)}
            self._state.notify(tr("That try could not be saved: {0}", error), "error", again)
            if not POLICIES[purpose].shown_unsaved:
                return
            self._received = receive(audio, aim, self.speaker, purpose, lambda _: lambda _: None, played)
        self._judge(self._received, self._tracks, None)

    def choose(self, utterance: int) -> None:
        """Judge another of the tries in the take that is on show."""
        assert self.transport.pairing
        shown, speaker = self.transport.pairing, self.speaker
        if self._received and self._received.audio is shown.lead.audio:
            self._judge(self._received, lambda: (shown.first, None), utterance)
        elif (audio := shown.lead.audio) is not None:
            again = functools.partial(take_track, audio, shown.lead.text, speaker, utterance)
            self.load(lambda: (shown.first, again()) if shown.second else (again(), None))

    def _cancel(self) -> None:
        for task in filter(None, (self._loading, self._speaking)):
            task.cancel()

    def _voice(self) -> Voice:
        settings, person = self._state.settings, self._state.person
        owner = self.owner or (person.folder if person else data_folder("guest"))
        return Voice(settings.voice if settings.voice in VOICES else VOICES[0], settings.slow_voice, owner)

    def _speak(self) -> None:
        """Have the worker say the model, if it wants that."""
        model, voice, speaker, tasks = self._model, self._voice(), self.speaker, self._state.tasks
        if not model or not wants_voice(model, voice) or self.is_speaking:
            return

        def use(spoken: Track) -> None:
            self._model, self._tracks = spoken, lambda: (spoken, None)
            self.voiced.emit(model, spoken)

        def time_it(audio: Floats) -> None:
            self._speaking = tasks.in_thread(self, teacher_track, audio, model.text, speaker, Origin.VOICE, done=use)

        if is_installed():
            self._speaking = tasks.in_worker(self, voice.say, model.text, done=time_it, progress=lambda _: None)
        elif model.audio is None:
            self._state.voice_missed.emit(False)

    def _have(self, pairing: Pairing) -> None:
        self._model = pairing.first
        if len(pairing.first.text) <= _SPOKEN_UNASKED:
            self._speak()
        self.loaded.emit(pairing)
        if self._warm is not self.speaker:
            self._warm = self.speaker
            self._state.tasks.in_thread(self, warm_up, self.speaker)

    def _judge(self, received: Received, tracks: Loader | None, utterance: int | None) -> None:
        def judge() -> tuple[Attempt, Pairing | None]:
            attempt = received.judged(utterance)
            return attempt, pair(tracks()[0], attempt.track) if tracks and attempt.track else None

        def report(outcome: tuple[Attempt, Pairing | None]) -> None:
            if received is self._received:
                attempt, pairing = outcome
                model = self._model
                if pairing and model and model.origin is Origin.VOICE and pairing.first.origin is Origin.TEXT:
                    # The voice became ready meanwhile.
                    pairing = pair(model, attempt.track) if model.text == pairing.first.text else pairing
                self.chosen_anew = utterance is not None
                self.judged.emit(attempt, pairing)

        self._state.tasks.in_thread(self, judge, done=report, failed=self.failed.emit)
