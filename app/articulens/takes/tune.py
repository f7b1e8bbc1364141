"""The tune and rhythm of a model and a take, syllable by syllable."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.language.syllables import syllables
from articulens.takes.tracks import Track
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.decoding import runs
from cgmr_core.messages import tr
from cgmr_core.phones import VOWELS, Segment

MAX_SECONDS = 30
_LOWEST_HZ, _HIGHEST_HZ = 60, 700
_SONORANTS = VOWELS | {"M", "N", "NG", "L", "R", "W", "Y"}
_STEADY_FRAMES, _LARGEST_STEP = 4, 1.2
_PAUSE_SECONDS = 0.15
_PLAIN_MOVE = 2.5
"""Semitones."""


def hertz_of(recordings: Sequence[Floats | None]) -> list[Floats | None]:
    """The pitch of every frame, voiced or not. For the worker: librosa holds up its process while it compiles."""
    return [None if audio is None else _hertz(audio) for audio in recordings]


def _hertz(audio: Floats) -> Floats:
    """First over every voice's range, and then over this speaker's, where an octave's slip is much rarer."""
    import librosa

    def between(lowest: float, highest: float) -> Floats:
        length = 2 * round(1.15 * SAMPLE_RATE / lowest)
        return librosa.yin(
            audio, fmin=lowest, fmax=highest, sr=SAMPLE_RATE, frame_length=length, hop_length=HOP, trough_threshold=0.2
        )

    rough, levels = between(_LOWEST_HZ, _HIGHEST_HZ), frame_levels(audio)
    steady = np.flatnonzero((np.abs(np.diff(np.log2(rough))) < 0.04) & (levels > levels.max(initial=-99) - 15))
    usual = float(np.median(rough[steady])) if len(steady) else 200.0
    found = between(max(usual / 1.8, _LOWEST_HZ - 5), 2.4 * usual)
    return np.where(found < 2.35 * usual, found, np.nan)


