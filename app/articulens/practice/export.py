"""A take as WAV, CSV and Praat TextGrid, and a comparison as video."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray
from praatio.utilities.textgrid_io import getTextgridAsStr

from articulens.audio.files import write_audio
from articulens.drafts import exporting
from articulens.inversion.movement import write_positions
from articulens.takes.passages import Passage
from articulens.takes.tracks import Track
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import SILENCE, Segment

VIDEO_SIZE = (1280, 720)
VIDEO_RATE = 30
MAX_VIDEO_SECONDS = 600
_AUDIO_RATE = 48_000
# H.264 is left out: the encoder that PyAV carries for it, x264, is under the GPL. VP9 takes twice as long as VP8.
_CODECS = {
    ".webm": ("libvpx", "libopus", {"deadline": "realtime", "cpu-used": "-12", "crf": "10", "qmax": "24", "b": "4M"}),
    ".mp4": ("mpeg4", "aac", {"qmin": "2", "qmax": "3", "b": "4M"}),
}

Painter = Callable[[Passage, float], NDArray[np.uint8]]
"""Gives the (height, width, 4) BGRA picture for a passage at a playhead."""


def export_take(path: Path, track: Track) -> None:
    """Write the sound, the movement or the labels, by the suffix of `path`: .wav, .csv or .TextGrid."""
    match path.suffix.lower():
        case ".wav" if track.audio is not None:
            write_audio(path, track.audio)
        case ".csv":
            write_positions(path, track.movement.channels, track.movement.positions)
        case ".textgrid":
            with exporting(path) as file:
                file.write(_textgrid(track).encode())
        case _:
            raise InputError("this take cannot be saved as that kind of file.", file=path)


def export_video(
    path: Path, passages: Sequence[Passage], paint: Painter, progress: Callable[[float], None] = lambda share: None
) -> None:
    """Write `passages` one after the other, as .webm or .mp4."""
    import av

    if path.suffix.lower() not in _CODECS:
        raise InputError("a video's name must end in .webm or .mp4.", file=path)
    counts = [math.ceil(passage.seconds * VIDEO_RATE) for passage in passages]
    if not 0 < sum(counts) <= MAX_VIDEO_SECONDS * VIDEO_RATE:
        raise InputError(
            "a video can last up to {0} minutes. Select a part to save.", MAX_VIDEO_SECONDS // 60, file=path
        )
    video_codec, audio_codec, options = _CODECS[path.suffix.lower()]
    with (
        exporting(path) as file,
        av.open(file, "w", format=path.suffix[1:].lower()) as container,
        ThreadPoolExecutor(1, "task-encoder") as encoder,
    ):
        video: Any = container.add_stream(video_codec, VIDEO_RATE, options)
        video.width, video.height, video.pix_fmt = *VIDEO_SIZE, "yuv420p"
        video.thread_count = 1  # libvpx's threads spin while they wait for each other
        audio: Any = container.add_stream(audio_codec, _AUDIO_RATE, layout="mono")

        def encode(number: int, pixels: NDArray[np.uint8], samples: Floats) -> None:
            picture = av.VideoFrame.from_numpy_buffer(pixels, "bgra")
            sound = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
            picture.pts, sound.pts, sound.rate = number, number * len(samples), _AUDIO_RATE
            container.mux(video.encode(picture) + audio.encode(sound))

        # One core encodes while the other paints the next few frames.
        written, waiting = 0, deque[Future[None]]()
        for passage, count in zip(passages, counts, strict=True):
            for index, samples in enumerate(_sound_by_frame(passage, count)):
                pixels = paint(passage, passage.playhead(index / VIDEO_RATE))
                waiting.append(encoder.submit(encode, written, pixels, samples))
                if len(waiting) > 3:
                    waiting.popleft().result()
                written += 1
                progress(written / sum(counts))
        for job in waiting:
            job.result()
        container.mux(video.encode(None) + audio.encode(None))


def _sound_by_frame(passage: Passage, count: int) -> Floats:
    samples = np.zeros(count * _AUDIO_RATE // VIDEO_RATE)
    if (audio := passage.audio()) is not None:
        resampled = soxr.resample(audio, SAMPLE_RATE, _AUDIO_RATE)[: len(samples)]
        samples[: len(resampled)] = resampled
    return samples.reshape(count, -1)


def _textgrid(track: Track) -> str:
    tiers = {"words": track.words, "phones": track.phones}
    if track.sounds:
        tiers["verdicts"] = tuple(Segment(sound.verdict, sound.start, sound.end) for sound in track.sounds)
        tiers["heard"] = tuple(Segment(sound.heard or "", sound.start, sound.end) for sound in track.sounds)
    end = track.duration

    def intervals(segments: Sequence[Segment]) -> list[tuple[float, float, str]]:
        spoken = (one for one in segments if one.label != SILENCE and one.start < min(one.end, end))
        return [(one.start, min(one.end, end), one.label) for one in spoken]

    span = {"xmin": 0, "xmax": end}
    grid = [span | {"class": "IntervalTier", "name": name, "entries": intervals(tier)} for name, tier in tiers.items()]
    return getTextgridAsStr(span | {"tiers": grid}, "long_textgrid", includeBlankSpaces=True)
