"""How often enrolment takes a reading for other words, on speakers kept out of training and tuning."""

import dataclasses

import numpy as np

from articulens.audio.files import read_audio
from articulens.enrolment.prompt_check import sounds_like_other_words
from articulens.packs.catalogue import open_pack
from tests.benchmarks.learners import readings


def questioned():
    """How often enrolment questions a take: of its own text, and of another's."""
    pack, takes = open_pack(), readings("test")
    means = {each.speaker: np.mean([s for t in takes if t.speaker == each.speaker for s in t.scores]) for each in takes}
    lowest, rows = sorted(means, key=means.get)[:4], []
    for take, other in zip(takes, takes[7:] + takes[:7], strict=True):
        audio, prompts = (
            read_audio(take.path),
            (dataclasses.replace(pack.prompts[0], text=t.text) for t in (take, other)),
        )
        rows.append(
            [take.age < 16, take.speaker in lowest, *(sounds_like_other_words(audio, pack, p) for p in prompts)]
        )
    child, low, own, wrong = np.array(rows).T
    print(
        f"own text: all {own.mean():.1%}, children {own[child].mean():.1%}, "
        f"the four lowest-scored speakers {own[low].mean():.1%}; another text: {wrong.mean():.1%}"
    )


if __name__ == "__main__":
    questioned()
