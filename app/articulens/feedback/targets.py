"""What the reference would do."""

from collections.abc import Sequence
from dataclasses import dataclass

from articulens.inversion.speaker import Speaker
from articulens.packs.pack import Pack
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.articulation import articulate, pose
from cgmr_core.phones import VOWELS, Segment, relabelled, sound_of, with_silences

_PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class Modelled:
    positions: Floats
    phones: tuple[Segment, ...]
    words: tuple[Segment, ...]


def trajectory(pack: Pack, phones: Sequence[Segment], frame_count: int, *, retroflex: bool = False) -> Floats:
    """The reference's positions (frame_count, channels) for any phones at any timing."""
    if pack.manifest.articulation == "modelled":
        return articulate(phones, frame_count, retroflex=retroflex)
    return pack.phone_models.trajectory(relabelled(phones, pack.language.phone_of), frame_count)


def text_target(text: str, speaker: Speaker) -> Modelled:
    """The target for `text` at an unhurried pace, for when there is no recording of it."""
    words = speaker.pack.words(text)
    pace = 1.5 if len(words) == 1 else 1.0
    phones, spans, now = [], [], _PAUSE_SECONDS
    for word in words:
        start = now
        for sound in map(sound_of, word.stressed[0]) if speaker.pack.language.fits_network else word.stressed[0]:
            phones.append(Segment(sound, now, round(now + pace * (0.14 if sound in VOWELS else 0.09), 2)))
            now = phones[-1].end
        spans.append(Segment(word.spelling, start, now))
    timed = with_silences(phones, now + _PAUSE_SECONDS)
    positions = trajectory(speaker.pack, timed, timed[-1].frames.stop, retroflex=speaker.retroflex)
    return Modelled(positions, relabelled(timed, speaker.pack.language.phone_of), tuple(spans))


def held_pose(phone: str, speaker: Speaker) -> Floats:
    """The reference's positions (channels,) while it holds a sound."""
    if speaker.pack.manifest.articulation == "modelled":
        return pose(phone, retroflex=speaker.retroflex)
    return trajectory(speaker.pack, [Segment(phone, 0.2, 0.6)], round(0.8 * FRAME_RATE))[round(0.4 * FRAME_RATE)]
