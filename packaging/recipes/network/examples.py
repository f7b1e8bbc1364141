"""Training examples: a clip of speech in simulated surroundings, and what should be heard in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr
from scipy.ndimage import minimum_filter1d

from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats, Ints
from cgmr_core.articulation import articulate
from cgmr_core.network import hearing
from cgmr_core.network.live import DELAY_FRAMES
from cgmr_core.phones import SILENCE, SOUNDS, Segment, frame_labels, relabelled, sound_of, with_silences
from recipes.network import acoustics
from recipes.network.clips import ACCENTED, ClipMaker
from recipes.network.corpus import RIGHT, Utterance

UNKNOWN = -1.0
"""The target for stress or surroundings where there is none."""
_STRESS = {"0": 0.0, "1": 1.0, "2": 0.5}
_STUDIO = ("readers", "vowels", "rhymes", "synthetic", "reference")
"""Sources whose own surroundings are good."""
_COARTICULATION_FRAMES = 6
_OPENNESS = (0.95, 1, 1, 1.05, 1.1)


@dataclass(frozen=True)
class Targets:
    """One row per frame: its index in `SOUNDS`, that sound's score and stress, and its articulation if `known`."""

    labels: Ints
    scores: Floats
    stress: Floats
    articulation: Floats
    known: Floats


@dataclass(frozen=True)
class Example(Targets):
    """`live_bands` has `DELAY_FRAMES` more rows, for its look-ahead. The last three fields hold for the whole clip."""

    replay_bands: Floats
    live_bands: Floats
    background: Floats
    surroundings: Floats
    accented: np.bool_


