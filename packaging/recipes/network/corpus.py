"""The training corpus on disk: one file of aligned utterances per speaker."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.storage import replacing
from cgmr_core.arrays import Floats
from cgmr_core.phones import Segment

RIGHT = 0.85
"""A phone scored below this is never trained toward its dictionary target."""
MISALIGNED = -1.0
"""The score of a phone that is no target at all."""


@dataclass(frozen=True)
class Utterance:
    """`phones` covers `audio` without gaps. `scores` has one value per phone, from 0 (wrong) to 1 (right)."""

    audio: Floats
    phones: tuple[Segment, ...]
    scores: tuple[float, ...]

    @classmethod
    def correct(cls, audio: Floats, phones: Sequence[Segment]) -> "Utterance":
        return cls(audio, tuple(phones), (1.0,) * len(phones))


def save_speaker(path: Path, utterances: Sequence[Utterance]) -> None:
    labels = [
        [(phone.label, phone.start, phone.end, score) for phone, score in zip(u.phones, u.scores, strict=True)]
        for u in utterances
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        np.savez(
            file,
            audio=np.concatenate([u.audio for u in utterances]).astype(np.float16),
            ends=np.cumsum([len(u.audio) for u in utterances]),
            labels=json.dumps(labels),
        )


def load_speaker(path: Path) -> list[Utterance]:
    with np.load(path) as stored:
        clips = np.split(stored["audio"].astype(np.float32), stored["ends"][:-1])
        labels = json.loads(str(stored["labels"]))
    return [
        Utterance(audio, tuple(Segment(*row[:3]) for row in rows), tuple(row[3] for row in rows))
        for audio, rows in zip(clips, labels, strict=True)
    ]
