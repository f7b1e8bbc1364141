"""Comparing a take with its text, sound by sound."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from articulens.feedback import scoring
from articulens.feedback.cues import computed_cue, english_cue
from articulens.feedback.result import Comparison, Cue, Sound
from articulens.feedback.surroundings import Spoiling, is_cut_short, spoiling
from articulens.feedback.targets import trajectory
from articulens.feedback.timing import Placed, TimedText, words_of
from articulens.feedback.tries import find_tries, to_judge
from articulens.hearing import Hearing
from articulens.inversion.movement import Movement
from articulens.inversion.speaker import Speaker
from articulens.language.advice import how_to_make
from articulens.language.sounds import kind_of
from articulens.language.text import Word
from articulens.language.wordbank import everyday_word
from cgmr_core.arrays import FRAME_RATE, SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import SILENCE, WEAK_VOWELS, Segment, unstressed

MAX_SECONDS = 600
_FEWEST_FRAMES_PER_SOUND = 3
_CUT_SHORT = "The recording stops in the middle of a word. Wait a moment before you stop it."


def compare(audio: Floats, text: str, speaker: Speaker, *, utterance: int | None = None) -> Comparison:
    """Score each sound of `text` in 16 kHz `audio`. The movement comes from the sound alone, never the text.

    Of several tries at the text, the last is judged, or else the one whose index is `utterance`.
    """
    if len(audio) > MAX_SECONDS * SAMPLE_RATE:
        raise InputError(f"longer than the limit of {MAX_SECONDS // 60} minutes for scoring. Split it into parts.")
    pack, hearing = speaker.pack, Hearing(audio)
    words = words_of(text, pack)
    movement = speaker.movement(hearing)
    count, needed = len(movement.positions), words[:1] if pack.is_english else words
    if count < _FEWEST_FRAMES_PER_SOUND * sum(min(map(len, word.stressed)) for word in needed):
        return _unjudged(words, movement, speaker, "The recording is too short for these words. Try again.")
    tries = find_tries(hearing, words, pack, speaker.dialect, speaker.normaliser)
    if utterance is not None and not 0 <= utterance < len(tries):
        raise InputError(f"there is no try {utterance + 1} at these words: {len(tries)} can be heard.")
    chosen = to_judge(tries) if utterance is None else utterance
    timed = tries[chosen]
    if problem := scoring.why_no_verdict(timed):
        return _unjudged(words, movement, speaker, problem)
    target = trajectory(pack, timed.segments(), count, retroflex=speaker.retroflex)
    spoilt = spoiling(hearing, *timed.span)
    cut = _lost_to_a_cut(timed, hearing)
    sounds = list(_sounds(timed, speaker, spoilt, cut, movement, target))
    added = [_added(extra, timed, speaker) for extra in scoring.plainly_added(timed, spoilt.degree)]
    if pack.is_english:
        sounds, added = _with_other_words(sounds, added, timed)
    doubtful = any(sound.verdict == "unsure" and not sound.error for sound in sounds)
    caution = _CUT_SHORT if cut else spoilt.reason if doubtful else None
    spans = tuple(found.span for found in tries)
    return Comparison(movement, target, tuple(sounds), timed.word_segments(), None, tuple(added), caution, spans, chosen)


def _sounds(
    timed: TimedText, speaker: Speaker, spoilt: Spoiling, cut: Sequence[Placed], movement: Movement, target: Floats
) -> Iterator[Sound]:
    judged, fitted, english = scoring.judge(timed), scoring.calibration(), speaker.pack.is_english
    for index, (sound, score) in enumerate(zip(judged, scoring.scores(judged, fitted).tolist(), strict=True)):
        blank = _blank(sound.placed, timed, speaker)
        if sound.placed.fate == "skipped" or sound.placed in cut:
            yield replace(blank, error="not_said" if sound.placed.fate == "skipped" else None)
            continue
        verdict = scoring.verdict(sound, score, fitted, spoilt.degree)
        error, cue = scoring.error_of(sound), None
        if verdict == "wrong" or (verdict == "unsure" and error == "replaced" and not spoilt.reason):
            meant, said = sound.placed.segment.label, SILENCE if error == "omitted" else sound.closest
            if english and error != "distorted":
                cue = english_cue(meant, said, _places(timed.sounds, index), retroflex=speaker.retroflex)
            if not cue and not (english and error == "distorted"):
                cue = computed_cue(sound, movement, target)
            cue = cue or (Cue(how_to_make(meant, retroflex=speaker.retroflex)) if english else None)
        heard = None if error == "omitted" else unstressed(sound.closest) if english else sound.closest
        error_shown = error if verdict == "wrong" else None
        yield replace(blank, score=round(score, 4), verdict=verdict, heard=heard, cue=cue, error=error_shown)


def _blank(placed: Placed, timed: TimedText, speaker: Speaker) -> Sound:
    segment, weak = placed.segment, speaker.pack.is_english and placed.segment.label in WEAK_VOWELS
    phone = unstressed(segment.label) if weak else segment.label
    return Sound(timed.words[placed.word].spelling, phone, segment.start, segment.end, weak=weak)


def _places(sounds: Sequence[Placed], index: int) -> frozenset[str]:
    """Where in its word a sound lies, in the terms of cues.tsv."""
    word = sounds[index].word
    before, after = (0 <= near < len(sounds) and sounds[near].word == word for near in (index - 1, index + 1))
    beside = [sounds[index + step].segment.label for step, inside in ((-1, before), (1, after)) if inside]
    found = {"start": not before, "end": not after, "cluster": any(kind_of(label) != "vowel" for label in beside)}
    return frozenset(place for place, holds in found.items() if holds)


def _added(extra: Placed, timed: TimedText, speaker: Speaker) -> Sound:
    own = [sound.segment for sound in timed.said if sound.word == extra.word] or [extra.segment]
    place = "start" if extra.segment.start < own[0].start else "end" if extra.segment.end > own[-1].end else "inside"
    cue = english_cue(SILENCE, extra.segment.label, frozenset({place}), retroflex=speaker.retroflex)
    blank = _blank(extra, timed, speaker)
    return replace(blank, score=0.0, verdict="wrong", heard=blank.phone, cue=cue, error="added")


def _with_other_words(sounds: list[Sound], added: list[Sound], timed: TimedText) -> tuple[list[Sound], list[Sound]]:
    """Name, on each of its errors, the other word that a word came out as."""
    named: dict[Sound, str] = {}
    for _, group in groupby(zip(timed.sounds, sounds, strict=True), key=lambda pair: pair[0].word):
        own = [sound for _, sound in group]
        own += [s for s in added if s.word == own[0].word and s.end >= own[0].start - 0.1 and s.start <= own[-1].end + 0.1]
        if (wrong := [s for s in own if s.verdict == "wrong"]) and all(s.error != "distorted" for s in wrong):
            said = (s.heard if s.verdict == "wrong" else s.phone for s in sorted(own, key=lambda sound: sound.start))
            if (like := everyday_word(tuple(filter(None, said)))) and like != own[0].word:
                named |= dict.fromkeys(wrong, like)
    return tuple([replace(s, like=named[s]) if s in named else s for s in each] for each in (sounds, added))  # type: ignore[return-value]


def _lost_to_a_cut(timed: TimedText, hearing: Hearing) -> list[Placed]:
    """The last sounds of a word in which the recording stops. Nobody knows how they would have been said."""
    said, end = timed.said, len(timed.posteriors) / FRAME_RATE
    if said[-1].segment.end < end - 0.04 or not is_cut_short(hearing):
        return []
    last_kept = max((index for index, sound in enumerate(said) if sound.fate == "kept"), default=len(said))
    return said[last_kept + 1 :]


def _unjudged(words: tuple[Word, ...], movement: Movement, speaker: Speaker, problem: str) -> Comparison:
    """The text's sounds, spread evenly over a take that does not hold them."""
    count = len(movement.positions)
    spoken = [(word.spelling, phone) for word in words for phone in word.pronunciations[0]]
    times = np.linspace(0, count / FRAME_RATE, len(spoken) + 1).tolist()
    sounds = tuple(Sound(*sound, times[i], times[i + 1]) for i, sound in enumerate(spoken))
    return Comparison(movement, trajectory(speaker.pack, [Segment(SILENCE, 0, times[-1])], count), sounds, (), problem)
