"""Minimal pairs in several synthetic voices, for “Which word did you hear?”. A recipe records and checks them."""

import functools
import io
import random
import zipfile
from dataclasses import dataclass
from itertools import zip_longest

from articulens.audio.files import decode_audio
from articulens.inversion.speaker import Speaker
from articulens.language.base import Entry, MinimalPair
from articulens.language.material import taught_pairs
from articulens.places import RESOURCES
from articulens.takes.tracks import Origin, Track, teacher_track
from cgmr_core.arrays import Floats

ARCHIVE = RESOURCES / "voice/ear.zip"


@dataclass(frozen=True)
class Question:
    """`voice` says the first (0) or the second (1) word of `pair`, which have the two `sounds`."""

    sounds: tuple[str, str]
    pair: MinimalPair
    voice: str
    answer: int

    @property
    def words(self) -> tuple[Entry, Entry]:
        return self.pair.first, self.pair.second

    def audio(self, which: int) -> Floats:
        with zipfile.ZipFile(ARCHIVE) as archive:
            return decode_audio(io.BytesIO(archive.read(member_of(self.voice, self.pair, which))), str(ARCHIVE))

    def tracks(self, speaker: Speaker) -> tuple[Track, Track]:
        """Both words in this voice, each with the reference's movement."""
        first, second = (
            teacher_track(self.audio(which), word.text, speaker, Origin.VOICE) for which, word in enumerate(self.words)
        )
        return first, second


def member_of(voice: str, pair: MinimalPair, which: int) -> str:
    return f"{pair.first.shown}-{pair.second.shown}/{voice}/{which}.opus"


def recorded_pairs(sound: str, other: str) -> dict[str, list[MinimalPair]]:
    """By voice, for a contrast in either order."""
    pairs = taught_pairs().get((sound, other)) or taught_pairs().get((other, sound), ())
    voices = sorted({name.split("/")[1] for name in _members()})
    found = {voice: [pair for pair in pairs if member_of(voice, pair, 0) in _members()] for voice in voices}
    return {voice: own for voice, own in found.items() if own}


def questions(sound: str, other: str, count: int, chance: random.Random) -> list[Question]:
    """Every voice comes once before any comes again, and each word is the answer as often as the other."""
    sounds = (sound, other) if (sound, other) in taught_pairs() else (other, sound)
    by_voice = [
        [(pair, voice) for pair in chance.sample(pairs, len(pairs))]
        for voice, pairs in recorded_pairs(sound, other).items()
    ]
    chance.shuffle(by_voice)
    asked = [item for turn in zip_longest(*by_voice) for item in turn if item][:count]
    answers = chance.sample([index % 2 for index in range(len(asked))], len(asked))
    return [Question(sounds, pair, voice, answer) for (pair, voice), answer in zip(asked, answers, strict=True)]


@functools.cache
def _members() -> frozenset[str]:
    with zipfile.ZipFile(ARCHIVE) as archive:
        return frozenset(archive.namelist())
