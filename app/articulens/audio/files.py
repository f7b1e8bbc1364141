"""Audio files, read as mono float32 at the analysis rate."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import av
import numpy as np
import soundfile
import soxr

from articulens.storage import naming, replacing
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError

AUDIO_SUFFIXES = frozenset(
    {".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".webm", ".aif", ".aiff", ".sph", ".mp4", ".wma"}
)
MAX_SECONDS = 2 * 3600
_BLOCK = 1 << 16
# PyAV 19 reads tags in any encoding unasked, and lacks this option. Python 3.11 gets no later version than 18.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}


def audio_files(folder: Path) -> list[Path]:
    """The recordings in `folder` and its subfolders, in order of name."""
    if not folder.is_dir():
        raise InputError("no such folder.", file=folder)
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in AUDIO_SUFFIXES and path.name[0] != ".")


def read_audio(path: Path, *, rate: int = SAMPLE_RATE, max_seconds: float = MAX_SECONDS) -> Floats:
    with naming(path), path.open("rb") as file:
        return decode_audio(file, str(path), rate=rate, max_seconds=max_seconds)


def decode_audio(file: IO[bytes], name: str, *, rate: int = SAMPLE_RATE, max_seconds: float = MAX_SECONDS) -> Floats:
    """Decode an open file. `name` is what an error calls it."""
    too_long = InputError("longer than the limit of {0:g} minutes. Split it into parts.", max_seconds / 60, file=name)
    data = bytearray()
    try:
        # An empty protocol list keeps a playlist in disguise from opening other files or the network.
        with av.open(file, "r", options={"protocol_whitelist": "none"}, **_ANY_TAGS) as container:
            if not container.streams.audio:
                raise InputError("holds no sound.", file=name)
            if (container.duration or 0) > max_seconds * av.time_base:
                raise too_long
            for block in _mono_blocks(container, rate):
                data += block.tobytes()
                if len(data) > 4 * rate * max_seconds:
                    raise too_long
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InputError("not a sound file, or a damaged one.", file=name) from error
    audio = np.frombuffer(data, np.float32)
    if not len(audio):
        raise InputError("holds no sound.", file=name)
    if not np.isfinite(audio.sum(dtype=np.float64)):
        raise InputError("damaged; some of its samples are not numbers.", file=name)
    return audio


def _mono_blocks(container: av.container.InputContainer, rate: int) -> Iterator[Floats]:
    stream = container.streams.audio[0]
    to_float = av.AudioResampler(format="flt", rate=stream.rate, frame_size=_BLOCK)
    to_rate = soxr.ResampleStream(stream.rate, rate, 1)

    def convert(frame: av.AudioFrame | None) -> Iterator[Floats]:
        for block in to_float.resample(frame):
            yield to_rate.resample_chunk(block.to_ndarray().reshape(block.samples, -1).mean(axis=1))

    for frame in container.decode(stream):
        yield from convert(frame)
    yield from convert(None)
    yield to_rate.resample_chunk(np.empty(0, np.float32), last=True)


def write_audio(path: Path, audio: Floats, *, rate: int = SAMPLE_RATE) -> None:
    """Save 16-bit WAV or FLAC, by the suffix of `path`."""
    with replacing(path) as file:
        file.write(encode_audio(audio, path.suffix[1:].upper(), "PCM_16", rate=rate))


def encode_audio(audio: Floats, container: str, codec: str, *, rate: int = SAMPLE_RATE) -> bytes:
    """The bytes of a sound file; `container` and `codec` are libsndfile's names, such as OGG and OPUS."""
    buffer = io.BytesIO()
    soundfile.write(buffer, np.clip(audio, -1, 1), rate, codec, format=container)
    return buffer.getvalue()
