"""Timed phones, and the sounds of General American English in ARPAbet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cgmr_core.arrays import FRAME_RATE, Ints
from cgmr_core.errors import InputError

SILENCE = "SIL"

# fmt: off
IPA = {
    "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "aʊ", "AY": "aɪ", "EH": "ɛ", "ER": "ɝ", "EY": "eɪ",
    "IH": "ɪ", "IY": "i", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "u",
    "B": "b", "CH": "tʃ", "D": "d", "DH": "ð", "F": "f", "G": "ɡ", "HH": "h", "JH": "dʒ", "K": "k", "L": "l",
    "M": "m", "N": "n", "NG": "ŋ", "P": "p", "R": "ɹ", "S": "s", "SH": "ʃ", "T": "t", "TH": "θ", "V": "v",
    "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
}
_OTHER_IPA = {
    "r": "R", "ɻ": "R", "g": "G", "ə": "AH", "ɚ": "ER", "ɜ": "ER", "ɫ": "L", "ʧ": "CH", "ʤ": "JH", "e": "EY",
    "o": "OW", "a": "AA", "ɒ": "AA", "ɾ": "T", "əʊ": "OW",
}
VOICED_TWIN = {"P": "B", "T": "D", "K": "G", "F": "V", "TH": "DH", "S": "Z", "SH": "ZH", "CH": "JH"}
"""Each voiceless consonant, and the voiced one that is made the same way."""
# fmt: on

PHONES = (SILENCE, *IPA)
VOWELS = frozenset(phone for phone in IPA if phone[0] in "AEIOU")
NASALS = frozenset({"M", "N", "NG"})
FRICATIVES = frozenset({"F", "V", "TH", "DH", "S", "Z", "SH", "ZH", "CH", "JH"})
"""The sounds that hiss in the mouth: affricates too, but not /h/."""
VOICELESS = frozenset({*VOICED_TWIN, "HH", SILENCE})
WEAK_VOWELS = {"AX": "AH", "AXR": "ER"}
"""/ə/ and /ɚ/, each with the phone that the dictionary writes it as."""
SOUNDS = (*PHONES, *WEAK_VOWELS)
"""What the networks tell apart, and what has a modelled shape."""
SYLLABIC = VOWELS | frozenset(WEAK_VOWELS)
SYMBOLS = IPA | {"AX": "ə", "AXR": "ɚ"}
_STRESSED = {f"{vowel}{stress}": vowel for vowel in VOWELS for stress in "012"}
_WEAK = {f"{phone}0": weak for weak, phone in WEAK_VOWELS.items()}
_FROM_IPA = {symbol: phone for phone, symbol in IPA.items()} | _OTHER_IPA


@dataclass(frozen=True)
class Segment:
    """A phone or a word, and when it is said, in seconds."""

    label: str
    start: float
    end: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def frames(self) -> slice:
        return slice(round(self.start * FRAME_RATE), round(self.end * FRAME_RATE))


def parse_phone(name: str) -> str:
    """The ARPAbet phone for a name in ARPAbet (any case, with or without stress) or IPA."""
    bare = name.strip().strip("/[]").translate(str.maketrans("", "", "012ˈˌː\u0361"))
    if bare.upper() in IPA:
        return bare.upper()
    if bare in _FROM_IPA:
        return _FROM_IPA[bare]
    raise InputError("“{0}” is not a sound of English. Use ARPAbet (R, SH, TH) or IPA (ɹ, ʃ, θ).", name)


def parse_sound(name: str) -> str:
    """As `parse_phone`, but a vowel keeps the stress that its name shows: AH0 for ə, AA1 for ˈɑ."""
    phone = parse_phone(name)
    marks = {"0": "0əɚ", "1": "1ˈ", "2": "2ˌ"} if phone in VOWELS and "əʊ" not in name else {}
    return phone + next((stress for stress, signs in marks.items() if set(signs) & set(name)), "")


def unstressed(label: str) -> str:
    """The phone of a label that may show stress or name a weak vowel: AH for AH1, AH0 and AX."""
    return _STRESSED.get(label) or WEAK_VOWELS.get(label, label)


def sound_of(label: str) -> str:
    """The one of `SOUNDS` for a label that may show stress: AH for AH1, and AX for AH0."""
    return _WEAK.get(label) or _STRESSED.get(label, label)


def relabelled(segments: Sequence[Segment], name: Callable[[str], str]) -> tuple[Segment, ...]:
    return tuple(Segment(name(segment.label), segment.start, segment.end) for segment in segments)


def frame_labels(segments: Sequence[Segment], frame_count: int, phone_set: Sequence[str] = PHONES) -> Ints:
    """Each frame's index into `phone_set`. Frames outside every segment are silence."""
    index = {phone: position for position, phone in enumerate(phone_set)}
    labels = np.full(frame_count, index[SILENCE])
    for segment in segments:
        labels[segment.frames] = index[segment.label]
    return labels


def with_silences(spoken: Sequence[Segment], duration: float) -> tuple[Segment, ...]:
    """`spoken`, with silence in every gap from 0 to `duration`."""
    filled, now = [], 0.0
    for segment in (*spoken, Segment(SILENCE, duration, duration)):
        if segment.start > now + 1e-6:
            filled.append(Segment(SILENCE, now, segment.start))
        filled.append(segment)
        now = segment.end
    return tuple(filled[:-1])