class ExampleMaker:
    def __init__(self, folder: Path, seed: int) -> None:
        self.chance = np.random.default_rng(seed)
        self._clips = ClipMaker(folder, self.chance)

    def example(self, kind: str, frames: int) -> Example:
        chance, source = self.chance, self._clips.source(kind)
        pitch, tract = self._voice(source)
        tempo = float(np.exp(chance.normal(0.06 if source in ACCENTED else -0.03, 0.14)))
        seconds = (frames + DELAY_FRAMES) / FRAME_RATE * tempo
        clip, delay = self._clip(kind, source, seconds, slow=frames > 100)
        audio = clip.audio / (np.abs(clip.audio).max() + 1e-6)
        audio = np.pad(audio, (max(round(delay * SAMPLE_RATE), 0), 0))[max(round(-delay * SAMPLE_RATE), 0) :]
        if pitch != 1:
            audio = soxr.resample(audio, SAMPLE_RATE * pitch, SAMPLE_RATE, "LQ")
        starts = np.round(np.arange(frames + DELAY_FRAMES) * HOP * tempo / pitch).astype(int)
        phones = [Segment(p.label, max(p.start + delay, 0) / tempo, max(p.end + delay, 0) / tempo) for p in clip.phones]
        wanted = targets(phones, clip.scores, frames)
        powers, noise, surroundings = self._recorded(audio, starts, wanted.labels > 0, source in _STUDIO)
        filters = acoustics.tract_filters(tract, chance.choice(_OPENNESS))
        powers, noise = powers @ filters, noise @ filters

        # A clip is part of a longer recording, which may have had louder and quieter moments.
        level, quietest = hearing.overall_level(powers), hearing.background(powers)
        tracker = hearing.Tracker()
        if chance.random() < (0.85 if kind == "held" else 0.55):
            quietest = np.minimum(noise, quietest)
            heard_before = level + chance.normal(0, 0.4) if chance.random() < 0.7 else np.log10(noise.sum() + 1e-14)
            tracker = hearing.Tracker(
                heard_before, np.full_like(tracker.recent, np.log10(quietest.sum() + 1e-14) - 0.2)
            )
        level += chance.normal(0.05, 0.22) + chance.uniform(0, 2) * (chance.random() < 0.12)
        return Example(
            **vars(wanted),
            replay_bands=hearing.relative_bands(powers[:frames], level),
            live_bands=tracker.after(powers)[0],
            background=hearing.relative_bands(quietest, level),
            surroundings=surroundings,
            accented=np.bool_(source in ACCENTED),
        )

    def _voice(self, source: str) -> tuple[float, float]:
        """How much faster to play, which raises pitch and resonances together, and then how to scale the resonances."""
        chance = self.chance
        pitch = resonances = chance.choice([1, chance.uniform(0.87, 1.12)])
        if source not in ACCENTED and chance.random() < 0.22:  # a small child
            pitch = chance.uniform(1.12, 1.55)
            resonances = np.clip(chance.uniform(1.08, 1.22 if source == "vowels" else 1.36), 0.84 * pitch, 1.08 * pitch)
        return float(pitch), round(float(resonances / pitch * np.exp(chance.normal(0, 0.035))), 2)

    def _clip(self, kind: str, source: str, seconds: float, *, slow: bool) -> tuple[Utterance, float]:
        """A clip, and when it starts in a window of `seconds`."""
        chance = self.chance
        if chance.random() < (0.08 if kind == "held" else 0.015):
            return Utterance.correct(np.zeros(HOP, np.float32), []), 0.0
        if kind == "speech":
            return self._clips.speech(source, seconds + 0.1), 0.0
        if kind == "word":
            clip = self._clips.word(source, slow=slow or chance.random() < (0.5 if source == "readers" else 0.1))
        else:
            clip = self._clips.held(source, max(seconds * chance.uniform(0.35, 1.25), 0.25))
        spare = seconds - len(clip.audio) / SAMPLE_RATE
        return clip, spare * chance.random() * (spare > 0 or kind == "held")

    def _recorded(self, audio: Floats, starts: Ints, spoken: np.ndarray, studio: bool) -> tuple[Floats, Floats, Floats]:
        """Power spectra of the windows of `audio` at `starts`, after a room, noise and a microphone.

        Also the spectrum that they would have in a pause, and how badly each of `SURROUNDINGS` spoils them.
        """
        chance, length, is_speech = self.chance, starts[-1] + hearing.WINDOW, bool(spoken.any())
        audio = np.pad(audio, (hearing.LEAD_IN, length))[:length]
        is_spoilt, clarity, cut = chance.random() < (0.62 if studio else 0.38), 40.0, 8000.0
        if is_spoilt and chance.random() < 0.42:
            room = acoustics.any_room(chance)
            audio, clarity = room(audio), room.clarity
        if chance.random() < (0.08 if is_speech else 0.3):
            audio = acoustics.with_knocks(audio, chance)
        if chance.random() < (0.05 if is_speech else 0.4):
            audio = audio + acoustics.tone(length, chance) * np.float32(10 ** chance.uniform(-3, -1.6))
        if is_spoilt and chance.random() < 0.08:
            limit = np.abs(audio).max() * chance.uniform(0.2, 0.8)
            audio = np.clip(audio, -limit, limit)
        spectra = hearing.window_spectra(np.lib.stride_tricks.sliding_window_view(audio, hearing.WINDOW)[starts])
        speech = acoustics.power_of(spectra[: len(spoken)][spoken]).sum(axis=1).mean() if is_speech else 30.0

        is_noisy = is_spoilt and chance.random() < (0.4 if clarity < 40 else 0.85)
        below = chance.uniform(4, 28) if is_noisy else chance.uniform(28, 60) if chance.random() < 0.75 else 110
        # A device that is starting gives zeros, and the room's rumble that follows them is no sound.
        starting = not is_speech and chance.random() < 0.4
        noise = acoustics.noise_spectra(len(spectra), chance, least_slope=0.8 if starting else -0.3)
        noise *= np.float32(np.sqrt(speech * 10 ** (-below / 10)))
        powers, floor = acoustics.power_of(spectra + noise), acoustics.power_of(noise).mean(axis=0)
        is_suppressed = below < 40 and chance.random() < (0.3 if is_noisy else 0.1)
        if is_suppressed:
            both = acoustics.suppressed(np.vstack([powers, acoustics.power_of(noise[:20])]), floor, chance)
            powers, floor = both[:-20], both[-14:].mean(axis=0)
        if starting:
            powers[: chance.integers(30)], floor = 0, 0 * floor
        response = acoustics.colouring(2, chance)
        if is_spoilt:
            response, cut = acoustics.microphone(chance)
        spoilers = (25 - below) / 15 * (not is_suppressed), (18 - clarity) / 12, (38 - below) / 20 * is_suppressed
        surroundings = np.clip([*spoilers, (6000 - cut) / 2000], 0, 1).astype(np.float32)
        surroundings[(not is_speech) | ((not studio) & (surroundings < 1))] = UNKNOWN
        return (powers * response).astype(np.float32), (floor * response).astype(np.float32), surroundings


def targets(phones: Sequence[Segment], scores: Sequence[float], frames: int) -> Targets:
    """`phones` may show stress."""
    spoken = relabelled([phone for phone in phones if phone.label != SILENCE and phone.end > phone.start], sound_of)
    count = max([frames, *(phone.frames.stop for phone in spoken)])
    frame_scores, stress = np.ones(count, np.float32), np.full(count, UNKNOWN, np.float32)
    for phone, score in zip(phones, scores, strict=True):
        frame_scores[phone.frames], stress[phone.frames] = score, _STRESS.get(phone.label[-1], UNKNOWN)
    known = minimum_filter1d(frame_scores, 2 * _COARTICULATION_FRAMES + 1) >= RIGHT
    articulation = articulate(with_silences(spoken, count / FRAME_RATE), count)
    return Targets(
        frame_labels(spoken, frames, SOUNDS),
        frame_scores[:frames],
        stress[:frames],
        articulation[:frames].astype(np.float32),
        known[:frames].astype(np.float32),
    )
