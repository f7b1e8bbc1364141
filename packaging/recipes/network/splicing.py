"""Clips in a real voice that are not words of any dictionary, so that the networks must follow the sound.

A clip walks through one speaker's phones. Now and then it jumps, in the middle of a phone, to the middle of
the same phone elsewhere, which keeps every transition natural; or it swaps one consonant for another.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.phones import PHONES, SILENCE, SOUNDS, SYLLABIC, Segment, sound_of
from recipes.network.corpus import MISALIGNED, RIGHT, Utterance

FAINT = [PHONES.index(phone) for phone in ("TH", "DH", "F", "V")]
"""The sounds that are most easily confused, and so get more than their share of training."""

_FADE = 64
_RAMP = ((np.arange(_FADE) + 0.5) / _FADE).astype(np.float32)
_LONGEST_PAUSE = 0.3 * SAMPLE_RATE
_EDGE = 2000
_COLOURING = ("R", "L", "W", "Y", "M", "N", "NG", "AXR")
_MANNERS = ("R W L Y", "S SH TH F", "Z ZH DH V", "P T K CH", "B D G JH", "M N NG")
_ALIKE = {phone: manner.split() for manner in _MANNERS for phone in manner.split()}


@dataclass(frozen=True)
class Piece:
    """One phone of a clip, and the spans of the speaker's audio that make it."""

    label: str
    score: float
    spans: tuple[tuple[int, int], ...]

    @property
    def sound(self) -> str:
        return sound_of(self.label)


