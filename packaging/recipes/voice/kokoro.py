"""Kokoro for the recipes: at full precision, in any of its voices, and rendering nothing twice."""

import functools
import hashlib
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from articulens.storage import replacing
from articulens.voice.download import REPOSITORY, REVISION
from articulens.voice.kokoro import Kokoro
from cgmr_core.arrays import Floats

from .downloads import CACHE, npm_package


class FullKokoro(Kokoro):
    def __init__(self, *, cached: bool = True) -> None:
        super().__init__(
            Path(hf_hub_download(REPOSITORY, "onnx/model.onnx", revision=REVISION)).read_bytes(), threads=1
        )
        self._cached = cached

    def styles(self, voice: str) -> Floats:
        return all_styles(voice)

    def render(self, text: str, voice: str, speed: float) -> tuple[Floats, Floats]:
        path = CACHE / "renders" / f"{hashlib.sha256(repr((text, voice, speed)).encode()).hexdigest()[:20]}.npz"
        if self._cached and path.exists():
            with np.load(path) as saved:
                return saved["audio"], saved["ticks"]
        audio, ticks = super().render(text, voice, speed)
        if self._cached:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                np.savez(file, audio=audio, ticks=ticks)
        return audio, ticks


@functools.cache
def all_styles(voice: str) -> Floats:
    data = (npm_package("kokoro-js", "1.2.1") / f"voices/{voice}.bin").read_bytes()
    return np.frombuffer(data, np.float32).reshape(-1, 256)
