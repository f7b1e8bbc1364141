"""Audio files, read as mono float32 at the analysis rate."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import av
import numpy as np
import soundfile
import soxr

from articulens.storage import files_in, folded_stem, naming, replacing
from cgmr_core.arrays import SAMPLE_RATE, Floats
from cgmr_core.errors import InputError

# fmt: off
_VIDEO_SUFFIXES = frozenset({".3gp", ".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts", ".webm", ".wmv"})
AUDIO_SUFFIXES = _VIDEO_SUFFIXES | {
    ".3ga", ".3gpp", ".aac", ".aif", ".aifc", ".aiff", ".amr", ".au", ".caf", ".flac", ".m4a", ".m4b", ".mka", ".mp2",
    ".mp3", ".nist", ".oga", ".ogg", ".opus", ".qta", ".sph", ".w64", ".wav", ".wave", ".wma", ".wv",
}
# fmt: on
MAX_SECONDS = 2 * 3600
_BLOCK = 1 << 16
_GAP_SECONDS = 0.04
_OPPOSED = -0.5
"""The correlation between two channels below which one is taken to be inverted."""
# PyAV 19 reads tags in any encoding unasked, and lacks this option. Python 3.11 gets no later version than 18.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}


def audio_files(folder: Path) -> list[Path]:
    """The recordings in `folder` and its subfolders, in order of name."""
    return recordings_among(files_in(folder))


def recordings_among(paths: Sequence[Path]) -> list[Path]:
    """Sound files; videos that have no sound file beside them; and whatever else alone has a transcript."""

    def rank(path: Path) -> int:
        return 1 if (suffix := path.suffix.lower()) in _VIDEO_SUFFIXES else 0 if suffix in AUDIO_SUFFIXES else 2

    worded = {(path.parent, folded_stem(path)) for path in paths if path.suffix.lower() == ".txt"}
    candidates = [(path, (path.parent, folded_stem(path))) for path in paths if path.suffix.lower() != ".txt"]
    best = {name: rank(path) for path, name in sorted(candidates, key=lambda pair: -rank(pair[0]))}
    return [path for path, name in candidates if rank(path) == best[name] and (best[name] < 2 or name in worded)]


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
    except MemoryError:
        raise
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
    to_rate, mixer = soxr.ResampleStream(stream.sample_rate, rate, 1), _Mixer()
    for block in _blocks(container):
        yield to_rate.resample_chunk(mixer.mono(block))
    yield to_rate.resample_chunk(np.empty(0, np.float32), last=True)


def _blocks(container: av.container.InputContainer) -> Iterator[Floats]:
    """(samples, channels). A video's sound keeps its place against the picture, with silence where it has none."""
    stream = container.streams.audio[0]
    is_video = any(not each.disposition & av.stream.Disposition.attached_pic for each in container.streams.video)
    now = (container.start_time or 0) / av.time_base

    def converter() -> av.AudioResampler:
        return av.AudioResampler(format="flt", rate=stream.sample_rate, frame_size=_BLOCK)

    def converted(frame: av.AudioFrame | None) -> Iterator[Any]:
        return (block.to_ndarray().reshape(block.samples, -1) for block in to_float.resample(frame))

    to_float = converter()
    for frame in container.decode(stream):
        if is_video and frame.time is not None and frame.time - now > _GAP_SECONDS:
            yield from converted(None)
            missing, to_float, now = round((frame.time - now) * stream.sample_rate), converter(), frame.time
            for start in range(0, missing, _BLOCK):
                yield np.zeros((min(_BLOCK, missing - start), 1), np.float32)
        now += frame.samples / frame.sample_rate
        yield from converted(frame)
    yield from converted(None)


class _Mixer:
    """Averages the channels, after turning over any that is wired the wrong way round and would cancel the others."""

    def __init__(self) -> None:
        self._products: Any = 0.0

    def mono(self, block: Floats) -> Floats:
        if block.shape[1] == 1:
            return block[:, 0]
        with np.errstate(all="ignore"):
            sums = np.ones(len(block), np.float32) @ block
            self._products = products = self._products + block.T @ block - np.outer(sums, sums / len(block))
            loudest = np.argmax(power := np.diag(products))
            signs = np.where(products[loudest] < _OPPOSED * np.sqrt(power * power[loudest]), -1, 1)
            return block @ (signs * signs[0] / len(signs)).astype(np.float32)


def write_audio(path: Path, audio: Floats, *, rate: int = SAMPLE_RATE) -> None:
    """Save 16-bit WAV or FLAC, by the suffix of `path`."""
    with replacing(path) as file:
        file.write(encode_audio(audio, path.suffix[1:].upper(), "PCM_16", rate=rate))


def encode_audio(audio: Floats, container: str, codec: str, *, rate: int = SAMPLE_RATE) -> bytes:
    """The bytes of a sound file; `container` and `codec` are libsndfile's names, such as OGG and OPUS."""
    buffer = io.BytesIO()
    soundfile.write(buffer, np.clip(audio, -1, 1), rate, codec, format=container)
    return buffer.getvalue()
