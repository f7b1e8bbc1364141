"""The sounds of a word that the dictionary lacks, by analogy with the words that it has.

Each letter of the dictionary is paired with its sounds, and a guess is the likeliest chain of such pairs, each given
the six before it. Words are read from their end, since that is what places the stress.
"""

import functools
import heapq
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.language.dictionary import FOLDER, Pronunciation
from cgmr_core.archive import load_model
from cgmr_core.arrays import Floats, Ints

PATH = FOLDER / "letter_sounds.npz"
LONGEST_WORD = 40
EDGE = 0
"""The pair between two words."""
_CONTEXT, _BITS = 6, 10
_DISCOUNT = 0.88
_BEAM, _BEAM_WIDTH = 16, 9.0


@dataclass(frozen=True)
class LetterSounds:
    """`pairs` are a letter and then its sounds, as in "x K S". `chain` holds their indices for word after word."""

    pairs: tuple[str, ...]
    chain: Ints


class Guesser:
    def __init__(self, path: Path = PATH) -> None:
        known = load_model(path, LetterSounds)
        self._sounds = [tuple(pair.split()[1:]) for pair in known.pairs]
        self._of_letter: dict[str, list[int]] = {}
        for index, pair in enumerate(known.pairs):
            self._of_letter.setdefault(pair[:1], []).append(index)
        chain = known.chain.astype(np.int64)
        contexts, inside = np.zeros(len(chain), np.int64), np.ones(len(chain), bool)
        for back in range(1, _CONTEXT + 1):
            earlier = np.roll(chain, back)
            inside &= earlier != EDGE
            contexts = contexts << _BITS | earlier * inside
        # The nearest pair is in the highest bits, so all that follows any shorter context lies together.
        order = contexts.argsort()
        self._contexts, self._followers = contexts[order], chain[order]
        self._chances = functools.lru_cache(20_000)(self._chances_after)

    def guesses(self, word: str) -> list[Pronunciation]:
        """The likeliest first, each with one main stress. None for a word with letters that English lacks."""
        beam: list[tuple[float, int, int, Pronunciation]] = [(0.0, 0, 0, ())]
        for letter in reversed(word):
            longer = []
            for cost, context, stresses, sounds in beam:
                chances = self._chances(context, _CONTEXT)
                for pair in self._of_letter.get(letter, ()):
                    if chances[pair] > 1e-6 and (now := stresses + "".join(self._sounds[pair]).count("1")) < 2:
                        after = context >> _BITS | pair << _BITS * (_CONTEXT - 1)
                        longer.append((cost - math.log(chances[pair]), after, now, self._sounds[pair] + sounds))
            # Those that still lack their stress must not crowd out the others, nor be crowded out.
            beam = [each for has in (0, 1) for each in _best([each for each in longer if each[2] == has])]
        ended = ((cost - math.log(self._chances(at, _CONTEXT)[EDGE]), way) for cost, at, has, way in beam if has)
        return list(dict.fromkeys(way for _, way in sorted(ended)))

    def _chances_after(self, context: int, length: int) -> Floats:
        """Kneser and Ney's smoothing: a shorter context counts the longer ones in which a pair was seen."""
        if length < 0:
            return np.full(len(self._sounds), 1 / len(self._sounds))
        spare = _BITS * (_CONTEXT - length)
        shorter = self._chances(context >> spare + _BITS << spare + _BITS, length - 1)
        first, last = self._contexts.searchsorted([context, context + (1 << spare)])
        if first == last:
            return shorter
        followers = self._followers[first:last]
        if length < _CONTEXT and (not length or context >> spare & (1 << _BITS) - 1):
            before = self._contexts[first:last] >> spare - _BITS & (1 << _BITS) - 1
            followers = np.flatnonzero(np.bincount(before << _BITS | followers)) & (1 << _BITS) - 1
        counts = np.bincount(followers, minlength=len(self._sounds))
        return (np.maximum(counts - _DISCOUNT, 0) + _DISCOUNT * np.count_nonzero(counts) * shorter) / len(followers)


def _best(chains: list[tuple[float, int, int, Pronunciation]]) -> list[tuple[float, int, int, Pronunciation]]:
    best = heapq.nsmallest(_BEAM, chains)
    return [each for each in best if each[0] < best[0][0] + _BEAM_WIDTH]


_guesser = functools.cache(Guesser)


@functools.lru_cache(2000)
def guesses(word: str) -> tuple[Pronunciation, ...]:
    return tuple(_guesser().guesses(word)) if len(word) <= LONGEST_WORD else ()
