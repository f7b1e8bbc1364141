"""How well a voice memo is cut and its pieces named, and what the screener proposes. For docs/accuracy.md.

Memos are strung together from evaluation-only recordings of single words, with noise. In the wrong ones, the items'
sounds are rewritten so that the speaker fronts, stops or glides the first sound of each.
"""

import random
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from articulens.assessment.words import said_words
from articulens.audio.files import write_audio
from articulens.clinic.model import Assignment, Exercise, Level, new_id
from articulens.homework.memo import cut_memo
from articulens.inversion.speaker import Speaker
from articulens.language.dictionary import stressed_pronunciations
from articulens.packs.catalogue import open_pack
from articulens.takes.tracks import tolerant_track
from cgmr_core.arrays import SAMPLE_RATE
from cgmr_core.phones import VOWELS, unstressed
from tests.benchmarks.patterns import meant_for, words_of

ITEMS, OTHERS, MEMOS = 9, 3, 10


def as_wrong(word):
    ways = (meant_for(name, stressed_pronunciations(word)[0]) for name in ("fronting", "stopping", "gliding"))
    return next((f"{word}[{' '.join(way)}]" for way in ways if way), None)


def memo_of(sounds, chance):
    """The sound, and the middle of each part in seconds."""
    parts, middles = [np.zeros(SAMPLE_RATE // 2)], []
    for audio in sounds:
        middles.append((sum(map(len, parts)) + len(audio) / 2) / SAMPLE_RATE)
        parts += [0.4 * audio / abs(audio).max(), np.zeros(round(chance.uniform(0.5, 1.5) * SAMPLE_RATE))]
    whole = np.concatenate(parts)
    return (whole + np.random.default_rng(0).normal(0, 0.003, len(whole))).astype(np.float32), middles


def homework_of(texts):
    exercises = tuple(Exercise(new_id(), "K", None, Level.WORD, text) for text in texts)
    return Assignment(new_id(), "Homework", "", exercises, 1)


def memos(corpus, words, wrong):
    chance, counts = random.Random(0), Counter()
    for _ in range(MEMOS):
        chosen = chance.sample([each for each in words if not wrong or as_wrong(each[0])], ITEMS + OTHERS)
        order = chance.sample(range(len(chosen)), len(chosen))
        audio, middles = memo_of([chosen[index][1] for index in order], chance)
        with tempfile.TemporaryDirectory() as folder:
            write_audio(path := Path(folder, "memo.wav"), audio)
            pieces = cut_memo(homework_of(as_wrong(w) if wrong else w for w, _ in chosen[:ITEMS]), path).pieces
        for index, middle in zip(order, middles, strict=True):
            own = [piece for piece in pieces if abs((piece.start + piece.end) / 2 - middle) < 0.5]
            counts["cut as one piece"] += len(own) == 1
            if index < ITEMS:
                counts["items named rightly"] += [piece.exercise for piece in own] == [index]
            else:
                counts["other words left unticked"] += all(piece.exercise is None for piece in own)
    print(
        f"{corpus}, {'wrong' if wrong else 'right'}, {MEMOS * ITEMS} items and {MEMOS * OTHERS} others: {dict(counts)}"
    )


def proposals(corpus, words):
    speaker, counts = Speaker(open_pack()), Counter()
    for word, audio in words:
        for heard in said_words(tolerant_track(audio, word, speaker).sounds):
            places = [place for place, label in enumerate(heard.meant) if unstressed(label) not in VOWELS]
            counts.update({"right consonants": len(places), "marked wrong": sum(map(heard.is_wrong, places))})
        if text := as_wrong(word):
            heard = said_words(tolerant_track(audio, text, speaker).sounds)
            counts["planted errors"] += 1
            counts["proposed as said"] += bool(heard) and heard[0].said[0] == stressed_pronunciations(word)[0][0]
    print(f"{corpus}, the screener's proposals: {dict(counts)}")


if __name__ == "__main__":
    for name in ("gcompris", "tess"):
        found = words_of(name)
        memos(name, found, wrong=False)
        memos(name, found, wrong=True)
        proposals(name, found)
