"""Guessed sounds of dictionary words that the guesser never saw: python -m tests.benchmarks.guessing [tune]"""

import sys

import numpy as np

from articulens.language.dictionary import all_words, pronunciations, stressed_pronunciations, without_stress
from articulens.language.guessing import guesses
from recipes.letter_sounds import part_of


def outcomes(part, step=1):
    """For each word: whether the first guess has its sounds; its main stress too; and whether one of five has."""

    def plain(way):
        return [sound.rstrip("02") for sound in way]

    for word in [word for word, _ in all_words() if part_of(word) == part][::step]:
        found, ways = guesses(word) or [()], list(map(plain, stressed_pronunciations(word)))
        yield (
            without_stress(found[0]) in pronunciations(word),
            plain(found[0]) in ways,
            any(plain(way) in ways for way in found[:5]),
        )


if __name__ == "__main__":
    found = list(outcomes("tune" if "tune" in sys.argv else "test"))
    print(
        "{} words: sounds {:.1%}, with the main stress {:.1%}, among five {:.1%}".format(len(found), *np.mean(found, 0))
    )
