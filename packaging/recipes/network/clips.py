"""Clean clips of the three kinds that people practise with: running speech, a lone word, and a held sound."""

from pathlib import Path

import numpy as np

from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE
from cgmr_core.articulation.shapes import DIPHTHONGS
from cgmr_core.phones import VOICED_TWIN, VOWELS
from recipes.network import lengthening
from recipes.network.corpus import Utterance, load_speaker
from recipes.network.splicing import Speaker

SHARES = {
    "speech": {"readers": 0.54, "spellers": 0.04, "learners": 0.17, "children": 0.2, "synthetic": 0.05},
    "word": {
        "readers": 0.32, "vowels": 0.1, "commands": 0.08, "rhymes": 0.07, "spellers": 0.08, "synthetic": 0.18,
        "reference": 0.11, "children": 0.06,
    },
    "held": {"readers": 0.6, "vowels": 0.08, "synthetic": 0.13, "reference": 0.06, "spellers": 0.07, "rhymes": 0.06},
}  # fmt: skip
"""For each kind of clip, how often it comes from each source."""
ACCENTED = ("learners", "children")
_JUMPS = {"readers": (0, 0.1, 0.3), "spellers": (0, 0.2), "synthetic": (0, 0.2)}
_MADE_UP = {"readers": 0.85, "spellers": 0.3, "rhymes": 0.3, "synthetic": 0.5, "reference": 0.3, "children": 0.3}
"""The share of a source's words that are joined from two."""
_HELD_CONSONANTS = ("R", "L", "M", "N", "NG", "F", "V", "TH", "DH", "S", "Z", "SH", "ZH")
_HELD = (*sorted(VOWELS), *_HELD_CONSONANTS, *_HELD_CONSONANTS, "HH", "ER", "IH", "EH", "AE", "AH", "AA")
_VOICELESS_TWIN = {voiced: voiceless for voiceless, voiced in VOICED_TWIN.items()}


class ClipMaker:
    def __init__(self, folder: Path, chance: np.random.Generator) -> None:
        self._chance, self._speakers = chance, {}
        for source in {source for shares in SHARES.values() for source in shares}:
            # Learners often say /θ/ and /ð/ with an accent that still gets full marks.
            boost = 1 if source in ACCENTED else 3
            speakers = [Speaker(load_speaker(p), faint_boost=boost) for p in sorted((folder / source).glob("*.npz"))]
            weights = np.sqrt([speaker.seconds for speaker in speakers])
            self._speakers[source] = speakers, weights / weights.sum()

    def source(self, kind: str) -> str:
        return str(self._chance.choice(list(SHARES[kind]), p=list(SHARES[kind].values())))

    def speech(self, source: str, seconds: float) -> Utterance:
        chance = self._chance
        jumps = chance.choice(_JUMPS.get(source, (0, 0, 0, 0.2)))
        clip = self._speaker(source).running_speech(seconds, jumps, chance)
        return lengthening.slowed(clip, chance) if source not in ACCENTED and chance.random() < 0.08 else clip

    def word(self, source: str, *, slow: bool) -> Utterance:
        chance, speaker = self._chance, self._speaker(source)
        clip = speaker.made_up_word(chance) if chance.random() < _MADE_UP.get(source, 0) else speaker.whole_word(chance)
        return lengthening.slowed(clip, chance) if slow and clip.phones else clip

    def held(self, source: str, seconds: float) -> Utterance:
        chance, frames = self._chance, round(seconds * FRAME_RATE)
        while True:
            speaker, sound = self._speaker(source), str(chance.choice(_HELD))
            # Michigan's /æ/ and /ɑ/ are known by how they move, and held still they are other vowels.
            if source == "vowels" and sound in ("AE", "AA", "HH"):
                continue
            # A real sound changes as it is held, so a long one often passes from one token to another.
            drifts = sound not in DIPHTHONGS and chance.random() < min(0.4 * seconds, 0.6)
            audio, *later = (self._held_audio(speaker, sound, frames) for _ in range(1 + drifts))
            if audio is not None:
                audio = lengthening.passing(audio, later[0], chance) if later and later[0] is not None else audio
                return lengthening.as_held(audio, sound + "1" * (sound in VOWELS), chance)

    def _held_audio(self, speaker: Speaker, sound: str, frames: int) -> np.ndarray | None:
        chance = self._chance
        if sound in _VOICELESS_TWIN and chance.random() < 0.55:
            hiss, voice = (speaker.long_token(s, chance) for s in (_VOICELESS_TWIN[sound], chance.choice(["IY", "IH"])))
            if hiss is None or voice is None:
                return None
            hiss, voice = lengthening.hissed(hiss, frames, chance), lengthening.sustained(voice, frames, chance)
            return lengthening.buzzed(hiss, voice, sibilant=sound in ("Z", "ZH"), chance=chance)
        if (token := speaker.long_token(sound, chance)) is None:
            return None
        if sound in DIPHTHONGS:
            # The first vowel is held, and the glide comes late.
            progress = np.linspace(0, 1, frames + 1) ** chance.uniform(1, 1 + frames * HOP / SAMPLE_RATE)
            return lengthening.retimed(token, len(token) * (0.2 + 0.7 * progress), chance, level=True)
        is_hiss = sound in VOICED_TWIN and chance.random() < 0.6
        return (lengthening.hissed if is_hiss else lengthening.sustained)(token, frames, chance)

    def _speaker(self, source: str) -> Speaker:
        speakers, weights = self._speakers[source]
        return speakers[self._chance.choice(len(speakers), p=weights)]
