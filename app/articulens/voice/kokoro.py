"""Speech from sounds, by Kokoro-82M (Apache-2.0) through onnxruntime, at 16 kHz."""

import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import soxr

from articulens.audio.checks import frame_levels
from articulens.places import RESOURCES
from articulens.voice.script import Sounds
from cgmr_core.archive import load_model
from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats, Ints
from cgmr_core.phones import IPA, VOWELS

VOICES = ("af_heart", "am_michael")
"""A woman's, which is the built-in reference's, and a man's."""
VOICES_PATH = RESOURCES / "voice/voices.npz"
QUIET_SECONDS = 0.15
_RATE = 24_000
_TICK_SECONDS = 600 / _RATE
_LEAD_SECONDS = 0.075  # the sound comes about this long before its token
_DURATIONS = "/encoder/Round_output_0"
_STRESS = {"1": "ˈ", "2": "ˌ"}
_SYMBOLS = IPA | {"EY": "A", "AY": "I", "OW": "O", "AW": "W", "OY": "Y", "CH": "ʧ", "JH": "ʤ", "ER": "ɜɹ"}
_REDUCED = {"AH0": "ə", "ER0": "əɹ"}
_NEXT, _SAY, _WORD = "DH AH0 | N EH1 K S T | W ER1 D | IH1 Z :", "N AW1 | S EY1 | DH IH0 S | W ER1 D :", "S EY1 :"


@dataclass(frozen=True)
class Delivery:
    """One way of saying something. Said bare, a word often gains a vowel, so it is cut from after a `carrier`."""

    speed: float
    carrier: str = _NEXT
    ending: str = "."


# fmt: off
DELIVERIES = (
    Delivery(0.88, _WORD), Delivery(0.95, _SAY), Delivery(0.8, _NEXT, "!"), Delivery(1.0), Delivery(0.7),
    Delivery(0.8, _SAY, "!"), Delivery(0.9, _NEXT, "?"), Delivery(0.65, _SAY),
)
# fmt: on


@dataclass(frozen=True)
class Voices:
    """The model's `symbols` with their `tokens`, and for each of `VOICES` a style for each length of text."""

    symbols: str
    tokens: Ints
    styles: Floats


class Kokoro:
    def __init__(self, model: bytes, *, threads: int = 0) -> None:
        # onnxruntime reports to its makers unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads or min(os.cpu_count() or 1, 4), 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Protocol buffers merge when joined, so these bytes make the durations one more output of the graph.
        extra = _DURATIONS.encode()
        for tag in (0x0A, 0x62, 0x3A):
            extra = bytes([tag, len(extra)]) + extra
        self._session = onnxruntime.InferenceSession(model + extra, options, providers=["CPUExecutionProvider"])

    def say(self, words: Sequence[Sounds], voice: str, delivery: Delivery = DELIVERIES[0], pace: float = 1.0) -> Floats:
        """One utterance, with `QUIET_SECONDS` at each end."""
        if len(words) > 1:
            return trimmed(self.render(spelt(words), voice, delivery.speed * pace)[0])
        word = [sound for sound in words[0] if sound[0].isalpha()]
        carrier = spelt([part.split() for part in delivery.carrier.split("|")])
        ending = words[0][-1] if words[0][-1] in "!?" else delivery.ending
        audio, ticks = self.render(f"{carrier} {spelt([word])}{ending}", voice, delivery.speed * pace)
        starts = (np.cumsum(ticks) * _TICK_SECONDS - _LEAD_SECONDS) * FRAME_RATE  # of each character
        pause = slice(round(starts[len(carrier) - 1]) - 4, round(starts[len(carrier) + 1]))
        level = np.convolve(frame_levels(audio), np.ones(3) / 3, "same")
        return trimmed(audio[(pause.start + level[pause].argmin()) * HOP :])

    def styles(self, voice: str) -> Floats:
        return _voices().styles[VOICES.index(voice)]

    def render(self, text: str, voice: str, speed: float) -> tuple[Floats, Floats]:
        """The sound of Kokoro's own symbols, and how many ticks each token lasts."""
        tokens = [0, *(_voices().tokens[_voices().symbols.index(symbol)] for symbol in text), 0]
        style = self.styles(voice)[None, len(text) - 1].astype(np.float32)
        inputs = {"input_ids": np.array([tokens], np.int64), "style": style, "speed": np.full(1, speed, np.float32)}
        waveform, durations = self._session.run(None, inputs)
        return soxr.resample(waveform[0], _RATE, SAMPLE_RATE), np.maximum(durations.ravel(), 1)


def spelt(words: Sequence[Sounds]) -> str:
    return " ".join("".join(_symbols(word)) for word in words)


def trimmed(audio: Floats) -> Floats:
    """`audio` with `QUIET_SECONDS` before and after its speech, faded at both ends so that nothing clicks."""
    level = frame_levels(audio)
    sounding = np.flatnonzero(level > level.max() - 45)  # low enough to keep a faint /θ/ or /f/
    quiet = round(QUIET_SECONDS * SAMPLE_RATE)
    faded = audio * np.minimum(np.arange(len(audio)) / HOP, 1)
    kept = np.pad(faded, quiet)[sounding[0] * HOP : (sounding[-1] + 1) * HOP + 2 * quiet]
    ramp = np.minimum(np.arange(len(kept)) / (quiet / 2), 1)
    return (kept * ramp * ramp[::-1]).astype(np.float32)


def _symbols(word: Sounds) -> list[str]:
    """Kokoro's spelling of each sound. Stress is marked just before the vowel; T is a tapped /t/."""
    symbols = [
        _REDUCED.get(sound) or _STRESS.get(sound[-1], "") + _SYMBOLS.get(sound.rstrip("012"), sound) for sound in word
    ]
    for index, (before, (sound, after)) in enumerate(zip(word, pairwise(word[1:]), strict=False), 1):
        weak = after.endswith("0") and tuple(word[index + 1 : index + 3]) != ("AH0", "N")
        if sound == "T" and weak and before.rstrip("012") in VOWELS | {"R"}:
            symbols[index] = "T"
    return symbols


@functools.cache
def _voices() -> Voices:
    return load_model(VOICES_PATH, Voices)
