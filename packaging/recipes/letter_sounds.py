"""Pair each letter of the dictionary with its sounds, for guessing other words: python -m recipes.letter_sounds"""

import zlib
from collections import Counter

import numpy as np

from articulens.language.dictionary import Pronunciation, all_words, stressed_pronunciations, without_stress
from articulens.language.guessing import EDGE, PATH, LetterSounds
from cgmr_core.archive import save_model

ROUNDS = 3
_FEWEST = 4
_VOWEL_LETTERS = "aeiouy"
Pair = tuple[str, Pronunciation]


def part_of(word: str) -> str:
    """One word in fifty is kept for tests, and as many for tuning."""
    return {0: "test", 1: "tune"}.get(zlib.crc32(word.encode()) % 50, "train")


def paired(word: str, sounds: Pronunciation, costs: dict[Pair, float]) -> list[Pair]:
    """The cheapest way to give each letter none, one or two of `sounds`."""
    plain, best = without_stress(sounds), {0: (0.0, ())}
    for index, letter in enumerate(word):
        reached: dict[int, tuple[float, tuple[int, ...]]] = {}
        for done, (cost, ends) in best.items():
            for end in range(max(done, len(sounds) - 2 * (len(word) - index - 1)), min(done + 2, len(sounds)) + 1):
                now = cost + costs.get((letter, plain[done:end]), (5, 12, 14)[end - done])
                if end not in reached or now < reached[end][0] - 1e-6:
                    reached[end] = now, (*ends, end)
        best = reached
    ends = best.get(len(sounds), (0, ()))[1]
    return [(letter, sounds[start:end]) for letter, start, end in zip(word, (0, *ends), ends, strict=False)]


def costs_of(words: list[list[Pair]]) -> dict[Pair, float]:
    counts = Counter((letter, without_stress(sounds)) for word in words for letter, sounds in word)
    letters = Counter(letter for word in words for letter, _ in word)
    return {pair: float(np.log(letters[pair[0]] / count)) for pair, count in counts.items() if count >= _FEWEST}


def main() -> None:
    said = {
        word: stressed_pronunciations(word)[0] for word, _ in all_words() if word.isascii() and part_of(word) == "train"
    }
    # At first only those words are known that have a sound for each letter, vowel for vowel.
    words = [
        [(letter, (sound,)) for letter, sound in zip(word, sounds, strict=True)]
        for word, sounds in said.items()
        if [letter in _VOWEL_LETTERS for letter in word] == [sound[-1].isdigit() for sound in sounds]
    ]
    for step in (*[8] * ROUNDS, 1):
        costs = costs_of(words)
        words = [paired(word, sounds, costs) for word, sounds in list(said.items())[::step]]
    counts = Counter(pair for word in words for pair in word)
    numbers = {pair: number for number, pair in enumerate((p for p, n in counts.most_common() if n >= _FEWEST), 1)}
    kept = (word for word in words if word and all(pair in numbers for pair in word))
    chain = np.array([number for word in kept for number in (*map(numbers.get, reversed(word)), EDGE)], np.uint16)
    save_model(PATH, LetterSounds(("", *(" ".join((letter, *sounds)) for letter, sounds in numbers)), chain))
    print(len(numbers), "pairs")


if __name__ == "__main__":
    main()