class Speaker:
    def __init__(self, utterances: Sequence[Utterance], *, faint_boost: int) -> None:
        """Clips start at, or jump toward, a `FAINT` sound `faint_boost` times as often as otherwise."""
        clips = [utterance.audio / np.abs(utterance.audio).max() for utterance in utterances]
        self._audio = np.concatenate([*clips, np.zeros(SAMPLE_RATE, np.float32)])
        offsets = np.cumsum([0, *map(len, clips)])
        self._pieces = [
            Piece(phone.label, _checked(phone, score), ((offset + _sample(phone.start), offset + _sample(phone.end)),))
            for utterance, offset in zip(utterances, offsets.tolist(), strict=False)
            for phone, score in zip(utterance.phones, utterance.scores, strict=True)
        ]
        labels = np.array([SOUNDS.index(piece.sound) for piece in self._pieces])
        right = np.array([piece.score >= RIGHT for piece in self._pieces])
        boost = np.where(np.isin(labels, FAINT), faint_boost, 1)
        # A jump prefers to land just before a rare phone.
        rarity = np.roll(boost * np.bincount(labels)[labels] ** -0.7, -1)
        self._landings = {
            phone: (found, np.cumsum(rarity[found]) / rarity[found].sum())
            for number, phone in enumerate(SOUNDS)
            if len(found := np.flatnonzero((labels == number) & right))
        }
        self._spoken = np.repeat(np.arange(len(labels)), boost * (labels != 0))
        self._onsets = self._spoken[labels[self._spoken - 1] == 0]
        self._labels, self._right = labels, right
        self._lengths = np.array([piece.spans[0][1] - piece.spans[0][0] for piece in self._pieces]) / SAMPLE_RATE
        self._pauses = np.flatnonzero(np.append(labels == 0, True))
        # For each strong vowel: anywhere, soon after a pause, and soon before one.
        strong = np.flatnonzero(right & [piece.label[-1] == "1" for piece in self._pieces] & (self._lengths >= 0.07))
        next_pause = np.searchsorted(self._pauses, strong)
        opens, closes = strong - self._pauses[next_pause - 1] <= 4, self._pauses[next_pause] - strong <= 4
        self._vowels = [
            (strong[own], strong[own & opens & (next_pause > 0)], strong[own & closes])
            for own in (labels[strong] == number for number in np.unique(labels[strong]))
        ]
        self.seconds = float(self._lengths[labels > 0].sum())

    def running_speech(self, seconds: float, jumps: float, chance: np.random.Generator) -> Utterance:
        """At least `seconds` of speech, in which a share `jumps` of the phones hold a jump."""
        index = chance.choice(self._onsets) - 1 if chance.random() < 0.4 else chance.choice(self._spoken)
        pieces, length = [], 0
        while length < seconds * SAMPLE_RATE:
            piece, index = self._step(index, jumps, chance)
            pieces.append(piece)
            length += sum(end - start for start, end in piece.spans)
        return self._joined(pieces)

    def whole_word(self, chance: np.random.Generator) -> Utterance:
        """The last few phones before a pause: a lone word as it was said, or a phrase's end."""
        end = self._pauses[np.searchsorted(self._pauses, chance.choice(self._spoken))]
        start = self._pauses[max(np.searchsorted(self._pauses, end) - 1, 0)]
        if end - start > 7:
            vowel = next((at for at in range(end - 1, end - 7, -1) if self._pieces[at].label[-1] == "1"), end - 2)
            start = self._syllable_start(vowel, chance)
        return self._joined(self._run(start, end + 1))

    def made_up_word(self, chance: np.random.Generator) -> Utterance:
        """The start of one phrase and the end of another, joined in a strong vowel. Every vowel is as likely."""
        if not self._vowels:
            return self.whole_word(chance)
        anywhere, opening, closing = self._vowels[chance.integers(len(self._vowels))]
        first = last = chance.choice(anywhere)
        start, end = self._syllable_start(first, chance), last + chance.integers(1, 4)
        if len(opening) and chance.random() < 0.55:
            first = chance.choice(opening)
            start = self._pauses[np.searchsorted(self._pauses, first) - 1]
        if len(closing) and chance.random() < 0.75:
            last = chance.choice(closing)
            end = self._pauses[np.searchsorted(self._pauses, last)] + 1
        ((head_start, head_end),), ((tail_start, tail_end),) = self._pieces[first].spans, self._pieces[last].spans
        spans = (head_start, (head_start + head_end) // 2), ((tail_start + tail_end) // 2, tail_end)
        vowel = self._pieces[first] if first == last else Piece(self._pieces[first].label, 1.0, spans)
        return self._joined([*self._run(start, first), vowel, *self._run(last + 1, end, opens=False)])

    def long_token(self, sound: str, chance: np.random.Generator) -> Floats | None:
        """The samples of one of this speaker's longer instances of `sound`, away from neighbours that colour it."""
        found = self._landings[sound][0] if sound in self._landings else np.empty(0, int)
        found = found[(self._lengths[found] >= 0.06) & (found < len(self._labels) - 1)]
        before, after = (np.array(SOUNDS)[self._labels[found + step]] for step in (-1, 1))
        if sound in SYLLABIC:
            found = found[~np.isin(after, _COLOURING) & ~np.isin(before, _COLOURING[:4])]
        elif sound in ("L", "R", "V", "DH", "Z", "ZH", "M", "N"):
            found = found[np.isin(after, sorted(SYLLABIC)) & (np.isin(before, sorted(SYLLABIC)) | (sound in "LRMN"))]
        if not len(found):
            return None
        drawn = chance.choice(found, 3)
        ((start, end),) = self._pieces[drawn[self._lengths[drawn].argmax()]].spans
        return self._audio[start:end]

    def _syllable_start(self, vowel: int, chance: np.random.Generator) -> int:
        start = vowel
        while start > 0 and vowel - start < 3 and self._pieces[start - 1].sound not in SYLLABIC:
            if chance.random() < (0.1 if start == vowel else 0.6):
                break
            start -= 1
        return start

    def _run(self, start: int, end: int, *, opens: bool = True) -> list[Piece]:
        """Pieces in order. Of a pause, only the part next to the speech: its end where it `opens` the clip."""
        pieces = self._pieces[start:end]
        for place, piece in enumerate(pieces):
            if piece.label == SILENCE:
                ((first, last),) = piece.spans
                span = (max(first, last - _EDGE), last) if opens and not place else (first, min(last, first + _EDGE))
                pieces[place] = Piece(SILENCE, 1.0, (span,))
        return pieces

    def _step(self, index: int, jumps: float, chance: np.random.Generator) -> tuple[Piece, int]:
        piece = self._pieces[index % len(self._pieces)]
        ((start, end),) = piece.spans
        if piece.label == SILENCE:
            kept = int(_LONGEST_PAUSE * chance.uniform(0.15, 0.7))
            spans = ((start, start + kept), (end - kept, end)) if end - start > 2 * kept else piece.spans
            return Piece(SILENCE, 1.0, spans), index + 1
        draw = chance.random()
        if piece.score >= RIGHT and draw < jumps:
            index = self._landing(piece.sound, chance)
            ((other_start, other_end),) = self._pieces[index].spans
            spans = ((start, (start + end) // 2), ((other_start + other_end) // 2, other_end))
            same_stress = piece.label == self._pieces[index].label or piece.sound not in PHONES
            return Piece(piece.label if same_stress else piece.sound, 1.0, spans), index + 1
        if piece.sound not in SYLLABIC and draw > 1 - jumps / 4:
            other = str(chance.choice(_ALIKE.get(piece.label, [piece.label])))
            if other in self._landings:
                piece = self._pieces[self._landing(other, chance)]
        return piece, index + 1

    def _landing(self, phone: str, chance: np.random.Generator) -> int:
        found, cumulative = self._landings[phone]
        return int(found[np.searchsorted(cumulative[:-1], chance.random())])

    def _joined(self, pieces: Sequence[Piece]) -> Utterance:
        parts: list[Floats] = []
        phones, length = [], 0
        for piece in pieces:
            parts += [self._audio[start : end + _FADE] for start, end in piece.spans]
            added = sum(end - start for start, end in piece.spans)
            phones.append(Segment(piece.label, length / SAMPLE_RATE, (length + added) / SAMPLE_RATE))
            length += added
        audio, position = np.zeros(length + _FADE, np.float32), 0
        for part in (part.copy() for part in parts if len(part) > _FADE):
            part[:_FADE] *= _RAMP
            part[-_FADE:] *= _RAMP[::-1]
            audio[position : position + len(part)] += part
            position += len(part) - _FADE
        return Utterance(audio, tuple(phones), tuple(piece.score for piece in pieces))


def _checked(phone: Segment, score: float) -> float:
    """A phone of implausible length has swallowed a pause or its neighbours."""
    longest = np.inf if phone.label == SILENCE else 0.7 if sound_of(phone.label) in SYLLABIC else 0.4
    return MISALIGNED if phone.end - phone.start > longest and score >= RIGHT else score


def _sample(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)
