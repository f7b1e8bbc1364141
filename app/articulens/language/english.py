"""General American English, from the files in resources/languages/en."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from articulens.language import wordbank
from articulens.language.base import Cue, Dialect, Example, Language, MinimalPair
from articulens.language.dictionary import Pronunciation, pronunciations
from articulens.language.examples import examples
from articulens.language.letters import spans_of
from articulens.language.material import taught_pairs
from articulens.language.sounds import descriptions, is_among, kind_of, rows_of
from articulens.language.syllables import symbols
from articulens.language.text import Readings, Word, parse_text, readings, spellings
from cgmr_core.arrays import Floats
from cgmr_core.articulation import importance
from cgmr_core.messages import tr
from cgmr_core.phones import (
    SILENCE,
    SYMBOLS,
    VOICELESS,
    VOWELS,
    WEAK_VOWELS,
    parse_phone,
    parse_sound,
    sound_of,
    unstressed,
)

_SYMBOL = re.compile(r"/([^/\s]{1,2})/")
_TOLD_NOT_SHOWN = ("R", "ER", "AXR")
"""Sound cannot tell the two shapes of /ɹ/ apart, so a direction worked out from it may lead away from the model."""


@dataclass(frozen=True)
class WrittenCue:
    """A row of cues.tsv."""

    meant: str
    said: str
    place: str
    part: str
    cue: str
    curled: str


@dataclass(frozen=True)
class _Accent:
    pairs: str
    title: str


class English(Language):
    code, fits_network = "en", True

    @functools.cached_property
    def sounds(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(sound for sound in descriptions() if sound not in WEAK_VOWELS)

    def key(self, text: str) -> tuple[str, ...]:
        return spellings(text)

    def words(self, text: str) -> tuple[Word, ...]:
        return parse_text(text)

    def readings(self, text: str) -> list[Readings]:
        return readings(text)

    def reading(self, text: str) -> str:
        """Stored models are named by this, so it takes no account of guesses or of the likelier sense."""
        words = parse_text(text)
        if any(word.origin for word in words):
            return " ".join(text.casefold().split())
        ways = (((not word.is_spelt_out and pronunciations(word.spelling)) or word.pronunciations)[0] for word in words)
        return " ".join(f"{word.spelling}[{' '.join(way)}]" for word, way in zip(words, ways, strict=True))

    def sound_named(self, name: str) -> str:
        return parse_phone(name)

    def phone_of(self, label: str) -> str:
        return unstressed(label)

    def symbol(self, sound: str) -> str:
        return SYMBOLS.get(sound, sound)

    def symbols(self, way: Pronunciation) -> list[str]:
        return symbols(way)

    def key_word(self, sound: str) -> str:
        return descriptions()[sound].word

    def letters(self, sound: str) -> str:
        return descriptions()[sound].letters if sound in descriptions() else ""

    def spans(self, spelling: str, phones: Pronunciation) -> Sequence[tuple[int, int]]:
        return spans_of(spelling, phones)

    def groups(self) -> dict[str, Sequence[str]]:
        vowels = [sound for sound in self.sounds if sound in VOWELS]
        return {tr("Vowels"): vowels, tr("Consonants"): [sound for sound in self.sounds if sound not in vowels]}

    def often_trained(self) -> Sequence[str]:
        ranked = sorted((int(row.trained), row.sound) for row in descriptions().values() if row.trained)
        return [sound for _, sound in ranked]

    def accents(self) -> dict[Dialect, str]:
        return {
            tuple((pair.partition("/")[0], pair.partition("/")[2]) for pair in row.pairs.split()): tr(row.title)
            for row in rows_of("accents", _Accent)
        }

    def is_voiced(self, sound: str) -> bool:
        return sound not in VOICELESS

    def needs(self, sound: str) -> Floats:
        return importance(sound)

    def how_to_make(self, sound: str, *, retroflex: bool = False) -> str:
        row = descriptions()[sound]
        return self._told(row.curled if retroflex and row.curled else row.how)

    def cue(self, meant: str, said: str, word: Sequence[str], place: int, *, retroflex: bool = False) -> Cue | None:
        beside = [*word[max(place - 1, 0) : place], *word[place + 1 : place + 2]]
        holds = {
            "": True,
            "start": place == 0,
            "end": place == len(word) - 1,
            "cluster": any(kind_of(sound) != "vowel" for sound in beside),
        }
        for row in written_cues():
            if said != meant and holds[row.place] and is_among(meant, row.meant) and is_among(said, row.said):
                return Cue(self._told(row.curled if retroflex and row.curled else row.cue), row.part)
        is_told = said in (SILENCE, meant) or meant in _TOLD_NOT_SHOWN
        return Cue(self.how_to_make(meant, retroflex=retroflex)) if is_told else None

    def everyday_word(self, phones: Pronunciation) -> str | None:
        return wordbank.everyday_words().get(phones)

    def examples(self, sound: str, kind: str, *, adult: bool) -> Sequence[Example]:
        return examples(sound, kind, adult)

    def contrasts(self, sound: str) -> Sequence[str]:
        usual = descriptions()[sound].confused.split()
        taught = [other for both in taught_pairs() if sound in both for other in both if other != sound]
        return sorted(taught, key=lambda other: usual.index(other) if other in usual else len(usual))

    def minimal_pairs(self, sound: str, other: str) -> Sequence[MinimalPair]:
        turned = (
            MinimalPair(pair.second, pair.first, pair.position) for pair in taught_pairs().get((other, sound), ())
        )
        return (*taught_pairs().get((sound, other), ()), *turned)

    def _told(self, text: str) -> str:
        """One of the tables' texts, in which /s/ stands for a sound, in the person's language and notation."""
        return _SYMBOL.sub(lambda found: self.name(sound_of(parse_sound(found[1]))), tr(text))


@functools.cache
def written_cues() -> tuple[WrittenCue, ...]:
    return tuple(rows_of("cues", WrittenCue))


ENGLISH = English()
