"""Homework as a short video for a phone: each item is said, and a pause is left to say it back in."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
import soxr

from articulens.clinic.model import Assignment, Exercise
from articulens.drafts import exporting
from articulens.homework.h264 import Encoder, Plane
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.takes.tracks import Aim, Origin, Track, model_track, teacher_track, voice_for, wants_voice
from articulens.voice.download import is_installed
from articulens.voice.speaking import Voice
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

SIZE, RATE = (480, 640), 15
MAX_SECONDS, MOST_REPEATS = 600, 3
_AUDIO_RATE = 44_100
_TITLE_SECONDS, _LOOK_SECONDS = 7, 0.6


@dataclass(frozen=True, eq=False)
class Item:
    """`audio` is the model's own, or where it has none, that of the one word with the target."""

    exercise: Exercise
    model: Track
    audio: Floats


@dataclass(frozen=True)
class Shot:
    """One frame. Without an `item` it is the title. `moment` is the time in the model, or None in the child's turn."""

    item: Item | None = None
    repeat: int = 0
    moment: float | None = None


def items_of(assignment: Assignment, speaker: Speaker, voice: Voice) -> tuple[list[Item], list[str]]:
    """Those that can be said, and the texts that nobody has recorded."""
    items, silent = [], []
    if len(assignment.exercises) * 2 > MAX_SECONDS:
        raise _too_long()
    for exercise in assignment.exercises:
        model = model_track(exercise.text, speaker)
        if model.audio is None and is_installed() and wants_voice(model, voice):
            model = teacher_track(voice.say(exercise.text), exercise.text, speaker, Origin.VOICE)
        audio = voice_for(Aim(exercise.text, exercise.sound, exercise.position), model, speaker)
        silent.append(shown_text(exercise.text)) if audio is None else items.append(Item(exercise, model, audio))
    if not items:
        raise InputError("None of these items has a recording. Record models for them, or download the model voice.")
    return items, silent


def write_video(
    path: Path, items: Sequence[Item], repeats: int, paint: Callable[[Shot], Plane], progress: Progress = no_progress
) -> None:
    """H.264 and AAC in MP4. `paint` gives a shot's (height, width, 4) BGRA picture."""
    shots, sounds = [Shot()] * (_TITLE_SECONDS * RATE), []
    for item in items:
        for repeat in range(min(repeats, MOST_REPEATS)):
            shots += [Shot(item, repeat, 0.0)] * round(_LOOK_SECONDS * RATE)
            sounds.append((len(shots), item.audio))
            shots += _saying(item, repeat)
    if len(shots) > MAX_SECONDS * RATE:
        raise _too_long()
    track = np.zeros(len(shots) * _AUDIO_RATE // RATE, np.float32)
    for frame, audio in sounds:
        loud = soxr.resample(audio, SAMPLE_RATE, _AUDIO_RATE) * (0.8 / max(float(abs(audio).max()), 1e-3))
        track[frame * _AUDIO_RATE // RATE :][: len(loud)] = loud
    pictures = b"".join(_encoded(shots, paint, progress))
    with exporting(path) as file, av.open(io.BytesIO(pictures), "r", "h264") as raw, av.open(file, "w", "mp4") as out:
        video = out.add_stream_from_template(raw.streams.video[0], opaque=True)
        video.time_base = Fraction(1, RATE)
        sound: Any = out.add_stream("aac", _AUDIO_RATE, {"aac_coder": "fast"}, layout="mono", bit_rate=64_000)
        packets = (packet for packet in raw.demux() if packet.size)
        for index, (packet, samples) in enumerate(zip(packets, track.reshape(len(shots), 1, -1), strict=True)):
            packet.stream, packet.time_base = video, Fraction(1, RATE)
            packet.pts, packet.dts, packet.duration = index, index, 1
            block = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
            block.pts, block.rate = index * samples.size, _AUDIO_RATE
            out.mux([packet, *sound.encode(block)])
        out.mux(sound.encode(None))


def _saying(item: Item, repeat: int) -> list[Shot]:
    """The pause is a second and a half longer than the item takes."""
    seconds, moves = len(item.audio) / SAMPLE_RATE, item.model.audio is not None
    said = [Shot(item, repeat, frame / RATE * moves) for frame in range(int(seconds * RATE) + 1)]
    return said + [Shot(item, repeat)] * round((max(seconds, item.model.duration) + 1.5) * RATE)


def _encoded(shots: Sequence[Shot], paint: Callable[[Shot], Plane], progress: Progress) -> Iterator[bytes]:
    """Each item begins with a key frame, so that a phone can jump to it."""
    encoder = Encoder(*SIZE)
    for index, shot in enumerate(shots):
        if not index or shot != shots[index - 1]:
            progress(0.9 * index / len(shots))
            yuv = av.VideoFrame.from_ndarray(paint(shot), "bgra").to_ndarray(format="yuv420p").astype(np.uint8)
        yield encoder.encode(yuv, key=not index or shot.item is not shots[index - 1].item)


def _too_long() -> InputError:
    return InputError("The video would last over {0} minutes. Set fewer items.", MAX_SECONDS // 60)
