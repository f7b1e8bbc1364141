"""When each sound of a text is said in a take, and how much each frame sounds like each sound."""

from dataclasses import dataclass

import numpy as np

from articulens.hearing import FeatureSet, Hearing
from articulens.language.text import Word
from articulens.packs.pack import Pack
from cgmr_core.arrays import FRAME_RATE, Bools, Floats
from cgmr_core.decoding import Fate
from cgmr_core.features import Normaliser
from cgmr_core.gaussian import normalise_logs
from cgmr_core.hmm.alignment import align_words
from cgmr_core.phones import SILENCE, Segment, with_silences

_MOST = 0.6
_HMM_CONFIDENCE = 0.4
"""An HMM treats its features as independent, which overstates its evidence."""


@dataclass(frozen=True)
class Placed:
    """One sound of the text, or one added to it, in the `word` of that number.

    The `segment` of a dropped sound is where it should have been, and that of a skipped one has no length. The sound
    is judged on `frames`, and is right as any of `accepted`.
    """

    segment: Segment
    word: int
    fate: Fate
    frames: slice
    accepted: frozenset[str] = frozenset()
    stress: str = ""
    sureness: float = 1.0
    """Of an added sound: how surely one of its kind was heard there."""


@dataclass(frozen=True)
class TimedText:
    """One try at `words`. `posteriors` and `quality` are (frames, sounds), over `sound_set`.

    `fit` runs from 0, other words, to 1, and `enough` is the least at which this is a try at all.
    """

    words: tuple[Word, ...]
    sounds: tuple[Placed, ...]
    added: tuple[Placed, ...]
    sound_set: tuple[str, ...]
    posteriors: Floats
    quality: Floats
    fit: float
    enough: float

    @property
    def said(self) -> list[Placed]:
        return [sound for sound in self.sounds if sound.fate != "skipped"]

    @property
    def is_a_try(self) -> bool:
        return self.fit >= self.enough

    @property
    def is_most_of_it(self) -> bool:
        """Whether it is a try at the text that is more than a start."""
        return self.is_a_try and len(self.said) >= _MOST * len(self.sounds)

    @property
    def speech(self) -> Bools:
        """Which frames of the whole take hold speech."""
        return self.posteriors[:, self.sound_set.index(SILENCE)] < 0.3

    @property
    def span(self) -> tuple[float, float]:
        segments = [sound.segment for sound in (*self.said, *self.added)] or [self.sounds[0].segment]
        return min(segment.start for segment in segments), max(segment.end for segment in segments)

    def segments(self) -> tuple[Segment, ...]:
        """The text's sounds and the silences round them, over the whole take."""
        return with_silences([sound.segment for sound in self.said], len(self.posteriors) / FRAME_RATE)

    def word_segments(self) -> tuple[Segment, ...]:
        spans: dict[int, tuple[float, float]] = {}
        for sound in self.sounds:
            spans[sound.word] = (spans.get(sound.word, (sound.segment.start,))[0], sound.segment.end)
        return tuple(Segment(word.spelling, *spans[index]) for index, word in enumerate(self.words))


def aligned_by_hmms(hearing: Hearing, words: tuple[Word, ...], pack: Pack, normaliser: Normaliser | None) -> TimedText:
    """Force-align `words` by the pack's own HMMs, which are too rough to tell what was dropped or added."""
    model = pack.phone_models.acoustic
    scores = model.scores(hearing.features(FeatureSet.MFCC, normaliser))
    best_state = np.column_stack([scores[:, np.unique(states)].max(axis=1) for states in model.tying])
    posteriors = normalise_logs(_HMM_CONFIDENCE * best_state)[0]
    alignment = align_words([word.stressed for word in words], scores, model.states_of, stay=model.stay)
    sounds = tuple(
        Placed(phone, word, "kept", phone.frames, frozenset({phone.label}))
        for phone, word in zip(alignment.phones, alignment.words, strict=True)
        if word >= 0
    )
    matches = [posteriors[sound.frames, model.phone_set.index(sound.segment.label)].mean() for sound in sounds]
    fit, enough = float(np.sqrt(matches).mean()), 0.34 - 0.3 / len(sounds)
    return TimedText(words, sounds, (), model.phone_set, posteriors, np.sqrt(posteriors), fit, enough)
