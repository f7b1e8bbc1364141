"""Speech from sounds, by Kokoro-82M (Apache-2.0): any ARPAbet words, in any of its voices, at 16 kHz."""

import functools
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnx
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download

from articulens.language.dictionary import stressed_pronunciations
from articulens.storage import replacing
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import IPA, VOWELS, Segment

from .downloads import CACHE, npm_package

QUIET_SECONDS = 0.15
CARRIER = "DH AH0 | N EH1 K S T | W ER1 D | IH1 Z :"

Sounds: TypeAlias = Sequence[str]
"""One word: ARPAbet with stress on its vowels, then any punctuation, as in `["K", "AE1", "T", "."]`."""

_MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
_RATE = 24_000
_TICK_SECONDS = 600 / _RATE
_LEAD_SECONDS = 0.075  # the sound comes about this long before its token
_DURATIONS = "/encoder/Round_output_0"
_WORD = re.compile(r"([a-z']+)(?:\[([^\]]*)\])?([,.!?:;]?)", re.IGNORECASE)
_STRESS = {"1": "ˈ", "2": "ˌ"}
_SYMBOLS = IPA | {"EY": "A", "AY": "I", "OW": "O", "AW": "W", "OY": "Y", "CH": "ʧ", "JH": "ʤ", "ER": "ɜɹ"}
# The dictionary stresses most small words as if they stood alone.
# fmt: off
_WEAK = {
    "am": "AE0 M", "an": "AH0 N", "and": "AE0 N D", "are": "AA0 R", "as": "AE0 Z", "at": "AE0 T",
    "be": "B IY0", "by": "B AY0", "can": "K AE0 N", "for": "F AO0 R", "from": "F R AH0 M", "had": "HH AE0 D",
    "has": "HH AE0 Z", "have": "HH AE0 V", "he": "HH IY0", "her": "HH ER0", "his": "HH IH0 Z", "i": "AY2",
    "in": "IH0 N", "is": "IH0 Z", "it": "IH0 T", "me": "M IY2", "my": "M AY0", "of": "AH0 V", "on": "AA2 N",
    "or": "AO0 R", "our": "AW2 ER0", "she": "SH IY0", "some": "S AH2 M", "than": "DH AH0 N",
    "their": "DH EH0 R", "them": "DH EH2 M", "they": "DH EY0", "to": "T AH0", "us": "AH2 S", "was": "W AH0 Z",
    "we": "W IY0", "were": "W ER0", "will": "W IH0 L", "with": "W IH0 TH", "would": "W UH0 D", "you": "Y UW0",
    "your": "Y UH0 R",
}
# fmt: on
_BEFORE_VOWEL = {"the": "DH IY0", "to": "T UW0"}
_REDUCED = {"AH0": "ə", "ER0": "əɹ"}


@dataclass(frozen=True)
class Speech:
    """`phones` are the model's own timings, which are rough; `words` are labelled by their number."""

    audio: Floats
    phones: tuple[Segment, ...]
    words: tuple[Segment, ...]


