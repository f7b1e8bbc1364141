"""When each sound of a text is said in a take, and how much each frame sounds like each sound."""

from dataclasses import dataclass

import numpy as np

from articulens.hearing import FeatureSet, Hearing
from articulens.language.text import Word, parse_text, spellings
from articulens.packs.pack import Pack, Prompt
from cgmr_core.arrays import Floats
from cgmr_core.decoding import Fate
from cgmr_core.errors import InputError
from cgmr_core.features import Normaliser
from cgmr_core.gaussian import normalise_logs
from cgmr_core.hmm.alignment import align_words
from cgmr_core.phones import SILENCE, Segment, with_silences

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
    def span(self) -> tuple[float, float]:
        segments = [sound.segment for sound in (*self.said, *self.added)] or [self.sounds[0].segment]
        return min(segment.start for segment in segments), max(segment.end for segment in segments)

    def segments(self) -> tuple[Segment, ...]:
        """The text's sounds and the silences round them, over the whole take."""
        return with_silences([sound.segment for sound in self.said], len(self.posteriors) / 100)

    def word_segments(self) -> tuple[Segment, ...]:
        spans: dict[int, tuple[float, float]] = {}
        for sound in self.sounds:
            spans[sound.word] = (spans.get(sound.word, (sound.segment.start,))[0], sound.segment.end)
        return tuple(Segment(word.spelling, *spans[index]) for index, word in enumerate(self.words))


def words_of(text: str, pack: Pack) -> tuple[Word, ...]:
    """The sounds of `text`: by the dictionary for English, and otherwise by the pack's own labels."""
    if pack.manifest.articulation == "modelled":
        return parse_text(text)
    if pack.is_english:
        # A prompt that has labels but no text is known by its id.
        prompt = next((prompt for prompt in pack.prompts if prompt.id == text and not prompt.text), None)
        return _labelled_words(prompt) if prompt else parse_text(text)
    if not pack.has_labels:
        raise InputError(f"the reference “{pack.name}” has no phone labels, so it cannot tell sounds apart.")
    wanted = spellings(text)
    for prompt in pack.prompts:
        if prompt.id == text or (wanted and spellings(prompt.text) == wanted):
            return _labelled_words(prompt)
    raise InputError(f"the reference “{pack.name}” has its own set of sounds, so it can only score its own prompts.")


def _labelled_words(prompt: Prompt) -> tuple[Word, ...]:
    spoken = [phone for phone in prompt.phones if phone.label != SILENCE]
    words = (
        (word.label, tuple(phone.label for phone in spoken if word.start <= (phone.start + phone.end) / 2 < word.end))
        for word in prompt.words or [Segment(prompt.title, 0, np.inf)]
    )
    return tuple(Word(spelling, (phones,), True) for spelling, phones in words if phones)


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
