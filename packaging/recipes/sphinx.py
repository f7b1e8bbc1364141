"""Phone alignment by pocketsphinx: the labels that the networks are trained on, which owe nothing to them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from articulens.language.text import Word
from cgmr_core.arrays import FRAME_RATE, HOP, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import IPA, Segment, with_silences

# The aligner needs silence on both sides of the speech, and closely cut recordings have none.
_PADDING_FRAMES = 15


@dataclass(frozen=True)
class SphinxAlignment:
    """`phones` covers the recording without gaps, silences included; `words` leaves silences out.

    Vowels show their stress, where the words did.
    """

    phones: tuple[Segment, ...]
    words: tuple[Segment, ...]


class SphinxAligner:
    def __init__(self) -> None:
        from pocketsphinx import Decoder  # The tests import this module on Pythons that have no wheel of it.

        self._decoder = Decoder(
            lm=None, dict=None, bestpath=False, loglevel="FATAL", beam=1e-80, wbeam=1e-60, pbeam=1e-80
        )
        self._names: dict[Word, str] = {}

    def align(self, audio: Floats, words: Sequence[Word]) -> SphinxAlignment:
        """Time the phones of `words` in 16 kHz `audio`, choosing among each word's pronunciations."""
        samples = np.pad(audio / max(np.abs(audio).max(), 1e-6), _PADDING_FRAMES * HOP) * 16_000
        dither = np.random.default_rng(0).normal(0, 2, len(samples))
        data = (samples + dither).astype(np.int16).tobytes()
        try:
            self._decoder.set_align_text(" ".join(self._name(word) for word in words))
            self._decode(data)
            self._decoder.set_alignment()
            self._decode(data)
        except RuntimeError as error:
            raise InputError("the recording does not seem to say its text.") from error
        return self._read_alignment(words, (len(audio) // HOP + 1) / FRAME_RATE)

    def _name(self, word: Word) -> str:
        if word not in self._names:
            name = self._names[word] = f"w{len(self._names)}"
            for number, phones in enumerate(word.pronunciations, 1):
                self._decoder.add_word(name if number == 1 else f"{name}({number})", " ".join(phones), False)
        return self._names[word]

    def _decode(self, data: bytes) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(data, full_utt=True)
        self._decoder.end_utt()

    def _read_alignment(self, words: Sequence[Word], duration: float) -> SphinxAlignment:
        def timed(label: str, start: int, length: int) -> Segment:
            first, last = np.clip((np.array([start, start + length]) - _PADDING_FRAMES) / FRAME_RATE, 0, duration)
            return Segment(label, float(first), float(last))

        spoken, spans, meant = [], [], iter(words)
        for entry in self._decoder.get_alignment():
            if said := [(phone.name, phone.start, phone.duration) for phone in entry if phone.name in IPA]:
                word = next(meant)
                labels = word.stressed[word.pronunciations.index(tuple(name for name, _, _ in said))]
                spoken += [timed(label, *times) for label, (_, *times) in zip(labels, said, strict=True)]
                spans.append((spoken[-len(said)].start, spoken[-1].end))
        if len(spans) != len(words) or any(phone.end <= phone.start for phone in spoken):
            raise InputError("the recording does not seem to say its text.")
        return SphinxAlignment(
            with_silences(spoken, duration),
            tuple(Segment(word.spelling, *span) for word, span in zip(words, spans, strict=True)),
        )
