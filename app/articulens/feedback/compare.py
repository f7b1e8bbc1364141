"""Comparing a take with its text, sound by sound."""

from dataclasses import replace

import numpy as np

from articulens.feedback import scoring
from articulens.feedback.reading import as_read
from articulens.feedback.result import Comparison, NoVerdict, Sound
from articulens.feedback.stress import stresses
from articulens.feedback.surroundings import is_cut_short, spoiling
from articulens.feedback.targets import trajectory
from articulens.feedback.telling import Telling
from articulens.feedback.timing import Placed, TimedText
from articulens.feedback.tries import find_tries, to_judge
from articulens.hearing import Hearing
from articulens.inversion.movement import Movement
from articulens.inversion.speaker import Speaker
from articulens.language.syllables import respelt
from articulens.language.text import Word
from cgmr_core.arrays import FRAME_RATE, SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE, Segment

MAX_SECONDS = 600
_FEWEST_FRAMES_PER_SOUND = 3


def compare(audio: Floats, text: str, speaker: Speaker, *, utterance: int | None = None) -> Comparison:
    """Score each sound of `text` in 16 kHz `audio`. The movement comes from the sound alone, never the text.

    Of several tries at the text, the last is judged, or else the one whose index is `utterance`.
    """
    if len(audio) > MAX_SECONDS * SAMPLE_RATE:
        raise InputError("longer than the limit of {0} minutes for scoring. Split it into parts.", MAX_SECONDS // 60)
    pack, hearing = speaker.pack, Hearing(audio)
    words = as_read(hearing, pack.readings(text), speaker.dialect)
    movement = speaker.movement(hearing)
    # The network can tell a text that was cut off, and an HMM needs frames for all of it.
    count, needed = len(movement.positions), words[:1] if pack.language.fits_network else words
    if count < _FEWEST_FRAMES_PER_SOUND * sum(min(map(len, word.stressed)) for word in needed):
        return _unjudged(words, movement, speaker, NoVerdict.TOO_SHORT)
    tries = find_tries(hearing, words, pack, speaker.dialect, speaker.normaliser)
    if utterance is not None and not 0 <= utterance < len(tries):
        raise InputError("there is no try {0} at these words: {1} can be heard.", utterance + 1, len(tries))
    chosen = to_judge(tries) if utterance is None else utterance
    timed = tries[chosen]
    if no_verdict := scoring.why_no_verdict(timed):
        return _unjudged(words, movement, speaker, no_verdict)

    target = trajectory(pack, timed.segments(), count, retroflex=speaker.retroflex)
    spoilt, cut = spoiling(hearing, *timed.span), _lost_to_a_cut(timed, hearing)
    sounds, added = Telling(timed, speaker, movement, target, spoilt.degree).sounds(cut)
    caution = spoilt.reason if any(sound.verdict == "unsure" and not sound.error for sound in sounds) else None
    if cut:
        caution = tr("The recording stops in the middle of a word. Wait a moment before you stop it.")
    first, last = (round(seconds * FRAME_RATE) for seconds in timed.span)
    aside = float(timed.speech[:first].sum() + timed.speech[last:].sum()) / FRAME_RATE
    spans = tuple(found.span for found in tries)
    found = Comparison(movement, target, sounds, timed.word_segments(), None, added, caution, spans, chosen, aside)
    return replace(
        found, stresses=stresses(timed, hearing) if pack.language.fits_network else (), guessed=_guessed(words)
    )


def _guessed(words: tuple[Word, ...]) -> tuple[tuple[str, str], ...]:
    return tuple({word.spelling: respelt(word.stressed[0]) for word in words if word.origin == "guess"}.items())


def _lost_to_a_cut(timed: TimedText, hearing: Hearing) -> list[Placed]:
    """The last sounds of a word in which the recording stops. Nobody knows how they would have been said."""
    said, end = timed.said, len(timed.posteriors) / FRAME_RATE
    if said[-1].segment.end < end - 0.04 or not is_cut_short(hearing):
        return []
    last_kept = max((index for index, sound in enumerate(said) if sound.fate == "kept"), default=len(said))
    return said[last_kept + 1 :]


def _unjudged(words: tuple[Word, ...], movement: Movement, speaker: Speaker, why: NoVerdict) -> Comparison:
    """The text's sounds, spread evenly over a take that does not hold them."""
    count = len(movement.positions)
    spoken = [(word.spelling, phone) for word in words for phone in word.pronunciations[0]]
    times = np.linspace(0, count / FRAME_RATE, len(spoken) + 1).tolist()
    sounds = tuple(Sound(*sound, times[i], times[i + 1]) for i, sound in enumerate(spoken))
    return Comparison(
        movement,
        trajectory(speaker.pack, [Segment(SILENCE, 0, times[-1])], count),
        sounds,
        (),
        why,
        guessed=_guessed(words),
    )
