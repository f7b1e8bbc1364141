"""What a pack is built from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from articulens.language.text import Word
from cgmr_core.arrays import Floats
from cgmr_core.channels import CHANNELS
from cgmr_core.phones import Segment

Voice: TypeAlias = Literal["recorded", "synthetic"]
Articulation: TypeAlias = Literal["measured", "modelled"]


@dataclass(frozen=True)
class Recording:
    """One utterance: 16 kHz `audio`, and what is known of it. `origin` is what an error calls it.

    `positions` are measured, with len(audio) // 160 + 1 rows; without them they are modelled from `phones`.
    """

    id: str
    origin: str
    audio: Floats
    text: str = ""
    phones: tuple[Segment, ...] = ()
    words: tuple[Segment, ...] = ()
    positions: Floats | None = None
    is_syllable: bool = False
    said: tuple[Word, ...] = ()
    """The very sounds of `text`, where they are known but not timed."""
    opus: bytes = b""
    """`audio` as it was stored, where it comes from a pack: encoding it twice would lose more."""


@dataclass(frozen=True)
class Source:
    """One speaker's recordings. In English, those with text but no phones are aligned by the builder."""

    recordings: Iterable[Recording]
    voice: Voice = "recorded"
    articulation: Articulation = "modelled"
    channels: tuple[str, ...] = CHANNELS
    palate: Floats | None = None
    language: str = "en"
    credits: str = ""
    in_order: bool = False
    """Whether the recordings are already in the order for enrolment."""
