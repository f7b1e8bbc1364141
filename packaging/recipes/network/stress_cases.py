"""Words whose stress is known, for calibration: natives' own, and synthetic ones with the stress moved on purpose.

In real speech a word's sounds nearly always give its stress away, so natives alone teach little of length and force.
"""

import random
from collections.abc import Iterator, Sequence

from articulens.audio.checks import frame_levels
from articulens.feedback.stress import signs_of_stress
from articulens.feedback.transcription import Transcriber
from articulens.hearing import Hearing
from articulens.language.dictionary import listed, stressed_pronunciations
from articulens.language.syllables import strongest, syllables
from articulens.language.text import Word
from articulens.voice.kokoro import DELIVERIES, spelt, trimmed
from cgmr_core.arrays import Floats
from cgmr_core.phones import SYLLABIC
from recipes.network.synthesise import VOICES
from recipes.voice.kokoro import FullKokoro

SYNTHETIC_WORDS = 260
StressCase = tuple[Floats, int]
"""The signs of stress for each syllable, and the one that had it."""


def stress_cases(hearing: Hearing, words: Sequence[Word], moved_to: int | None = None) -> Iterator[StressCase]:
    timed = Transcriber(hearing.percept, words).within(slice(0, len(hearing.percept.voicing)))
    for number in range(len(words)):
        sounds = [sound for sound in timed.sounds if sound.word == number]
        vowels = [sound for sound in sounds if sound.segment.label in SYLLABIC]
        marks = [vowel.stress for vowel in vowels]
        if len(vowels) > 1 and marks.count("1") == 1 and vowels[0].fate != "skipped" and (moved_to or 0) < len(vowels):
            signs = signs_of_stress(sounds, hearing.percept, frame_levels(hearing.audio), len(words))
            yield signs, marks.index("1") if moved_to is None else moved_to


def synthetic_cases() -> Iterator[StressCase]:
    """Each word as it should be, and with its stress on another syllable. Some are said bare, with no carrier."""
    kokoro, chance = FullKokoro(), random.Random(1)
    ways = {word: found[0] for word in listed("familiar_words") if len(found := stressed_pronunciations(word)) == 1}
    words = [word for word, way in ways.items() if len(syllables(way)) > 1 and len(strongest(way)) == 1]
    for word in chance.sample(words, SYNTHETIC_WORDS):
        way, voice = ways[word], chance.choice(VOICES)
        other = chance.choice([index for index in range(len(syllables(way))) if index not in strongest(way)])
        parts = enumerate(syllables(way))
        moved = [s[:-1] + "01"[index == other] if s[-1].isdigit() else s for index, part in parts for s in part]
        delivery = chance.choice([*DELIVERIES[:2], None])
        for said, place in ((way, None), (moved, other)):
            if delivery:
                audio = kokoro.say([(*said, ".")], voice, delivery)
            else:
                audio = trimmed(kokoro.render(f"{spelt([said])}.", voice, 0.9)[0])
            yield from stress_cases(Hearing(audio), [Word(word, (way,))], place)
