"""Words as they came out: what an assessment is made from, whether the app or a clinician heard them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from articulens.feedback.result import Sound
from articulens.language.dictionary import Pronunciation
from cgmr_core.phones import SILENCE, unstressed

DISTORTED = "?"
"""Said wrongly, but as no other sound of the language."""


@dataclass(frozen=True)
class SaidWord:
    """`meant` shows stress. For each of its sounds, `said` has a phone, `SILENCE`, `DISTORTED`, or None if unsure.

    A right sound is said as itself, even if it was one of its right variants. Each of `added` is a phone with the
    number of meant sounds before it. The app's own hearing also gives `scores`, and when the word was said.
    """

    spelling: str
    meant: Pronunciation
    said: tuple[str | None, ...]
    added: tuple[tuple[int, str], ...] = ()
    scores: tuple[float | None, ...] = ()
    start: float = 0.0
    end: float = 0.0

    def is_wrong(self, place: int) -> bool:
        return self.said[place] not in (None, unstressed(self.meant[place]))


def said_words(sounds: Iterable[Sound]) -> list[SaidWord]:
    """From a `Track`'s sounds, or a `Comparison`'s with its added ones. Words that were not said are left out."""
    words = []
    spoken = sorted((sound for sound in sounds if sound.error != "not_said"), key=lambda s: (s.number, s.start))
    for _, group in groupby(spoken, lambda sound: sound.number):
        own, added = list[Sound](), []
        for sound in (inside := list(group)):
            added.append((len(own), sound.phone)) if sound.error == "added" else own.append(sound)
        if own:
            meant, scores = tuple(s.phone + s.stress for s in own), tuple(sound.score for sound in own)
            span = inside[0].start, max(sound.end for sound in inside)
            words.append(SaidWord(own[0].word, meant, tuple(map(_said, own)), tuple(added), scores, *span))
    return words


def _said(sound: Sound) -> str | None:
    if sound.verdict != "wrong":
        return sound.phone if sound.verdict == "right" else None
    if sound.error == "omitted":
        return SILENCE
    return sound.heard if sound.error == "replaced" and sound.heard != sound.phone else DISTORTED
