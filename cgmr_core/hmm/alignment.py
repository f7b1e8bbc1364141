"""Forced alignment: when each phone of known words is said, from any per-frame scores."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from cgmr_core.arrays import FRAME_RATE, Floats, Ints
from cgmr_core.errors import InputError
from cgmr_core.hmm.viterbi import NetworkBuilder, Path, viterbi
from cgmr_core.phones import PHONES, SILENCE, Segment

Word: TypeAlias = Sequence[Sequence[str]]
"""A word's pronunciations, each a sequence of phones."""
StatesOf: TypeAlias = Callable[[str, str], Sequence[int]]
"""Given a phone and the one after it, the score column of each of its states. Each state takes at least a frame."""

SEARCH_WIDTH = 4096
"""States searched at a time: about a minute of speech."""


@dataclass(frozen=True)
class Alignment:
    phones: tuple[Segment, ...]
    """They cover every frame, pauses included."""
    words: tuple[int, ...]
    """For each phone, the index of its word, or -1 for a pause."""
    pronunciations: tuple[int, ...]
    """For each word, the index of the pronunciation that was chosen."""
    columns: Ints
    """(frames,) the score column that each frame took."""
    score: float
    """The path's log score."""


class _Owner(NamedTuple):
    """What a state is part of: the phone at some `place` in one pronunciation of a word."""

    phone: str
    word: int
    pronunciation: int
    place: int


class _Gate(NamedTuple):
    """The junctions before a word: one for each sound that can come next, since it shapes the sound before it."""

    to_pause: int
    to_phone: dict[str, int]


def phone_columns(phone_set: Sequence[str] = PHONES, minimum_frames: int = 3) -> StatesOf:
    """For scores with one column per phone of `phone_set`, such as a network's log-posteriors."""
    return lambda phone, following: (phone_index(phone_set, phone),) * minimum_frames


def phone_index(phone_set: Sequence[str], phone: str) -> int:
    if phone not in phone_set:
        raise InputError("“{0}” is not one of this model's sounds.", phone)
    return phone_set.index(phone)


def align_words(
    words: Sequence[Word],
    scores: Floats,
    states_of: StatesOf,
    *,
    stay: Floats | None = None,
    pause_penalty: float = 0.0,
) -> Alignment:
    """Align `words` to log `scores` (frames, columns), with an optional pause before, between and after them.

    `stay` is each column's probability of lasting another frame; without it, all durations score alike.
    `pause_penalty` is taken from the log score for each pause between two words.
    """
    if not all(len(word) and all(map(len, word)) for word in words):
        raise InputError("every word needs a pronunciation of at least one sound.")
    builder = NetworkBuilder(stay)
    pause, paused = states_of(SILENCE, SILENCE), [_Owner(SILENCE, -1, 0, 0)]
    opening = gate = _gate(builder, words[0] if words else ())
    owners: list[_Owner] = []
    for index, word in enumerate(words):
        builder.chain(pause, gate.to_pause, gate.to_phone.values(), -pause_penalty if index else 0.0)
        owners += paused * len(pause)
        next_gate = _gate(builder, words[index + 1] if index + 1 < len(words) else ())
        for variant, spoken in enumerate(word):
            places = _add_pronunciation(builder, spoken, states_of, gate.to_phone[spoken[0]], next_gate)
            owners += [_Owner(spoken[place], index, variant, place) for place in places]
        gate = next_gate
    finish = builder.junction()
    builder.chain(pause, gate.to_pause, [finish])
    owners += paused * len(pause)
    network = builder.build([opening.to_pause, *opening.to_phone.values()], [gate.to_pause, finish])
    path = viterbi(network, scores, width=SEARCH_WIDTH)

    first_frames = _first_frames(path, owners)
    said = [owners[state] for state in path.states[first_frames]]
    return Alignment(
        timed([owner.phone for owner in said], first_frames, len(scores)),
        tuple(owner.word for owner in said),
        tuple(owner.pronunciation for owner in said if owner.word >= 0 and owner.place == 0),
        network.columns[path.states],
        path.score,
    )


def timed(phones: Sequence[str], first_frames: Sequence[int], frame_count: int) -> tuple[Segment, ...]:
    """Phones that each last until the next begins."""
    times = [frame / FRAME_RATE for frame in (*first_frames, frame_count)]
    return tuple(map(Segment, phones, times, times[1:]))


def _gate(builder: NetworkBuilder, word: Word) -> _Gate:
    return _Gate(builder.junction(), {phone: builder.junction() for phone in sorted({spoken[0] for spoken in word})})


def _add_pronunciation(
    builder: NetworkBuilder, spoken: Sequence[str], states_of: StatesOf, source: int, gate: _Gate
) -> list[int]:
    """Lead from `source` to the next word's `gate`. Returns each new state's place in `spoken`."""
    stem = [states_of(phone, following) for phone, following in pairwise(spoken)]
    places = [place for place, states in enumerate(stem) for _ in states]
    if stem:
        fork = builder.junction()
        builder.chain([column for states in stem for column in states], source, [fork])
        source = fork
    endings = defaultdict(list)
    for following, junction in ((SILENCE, gate.to_pause), *gate.to_phone.items()):
        endings[tuple(states_of(spoken[-1], following))].append(junction)
    for states, targets in endings.items():
        builder.chain(states, source, targets)
        places += [len(stem)] * len(states)
    return places


def _first_frames(path: Path, owners: list[_Owner]) -> list[int]:
    changes = np.flatnonzero(np.diff(path.states)) + 1
    states = path.states.tolist()
    return [0, *(frame for frame in changes.tolist() if owners[states[frame]] != owners[states[frame - 1]])]