class Kokoro:
    """`quantized` is quicker and a little rougher. With `cached`, nothing is rendered twice."""

    def __init__(self, *, threads: int = 1, quantized: bool = False, cached: bool = True) -> None:
        self._threads, self._cached = threads, cached
        self._file = "onnx/model_quantized.onnx" if quantized else "onnx/model.onnx"

    def speak(self, words: Sequence[Sounds], *, voice: str = "af_heart", speed: float = 1.0) -> Speech:
        """Say `words` as one utterance, with the model's own silence at both ends."""
        spelt = [list(zip(word, _symbols(word), strict=True)) for word in words]
        text = " ".join("".join(symbol for _, symbol in word) for word in spelt)
        audio, ticks = self._render(text, voice, speed)
        starts = np.cumsum(ticks) * _TICK_SECONDS - _LEAD_SECONDS  # of each character, after a boundary token
        phones, spans, position = [], [], 0
        for number, word in enumerate(spelt):
            timed = []
            for sound, symbol in word:
                if (phone := sound.rstrip("012")) in IPA:
                    timed.append(Segment(phone, starts[position], starts[position + len(symbol)]))
                position += len(symbol)
            position += 1
            phones += timed
            spans.append(Segment(str(number), timed[0].start, timed[-1].end))
        return Speech(audio, tuple(phones), tuple(spans))

    def speak_word(
        self, word: Sounds, *, voice: str = "af_heart", speed: float = 1.0, carrier: str = CARRIER
    ) -> Floats:
        """One word by itself. Said bare it often gains a vowel, so it is cut from after a carrier phrase."""
        ending = () if word[-1] in ".!?" else (".",)
        before = [part.split() for part in carrier.split("|")]
        speech = self.speak([*before, (*word, *ending)], voice=voice, speed=speed)
        pause = slice(round(speech.words[-2].end * 100) - 4, round(speech.words[-1].start * 100))
        level = np.convolve(levels(speech.audio), np.ones(3) / 3, "same")
        return trimmed(speech.audio[(pause.start + level[pause].argmin()) * HOP :])

    def _render(self, text: str, voice: str, speed: float) -> tuple[Floats, Floats]:
        key = hashlib.sha256(repr((self._file, text, voice, speed)).encode()).hexdigest()[:20]
        path = CACHE / "renders" / f"{key}.npz"
        if self._cached and path.exists():
            with np.load(path) as saved:
                return saved["audio"], saved["ticks"]
        tokens = [0, *(_vocabulary()[character] for character in text), 0]
        inputs = {"input_ids": [tokens], "style": _styles(voice)[len(text) - 1], "speed": np.full(1, speed, np.float32)}
        waveform, durations = self._session.run(None, inputs)
        audio, ticks = soxr.resample(waveform[0], _RATE, SAMPLE_RATE), np.maximum(durations.ravel(), 1)
        if self._cached:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                np.savez(file, audio=audio, ticks=ticks)
        return audio, ticks

    @functools.cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        model = onnx.load(hf_hub_download(_MODEL, self._file))
        model.graph.output.append(onnx.ValueInfoProto(name=_DURATIONS))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        return onnxruntime.InferenceSession(model.SerializeToString(), options)


def sounds_of(text: str) -> list[Sounds]:
    """The words of `text` from the CMU dictionary. `word[W ER1 D]` gives a word's sounds directly."""
    words: list[Sounds] = []
    for word, given, mark in reversed(_WORD.findall(text)):
        spelling = word.lower()
        if not given and words and not mark:
            before_vowel = words[0][0].rstrip("012") in VOWELS
            given = (_WEAK | _BEFORE_VOWEL if before_vowel else _WEAK).get(spelling, "")
        if not given and not stressed_pronunciations(spelling):
            raise InputError(f"the dictionary lacks “{word}”.")
        words.insert(0, (*(given.split() or stressed_pronunciations(spelling)[0]), *mark))
    return words


def levels(audio: Floats) -> Floats:
    """The level of each 10 ms, in decibels below full scale."""
    return 10 * np.log10(np.mean(audio[: len(audio) // HOP * HOP].reshape(-1, HOP) ** 2, axis=1) + 1e-12)


def trimmed(audio: Floats) -> Floats:
    """`audio` with `QUIET_SECONDS` before and after its speech, faded at both ends so that nothing clicks."""
    level = levels(audio)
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
def _vocabulary() -> dict[str, int]:
    return json.loads(Path(hf_hub_download(_MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]


@functools.cache
def _styles(voice: str) -> Floats:
    """A voice's style vector for each length of text: (510, 1, 256)."""
    data = (npm_package("kokoro-js", "1.2.1") / f"voices/{voice}.bin").read_bytes()
    return np.frombuffer(data, np.float32).reshape(-1, 1, 256)
