"""Which of a text's good readings was said, as “three fifty” or “three dollars and fifty cents” for $3.50."""

from collections.abc import Sequence

import numpy as np

from articulens.feedback.transcription import Transcriber
from articulens.hearing import Hearing
from articulens.language.base import Dialect
from articulens.language.text import Readings, Word


def as_read(hearing: Hearing, pieces: Sequence[Readings], dialect: Dialect = ()) -> tuple[Word, ...]:
    """Each piece takes the reading that accounts for the most sounds. All pieces try their nth reading at once."""
    rounds = max(map(len, pieces))
    merits = np.zeros((rounds, len(pieces)))
    for nth in range(rounds if rounds > 1 else 0):
        tried = [piece[nth % len(piece)] for piece in pieces]
        piece_of = [index for index, words in enumerate(tried) for _ in words]
        transcriber = Transcriber(hearing.percept, [word for words in tried for word in words], dialect)
        timed = transcriber.within(slice(0, len(hearing.percept.voicing)))
        for sound in (*timed.sounds, *timed.added):
            merits[nth, piece_of[sound.word]] += 1 if sound.fate == "kept" else -1
    best = (piece[merit[: len(piece)].argmax()] for piece, merit in zip(pieces, merits.T, strict=True))
    return tuple(word for words in best for word in words)
