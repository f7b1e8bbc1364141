"""Pairing each frame of an enrolment with a frame of the reference, and deciding how far to trust the pair."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from articulens.feedback.scoring import Judged
from articulens.feedback.targets import trajectory
from articulens.hearing import FeatureSet, Hearing
from articulens.packs.pack import Pack, Prompt
from cgmr_core.adaptation.data import matches_by_dtw
from cgmr_core.arrays import Floats, Ints
from cgmr_core.dtw import distances
from cgmr_core.features import Normaliser, with_deltas
from cgmr_core.parallel import blocks
from cgmr_core.phones import Segment, frame_labels, unstressed

_NEIGHBOUR_FRAMES = 4
"""A wrong sound colours this many frames of each neighbour."""
_HABIT_BELOW = 0.35
_MOST_CANDIDATES = 1500


@dataclass(frozen=True)
class HeardTake:
    """An enrolment take: the `prompt` that it repeats, if any, and its `phones` and `sounds` if its text is known."""

    hearing: Hearing
    prompt: Prompt | None
    phones: tuple[Segment, ...] = ()
    sounds: tuple[Judged, ...] = ()
    other_words: bool = False

    def features(self, kind: FeatureSet, normaliser: Normaliser) -> Floats:
        return self.hearing.features(kind, normaliser)[self.hearing.speech]


def paired_frames(
    pack: Pack,
    utterances: Sequence[HeardTake],
    kind: FeatureSet,
    normaliser: Normaliser,
    *,
    realign: bool,
    onto_reference: bool = False,
) -> tuple[Ints, Ints]:
    """Speech frames and the reference's rows for them: by DTW for its own prompts, by forced alignment for other text.

    Each frame comes once, in order, unless the prompts' takes are warped `onto_reference`.
    """
    parallel = [(each, each.prompt.rows) for each in utterances if each.prompt]
    repeats = np.concatenate([np.full(_length(each), each.prompt is not None) for each in utterances])
    found = []
    if parallel:
        takes, spans = [each.features(kind, normaliser) for each, _ in parallel], [span for _, span in parallel]
        own, rows = matches_by_dtw(pack.reference(kind), takes, spans, realign=realign, onto_reference=onto_reference)
        found.append((np.flatnonzero(repeats)[own], rows))
    if others := [each for each in utterances if not each.prompt]:
        found.append((np.flatnonzero(~repeats), _rows_by_phone(pack, others)))
    frames, rows = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(frames, kind="stable")
    return frames[order], rows[order]


def _length(utterance: HeardTake) -> int:
    return utterance.hearing.speech.stop - utterance.hearing.speech.start


def _rows_by_phone(pack: Pack, utterances: Sequence[HeardTake]) -> Ints:
    """For each frame, the reference's frame of the same phone that moves most like the target for this timing."""
    labels, targets = [], []
    for each in utterances:
        count, speech = len(each.hearing.power), each.hearing.speech
        labels.append(frame_labels(each.phones, count, pack.manifest.phone_set)[speech])
        targets.append(with_deltas(trajectory(pack, each.phones, count))[speech])
    phones, known = np.concatenate(labels), pack.articulatory_frames
    normaliser = Normaliser.of(known[::10])
    wanted, rows = normaliser(np.concatenate(targets, dtype=np.float32)), np.empty(len(phones), np.intp)
    for phone in np.unique(phones):
        same = np.flatnonzero(pack.row_phones == phone)
        candidates = same if len(same) else np.arange(len(known))
        candidates = candidates[:: -(-len(candidates) // _MOST_CANDIDATES)]
        frames, offered = np.flatnonzero(phones == phone), normaliser(known[candidates])
        for part in blocks(len(frames), 2000):
            rows[frames[part]] = candidates[distances(wanted[frames[part]], offered).argmin(axis=1)]
    return rows


def habitual_errors(utterances: Sequence[HeardTake]) -> tuple[str, ...]:
    """The sounds that were mostly heard as something else, the least clear first."""
    matches = defaultdict(list)
    for sound in (sound for each in utterances for sound in each.sounds):
        matches[unstressed(sound.placed.segment.label)].append(sound.match)
    # One imaginary good try keeps a single slip from counting as a habit.
    clarity = {phone: (sum(values) + 0.8) / (len(values) + 1) for phone, values in matches.items()}
    return tuple(sorted((phone for phone in clarity if clarity[phone] < _HABIT_BELOW), key=clarity.__getitem__))


def trust_in_sounds(utterance: HeardTake) -> Floats:
    """For each speech frame, from 0 to 1: low in and beside a sound that was not heard as the one intended."""
    trust = np.ones(len(utterance.hearing.power), np.float32)
    if utterance.sounds:  # Speech that the text does not have pairs with nothing.
        silent = frame_labels(utterance.phones, len(trust)) == 0
        trust[silent] = np.exp(utterance.hearing.percept.log_sounds[silent, 0])
    for sound in utterance.sounds:
        frames = sound.placed.segment.frames
        near = trust[max(frames.start - _NEIGHBOUR_FRAMES // 2, 0) : frames.stop + _NEIGHBOUR_FRAMES // 2]
        np.minimum(near, np.clip((sound.match - 0.1) / 0.4, 0, 1), out=near)
    return trust[utterance.hearing.speech]


def clear_of(sounds: set[str], pack: Pack, utterances: Sequence[HeardTake], frames: Ints, rows: Ints) -> Floats:
    """For each pair, 0 in and beside any of `sounds`, by either speaker's labels, and 1 elsewhere."""
    phone_set = pack.manifest.phone_set
    unwanted = [index for index, phone in enumerate(phone_set) if phone in sounds]
    if not unwanted:
        return np.ones(len(rows), np.float32)
    own = [frame_labels(each.phones, len(each.hearing.power), phone_set)[each.hearing.speech] for each in utterances]
    inside = np.isin(np.concatenate(own)[frames], unwanted) | np.isin(pack.row_phones[rows], unwanted)
    near = np.convolve(inside, np.ones(2 * _NEIGHBOUR_FRAMES + 1))[_NEIGHBOUR_FRAMES:-_NEIGHBOUR_FRAMES]
    return (near == 0).astype(np.float32)


def trust_in_pairs(source: Floats, reference: Floats) -> Floats:
    """For each pair of the network's outputs, from 0 to 1: low where they lie much further apart than is usual."""
    squared = ((source - reference - np.median(source - reference, axis=0)) ** 2).sum(axis=1)
    return 1 / (1 + (squared / (4 * np.median(squared) + 1e-6)) ** 2)
