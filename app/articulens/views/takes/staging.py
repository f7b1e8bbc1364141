"""Puts a clinician's item, its model and the client's try on any number of stages."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.takes.pairing import Pairing, pair
from articulens.takes.tracks import Aim, Track, model_track, voice_for
from articulens.views.state import AppState
from articulens.views.takes.loop import TakeLoop
from cgmr_core.arrays import Floats
from cgmr_core.messages import tr

_SILENT_SPEED = 0.6
"""Movement without sound runs slower, so that the eye can follow it."""


@dataclass(frozen=True)
class Display:
    """`pair` is the text and picture of both words of a minimal pair. While `choosing`, neither is marked.

    With a `cue`, the live mirror stands in for the heads. `growth` is the tries made and planned, for the plant.
    """

    text: str = ""
    picture: Path | None = None
    heads: bool = False
    offers_rating: bool = False
    asks_rating: bool = False
    pair: tuple[tuple[str, Path | None], ...] = ()
    choosing: bool = False
    cue: str = ""
    growth: tuple[int, int] | None = None
    whose: str = ""


class Staging(TakeLoop):
    """A stage shows no verdict: those are the clinician's to give."""

    displayed = Signal()
    unspoken = Signal()
    """The model was asked for, and nobody has recorded it."""
    rated = Signal(object)
    pointed = Signal(int)
    """The client has clicked the first (0) or second (1) picture."""
    reflected = Signal(object, float)
    """The live mirror's `Pose`, and how near the sound is to being held."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(state, parent)
        self.shown = Display()
        self.aim: Aim | None = None
        self.tried: Pairing | None = None
        """The try that is on show."""
        self._shown_model: Pairing | None = None
        self._voices: dict[Track, Floats | None] = {}
        self._wants_model, self._note = False, ""
        self.loaded.connect(self._have_model)
        self.voiced.connect(lambda _, spoken: self._have_model(pair(spoken)))

    def begin(self, speaker: Speaker, owner: Path | None = None) -> None:
        """Start afresh, with nothing left of an earlier speaker."""
        self.speaker, self.owner = speaker, owner
        self.forget()
        self.announce("")

    def change(self, **changes: Any) -> None:
        self.shown = replace(self.shown, **changes)
        self.displayed.emit()

    def announce(self, text: str) -> None:
        """Show a message in place of an item."""
        self.aim = self._shown_model = None
        self.show_try(None)
        self.change(text=text, picture=None, heads=False, asks_rating=False, pair=(), cue="")

    def present(self, aim: Aim, picture: Path | None = None, recording: Floats | None = None) -> None:
        """The item is there at once; its model follows from a thread."""
        if aim == self.aim:
            return
        speaker, voices = self.speaker, dict[Track, Floats | None]()

        def model() -> tuple[Track, None]:
            track = model_track(aim.text, speaker, recording)
            voices[track] = voice_for(aim, track, speaker)
            return track, None

        self.aim, self._shown_model, self._voices, self._wants_model = aim, None, voices, False
        self.change(text=shown_text(aim.text), picture=picture)
        self.load(model)

    def hear_model(self) -> None:
        """Say the item. A try at an earlier one stays on show, and the heads are then still."""
        self._wants_model = self.is_loading or self.is_speaking
        if not self._shown_model or self.is_speaking:
            return
        model, voice = self._shown_model.first, self._voices.get(self._shown_model.first, self._shown_model.first.audio)
        on_show = bool(self.transport.pairing and self.transport.pairing.first is model)
        if on_show:
            self.transport.play(0, speed=1.0 if model.audio is not None else _SILENT_SPEED)
        if voice is None:
            self.unspoken.emit()
        elif not on_show or model.audio is None:
            self._state.player.play(voice)
            self.transport.model_heard = voice

    def show_try(self, pairing: Pairing | None, aim: Aim | None = None, note: str = "") -> None:
        """Run a try's movement and rest on the `aim`'s sound; or, without one, show the model beside `note`."""
        self.tried, self._note = pairing, note
        if pairing and pairing.second and aim:
            text, take = shown_text(aim.text), pairing.second
            unjudged = replace(pairing, second=replace(take, sounds=()))
            titles = tr("Model of “{0}”", text), tr("Your try at “{0}”", text)
            self.transport.load(unjudged, titles, rest_on=take.worst_of(aim))
            if self.shown.heads:
                self.transport.play(1, speed=_SILENT_SPEED, silently=True)
        else:
            rest_on = self._shown_model.first.to_mention(self.aim) if self._shown_model and self.aim else None
            self.transport.load(self._shown_model, (tr("Model"), tr("You")), rest_on=rest_on, note=note)

    def hear_try(self, audio: Floats) -> None:
        """Play a try, with its movement if that is on show."""
        if self.tried and self.tried.lead.audio is audio:
            self.transport.play(1)
        else:
            self._state.player.play(audio)

    def _have_model(self, pairing: Pairing) -> None:
        self._shown_model = pairing
        if not self.tried:
            self.show_try(None, note=self._note)
        if self._wants_model and not self._state.recorder.active:
            self.hear_model()