def warm_up_pitch() -> None:
    hertz_of([np.zeros(SAMPLE_RATE // 4, np.float32)])


def semitones(track: Track, hertz: Floats | None) -> Floats:
    """About the speaker's own median. NaN where there is no steady voice, as in a hiss or a creak."""
    found = np.full(len(track.movement.positions), np.nan)
    if hertz is None or track.audio is None:
        return found
    levels = np.resize(frame_levels(track.audio), len(found))
    for phone in (phone for phone in track.phones if phone.label in _SONORANTS):
        found[phone.frames] = 12 * np.log2(hertz[phone.frames])
    found[levels < levels.max() - 30] = np.nan
    stretches = np.cumsum(~(np.abs(np.diff(found, prepend=np.nan)) < _LARGEST_STEP))
    for start, stop in runs(stretches):
        found[start:stop] = found[start:stop] if stop - start >= _STEADY_FRAMES else np.nan
    if np.isnan(found).all():
        return found
    found -= np.nanmedian(found)
    # A stretch that stands an octave from the last is the tracker's slip, and not the speaker's leap.
    last = 0.0
    for start, stop in (run for run in runs(stretches) if np.isfinite(found[run[0]])):
        if abs(found[start] - last) > 8.5 and abs(found[start]) > 7:
            found[start:stop] = np.nan
        else:
            last = found[stop - 1]
    return found


@dataclass(frozen=True)
class Beat:
    """A syllable, or a pause if it has no `symbols`. `spans` has its times in each track that has it."""

    word: str
    symbols: str
    spans: tuple[Segment | None, ...]

    def seconds(self, side: int) -> float:
        return span.end - span.start if (span := self.spans[side]) else 0.0


def beats(tracks: Sequence[Track]) -> list[Beat]:
    """Those of the first track, matched word for word. Only the first beat of a word names it."""
    words = [
        [(word.label, _syllables_of(track, inside)) for word, inside in track.in_words() if inside] for track in tracks
    ]
    labels = [[label for label, _ in own] for own in words]
    blocks = difflib.SequenceMatcher(None, labels[0], labels[-1], autojunk=False).get_matching_blocks()
    partner = {one + step: other + step for one, other, size in blocks for step in range(size)}
    found: list[Beat] = []
    for index, (label, parts) in enumerate(words[0]):
        others = words[-1][partner[index]][1] if index in partner else []
        if others and len(others) != len(parts):
            edges = np.linspace(others[0].start, others[-1].end, len(parts) + 1).tolist()
            others = [Segment("", *span) for span in pairwise(edges)]
        spans = [(part, others[place] if others else None)[: len(tracks)] for place, part in enumerate(parts)]
        if found:
            gaps = tuple(map(_pause, found[-1].spans, spans[0]))
            found += [Beat("", "", gaps)] * any(gaps)
        found += [Beat(label * (not place), parts[place].label, span) for place, span in enumerate(spans)]
    return found


def _syllables_of(track: Track, inside: Sequence[int]) -> list[Segment]:
    edges = np.cumsum([0, *map(len, syllables(tuple(track.phones[index].label for index in inside)))])
    return [
        Segment(
            "".join(track.symbols[i] for i in part).lstrip("."), track.phones[part[0]].start, track.phones[part[-1]].end
        )
        for part in (inside[start:stop] for start, stop in pairwise(edges))
    ]


def _pause(before: Segment | None, after: Segment | None) -> Segment | None:
    return (
        Segment("", before.end, after.start)
        if before and after and after.start - before.end >= _PAUSE_SECONDS
        else None
    )


def ending(track: Track, pitch: Floats) -> int:
    """1 if the voice rises from the last stressed syllable on, -1 if it falls or has fallen, and otherwise 0."""
    parts = _syllables_of(track, track.in_words()[-1][1]) if track.phones and track.in_words()[-1][1] else []
    strong = next((part for part in reversed(parts) if part.label.startswith("ˈ")), parts[0] if parts else None)
    voiced = pitch[strong.frames.start :] if strong else pitch[:0]
    if len(voiced := voiced[np.isfinite(voiced)]) < 2 * _STEADY_FRAMES:
        return 0
    body, end = voiced[: 2 * len(voiced) // 3], np.median(voiced[-_STEADY_FRAMES:])
    rise, fall = end - np.quantile(body, 0.2), np.quantile(body, 0.8) - end
    if rise >= _PLAIN_MOVE and end > 0:
        return 1
    return -1 if (fall >= _PLAIN_MOVE or end <= -_PLAIN_MOVE) and rise < 1 else 0


def remarks(tracks: Sequence[Track], pitches: Sequence[Floats]) -> Iterator[str]:
    """Only on what can be measured plainly: the move at the end, and the pace."""
    model, *own = map(ending, tracks, pitches)
    if not own:
        yield from {1: [tr("The voice rises at the end.")], -1: [tr("The voice falls at the end.")]}.get(model, ())
        return
    yield from {
        (1, 1): [tr("Your voice rises at the end, as the model's does.")],
        (-1, -1): [tr("Your voice falls at the end, as the model's does.")],
        (1, -1): [tr("Your voice falls at the end, where the model's rises.")],
        (-1, 1): [tr("Your voice rises at the end, where the model's falls. That can sound like a question.")],
        (0, 1): [tr("Your voice rises at the end.")],
        (0, -1): [tr("Your voice falls at the end.")],
    }.get((model, own[0]), ())
    shared = [beat for beat in beats(tracks) if not beat.symbols or all(beat.spans)]
    if len(shared) >= 4 and tracks[0].audio is not None:
        ratio = sum(beat.seconds(1) for beat in shared) / sum(beat.seconds(0) for beat in shared)
        yield (
            tr("You took {0:.1f} times as long as the model.", ratio)
            if ratio > 1.3
            else tr("You spoke faster than the model.")
            if ratio < 0.75
            else tr("Your pace is close to the model's.")
        )
