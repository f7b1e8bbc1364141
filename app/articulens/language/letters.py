"""Which letters of an English word spell which of its sounds, and where a text's words stand in it."""

import functools
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import TypeAlias

from articulens.language.dictionary import Pronunciation
from articulens.language.sounds import descriptions
from articulens.language.text import without_accents
from cgmr_core.phones import VOWELS

Span: TypeAlias = tuple[int, int]
_TOKEN = re.compile(r"[^\W\d_]+(?:['’\u00ad][^\W\d_]+)*(?!\S*\d)|\S*\d\S*?(?=[.,;:!?]*(?:\s|$))|[$%&@+=€£]")
_SILENT, _SHARED, _ODD = 1.0, 1.2, 2.5
"""The costs of a letter without a sound, a sound without a letter of its own, and an unusual spelling."""


@functools.lru_cache(maxsize=5000)
def spans_of(spelling: str, phones: Pronunciation) -> tuple[Span, ...]:
    """The letters of each sound. Two sounds may share one, as in “box”, and a silent letter belongs to none."""
    # best[letters, sounds] is the cheapest way to spell so many sounds with so many letters.
    best: dict[tuple[int, int], tuple[float, tuple[Span, ...]]] = {(0, 0): (0.0, ())}

    def offer(used: int, cost: float, spans: tuple[Span, ...]) -> None:
        if used <= len(spelling) and cost < best.get((used, len(spans)), (float("inf"),))[0]:
            best[used, len(spans)] = cost, spans

    for used in range(len(spelling) + 1):
        for count in range(len(phones) + 1):
            if (used, count) not in best:
                continue
            cost, spans = best[used, count]
            offer(used + 1, cost + _SILENT * (0.5 if spelling[used : used + 1] in "e'h" else 1), spans)
            if count < len(phones):
                for rank, letters in enumerate(_spellings(phones[count])):
                    if spelling.startswith(letters, used):
                        offer(used + len(letters), cost + 0.01 * rank, (*spans, (used, used + len(letters))))
                is_alike = (spelling[used : used + 1] in "aeiouy") == (phones[count] in VOWELS)
                offer(used + 1, cost + _ODD - is_alike, (*spans, (used, used + 1)))
                # The /j/ of “use”, the /ə/ of “table” and the /k/ of “box” share the letter that follows.
                at = min(used, len(spelling) - 1)
                offer(used, cost + _SHARED, (*spans, (at, at + 1)))
    return best[len(spelling), len(phones)][1]


def places_in(text: str, words: Sequence[str]) -> list[Span | None]:
    """Where each of the spoken `words` stands in `text`. Those that read out “$3.50” all get the whole of it."""
    tokens = list(_TOKEN.finditer(text))
    written = [without_accents(token[0].lower().replace("’", "'").replace("\u00ad", "")) for token in tokens]
    places: list[Span | None] = [None] * len(words)
    for _, first, last, start, stop in SequenceMatcher(None, written, words, autojunk=False).get_opcodes():
        for index in range(start, stop):
            if last - first == stop - start:
                places[index] = tokens[first + index - start].span()
            elif last > first:
                places[index] = tokens[first].start(), tokens[last - 1].end()
    return places


@functools.cache
def _spellings(phone: str) -> list[str]:
    return descriptions()[phone].spelled.split()
