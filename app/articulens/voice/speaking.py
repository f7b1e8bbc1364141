"""Saying a text: each sentence is rendered, checked as a take is, and kept."""

import functools
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.audio.files import read_audio, write_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.packs.catalogue import open_pack
from articulens.storage import naming
from articulens.voice import download
from articulens.voice.kokoro import DELIVERIES, VOICES, Kokoro
from articulens.voice.script import Sounds, sentences_of
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

MAX_CHARACTERS = 3000
_TRIES, _SLOW = 4, 0.75
_MOST_KEPT = 1000


@dataclass(frozen=True)
class Voice:
    """What it says is kept inside the folder of its `owner`, if it has one, and so is deleted with them."""

    name: str = VOICES[0]
    slow: bool = False
    owner: Path | None = None

    @property
    def is_the_packs(self) -> bool:
        """Whether the built-in pack's recordings are in this voice."""
        return (self.name, self.slow) == (VOICES[0], False)

    def kept(self, text: str) -> Floats | None:
        """`text`, if all of it has been said before. This needs no model."""
        sentences = list(sentences_of(text))
        parts = [part for part in map(self._read, sentences) if part is not None]
        return np.concatenate(parts) if len(parts) == len(sentences) else None

    def say(self, text: str, progress: Progress = no_progress) -> Floats:
        if len(text) > MAX_CHARACTERS:
            raise InputError("the model voice reads up to {0:,} characters at a time.", MAX_CHARACTERS)
        sentences, parts = list(sentences_of(text)), []
        for done, sentence in enumerate(sentences):
            if (audio := self._read(sentence)) is None:
                audio = self._best_take(sentence, functools.partial(progress, done / len(sentences)))
                self._keep(sentence, audio)
            parts.append(audio)
        return np.concatenate(parts)

    def _best_take(self, sentence: Sequence[Sounds], go_on: functools.partial[None]) -> Floats:
        """The first take without a fault, or else the one with the fewest."""
        takes = []
        for delivery in DELIVERIES[:_TRIES]:
            go_on()
            audio = _kokoro(download.model_path()).say(sentence, self.name, delivery, _SLOW if self.slow else 1.0)
            takes.append((_faults(audio, sentence), audio))
            if takes[-1][0] < 1:
                break
        return min(takes, key=lambda take: take[0])[1]

    def _path(self, sentence: Sequence[Sounds]) -> Path | None:
        """In a hidden folder, which backups and exports leave out."""
        key = hashlib.sha256(repr((download.SHA256, self.name, self.slow, sentence)).encode()).hexdigest()[:24]
        return self.owner and self.owner / ".spoken" / f"{key}.flac"

    def _read(self, sentence: Sequence[Sounds]) -> Floats | None:
        try:
            return read_audio(path) if (path := self._path(sentence)) and path.exists() else None
        except InputError:
            return None

    def _keep(self, sentence: Sequence[Sounds], audio: Floats) -> None:
        if (path := self._path(sentence)) and path.parents[1].is_dir():
            with naming(path):
                path.parent.mkdir(mode=0o700, exist_ok=True)
                write_audio(path, audio)
                for old in sorted(path.parent.glob("*.flac"), key=lambda each: each.stat().st_mtime)[:-_MOST_KEPT]:
                    old.unlink()


def _faults(audio: Floats, sentence: Sequence[Sounds]) -> float:
    """A doubt counts a little, and anything wrong counts one."""
    text = " ".join(f"x[{' '.join(sound for sound in word if sound[0].isalpha())}]" for word in sentence)
    found = compare(audio, text, _listener())
    wrong = sum(sound.verdict == "wrong" or sound.error is not None for sound in (*found.sounds, *found.added))
    doubts = sum(sound.verdict == "unsure" for sound in found.sounds) / (len(found.sounds) + 1)
    return wrong + doubts + len(found.sounds) * bool(found.problem)


_listener = functools.cache(lambda: Speaker(open_pack()))


@functools.lru_cache(maxsize=1)
def _kokoro(path: Path) -> Kokoro:
    with naming(path):
        model = path.read_bytes()
        if hashlib.sha256(model).hexdigest() != download.SHA256:
            path.unlink()
            raise InputError("the model voice was damaged, and has been removed. Fetch it again.", file=path)
    return Kokoro(model)
