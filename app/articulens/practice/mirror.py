"""The live mirror: a pose that follows speech, rests without it, and knows when a chosen sound is held."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from articulens.audio.checks import frame_levels
from articulens.feedback.cues import movement_cue
from articulens.feedback.targets import held_pose
from articulens.inversion.speaker import Speaker
from articulens.language.variants import Setting, accepted
from articulens.practice.vowels import WINDOW, VowelDot
from articulens.takes.remarks import Remark
from articulens.takes.tracks import Track, reference_track
from cgmr_core.arrays import FRAME_RATE, HOP, Floats
from cgmr_core.articulation import REST
from cgmr_core.channels import CHANNELS
from cgmr_core.messages import tr
from cgmr_core.phones import SILENCE, SOUNDS, SYLLABIC, unstressed

_QUIETEST_DB = -65.0
_ABOVE_BACKGROUND_DB = 7.0
_BACKGROUND_FRAMES = 8 * FRAME_RATE
"""The background is the quietest moment in this many frames: longer than anyone holds a sound."""
_STARTING_FRAMES = 35
"""A device may give zeros while it starts, and those are not the background."""
_CLICK_FRAMES = 3
_LINGER_FRAMES = 14
"""Silence this short may be the closure of a stop, so the head does not yet go to rest."""
_SETTLE = 0.12
"""The share of the way to rest that the head goes in one frame. It wakes at once: the estimate itself is smooth."""
_AT_REST = 1e-3
_ONSET_FRAMES = 6
_MOVING_FRAMES, _RESTING_FRAMES = 2, 25
"""How many frames are analysed together, which costs little more than one. A sound's onset goes frame by frame."""
_HEARD, _SMOOTHING = 0.4, 0.8
_STEADY_FRAMES, _NAME_FRAMES, _DOT_FRAMES = 12, 400, 4
_DELAY = 2 * HOP
"""Samples. The vowel is measured where the network is listening, a little behind the newest sound."""
_SLACK = 1.0
"""Millimetres by which two sounds' shapes must differ for a cue."""
_HOLD_FRAMES, _BRIEF_FRAMES, _SIGN_FRAMES = 30, 3, 60
_BRIEF = frozenset({"P", "B", "T", "D", "K", "G", "CH", "JH", "W", "Y", "HH"})
"""These cannot be held for long: one clear moment earns the sign."""


@dataclass(frozen=True)
class Reflection:
    """`nearness` fills from 0 to 1 while the target is heard; `held` is the sign that it is full.

    `heard` is the sound that was last held, for a while after it too, and `vowel` a point on the vowel chart.
    """

    positions: Floats
    voicing: float
    speaking: bool
    nearness: float
    held: bool
    frication: float = 0.0
    heard: str = ""
    vowel: Floats | None = None


class Mirror:
    """One spell of listening. Its memory does not grow."""

    def __init__(self, speaker: Speaker, size: float | None = None) -> None:
        """`size` is that of the voice on the vowel chart, if it is known."""
        self.sound: str | None = None
        self.ghost: Floats | None = None
        """The pose to reach for."""
        self.speaker, self._stream = speaker, speaker.live()
        columns = [CHANNELS.index(channel) for channel in speaker.pack.channels]
        self.rest = (REST - speaker.pack.outline.shift)[columns]
        self._spare = np.empty(0, np.float32)
        self._levels: deque[float] = deque(maxlen=_BACKGROUND_FRAMES)
        self._awake = self._nearness = 0.0
        self._linger = self._sign = 0
        self._starting = _STARTING_FRAMES
        self._unheard: list[Floats] = []
        self._unheard_frames = self._onset = self._coasted = 0
        self._reach = np.zeros_like(self.rest)
        self._newest: Reflection | None = None
        self.dot, self._window = VowelDot(size), np.zeros(WINDOW + _DELAY, np.float32)
        self._chances = np.zeros(len(SOUNDS))
        self._likeliest, self._steady, self._heard, self._heard_lasts, self._since_dot = "", 0, "", 0, 0
        self._vowel: Floats | None = None

    def aim_at(self, sound: str | None) -> None:
        self.sound, self.ghost = sound, held_pose(sound, self.speaker) if sound else None
        self._nearness, self._sign, self._newest = 0.0, 0, None
        self._heard = ""

    def push(self, samples: Floats) -> Reflection | None:
        """The newest frame after these 16 kHz `samples`, if any: the same object, until the head next changes."""
        self._spare = np.concatenate([self._spare, samples])
        levels = frame_levels(self._spare).tolist()
        self._levels.extend(levels[self._starting :])
        self._starting = max(self._starting - len(levels), 0)
        self._spare = self._spare[len(self._spare) // HOP * HOP :]
        self._unheard.append(samples)
        self._unheard_frames += len(levels)
        if not levels:
            return self._newest
        if self._unheard_frames < self._pace(levels) and self._newest:
            return self._coast(self._newest)
        frames = self._stream.push(unheard := np.concatenate(self._unheard))
        self._window = np.concatenate([self._window, unheard])[-len(self._window) :]
        coasted, self._unheard, self._unheard_frames, self._coasted = self._coasted, [], 0, 0
        movement, chances = frames.movement, np.exp(frames.percept.log_sounds)
        if not len(chances):
            return None
        estimates = movement.positions
        speaking = self._is_loud(len(chances)) & (chances[:, SOUNDS.index(SILENCE)] < 0.5)
        hits = self._on_target(chances, estimates)
        for speech, on_target in zip(speaking.tolist()[coasted:], hits[coasted:], strict=True):
            self._advance(speech, speech and on_target)
        if self._linger:
            self._reach = estimates[-1] - self.rest
        voicing, hiss = (
            round(float(sign[-1]), 1) * bool(speaking[-1]) for sign in (movement.voicing, movement.frication)
        )
        if self.speaker.pack.language.fits_network:
            self._name_the_sound(chances, bool(speaking[-1]))
        nearness = 1.0 if self._sign else self._nearness
        self._newest = Reflection(
            self._positions(), voicing, self._linger > 0, nearness, self._sign > 0, hiss, self._heard, self._vowel
        )
        return self._newest

    def remark(self, now: Reflection) -> Remark:
        """What was heard, and if another sound was meant, the cue for the difference."""
        language, sound, retroflex = self.speaker.pack.language, self.sound, self.speaker.retroflex
        if sound and now.held:
            return Remark(tr("That sounds like {0}", language.title(sound)), tr("Notice how it feels."), "right")
        if now.heard and not sound:
            return Remark(tr("That sounds like {0}", language.title(now.heard)))
        if sound and now.heard and now.heard not in accepted(Setting(sound), self.speaker.dialect):
            cue = language.cue(sound, now.heard, [sound], 0, retroflex=retroflex) or movement_cue(
                language.needs(sound),
                self.speaker.pack.channels,
                held_pose(now.heard, self.speaker),
                held_pose(sound, self.speaker),
                np.full(len(self.rest), _SLACK),
            )
            advice = cue.text if cue else language.how_to_make(sound, retroflex=retroflex)
            return Remark(tr("That sounds more like {0}", language.title(now.heard)), advice, "unsure")
        if sound:
            return Remark(tr("Say {0}", language.title(sound)), language.how_to_make(sound, retroflex=retroflex))
        return Remark(tr("Listening"), tr("Try a slow “eee, aah, ooo”."))

    def _name_the_sound(self, chances: Floats, speaking: bool) -> None:
        """A sound is named once it has lasted a moment, so that the name does not flicker in running speech."""
        count = len(chances)
        self._chances += (1 - _SMOOTHING**count) * (chances.mean(axis=0) - self._chances)
        best = SOUNDS[self._chances.argmax()] if speaking else SILENCE
        likeliest = unstressed(best) if best != SILENCE and self._chances.max() > _HEARD else ""
        self._steady = self._steady + count if likeliest == self._likeliest else 0
        self._likeliest, self._heard_lasts = likeliest, max(self._heard_lasts - count, 0)
        if likeliest and self._steady >= _STEADY_FRAMES:
            self._heard, self._heard_lasts = likeliest, _NAME_FRAMES
        elif not self._heard_lasts:
            self._heard = ""
        self._since_dot += count
        if best not in SYLLABIC:
            self.dot.rest()
            self._vowel = None
        elif self._since_dot >= _DOT_FRAMES:
            self._since_dot, self._vowel = 0, self.dot.push(self._window[:WINDOW], likeliest)

    def _pace(self, levels: list[float]) -> int:
        """How many frames to gather before they are analysed, given the newest `levels`."""
        waking = not self._linger and bool(self._levels) and self._stands_out(max(levels))
        self._onset = _ONSET_FRAMES if waking else max(self._onset - len(levels), 0)
        if self._onset:
            return 1
        return _MOVING_FRAMES if self._linger else _RESTING_FRAMES

    def _coast(self, last: Reflection) -> Reflection:
        """In silence the head goes to rest, and the sign fades, without the network."""
        due = self._unheard_frames - self._coasted
        if self._linger or due < _MOVING_FRAMES or not (self._awake > _AT_REST or last.nearness):
            return last
        self._coasted += due
        for _ in range(due):
            self._advance(False, False)
        nearness = 1.0 if self._sign else self._nearness
        self._newest = replace(last, positions=self._positions(), nearness=nearness, held=self._sign > 0)
        return self._newest

    def _positions(self) -> Floats:
        return self.rest + self._awake * self._reach

    def _stands_out(self, level: float) -> bool:
        return level > _QUIETEST_DB and level > min(self._levels) + _ABOVE_BACKGROUND_DB

    def _is_loud(self, frames: int) -> bool:
        """Whether there is sound above the background round the newest `frames`, which lie 40 ms behind the levels."""
        if len(self._levels) < _CLICK_FRAMES:
            return False
        newest_first = list(islice(reversed(self._levels), frames + 7))
        # To wake the head, sound must outlast a click; once it is awake, any will do.
        return self._stands_out(max(newest_first) if self._linger else min(newest_first[:_CLICK_FRAMES]))

    def _on_target(self, chances: Floats, positions: Floats) -> list[bool]:
        if self.sound is None or self.ghost is None:
            return [False] * len(chances)
        if self.speaker.pack.language.fits_network:
            # The same sounds count as when a take of this sound alone is judged.
            columns = [SOUNDS.index(sound) for sound in accepted(Setting(self.sound), self.speaker.dialect) - {SILENCE}]
            return (chances[:, columns].sum(axis=1) > _HEARD).tolist()
        return (np.square((positions - self.ghost) / self.speaker.pack.spread).mean(axis=1) < 0.3).tolist()

    def _advance(self, speech: bool, on_target: bool) -> None:
        self._linger = _LINGER_FRAMES if speech else max(self._linger - 1, 0)
        self._awake = 1.0 if self._linger else (1 - _SETTLE) * self._awake
        step = 1 / (_BRIEF_FRAMES if self.sound in _BRIEF else _HOLD_FRAMES)
        self._nearness = min(max(self._nearness + (step if on_target else -step), 0.0), 1.0)
        self._sign = _SIGN_FRAMES if self._nearness > 0.999 else max(self._sign - 1, 0)


def model_of_sound(sound: str, speaker: Speaker) -> Track | None:
    """The reference saying a syllable or a short word with `sound`."""
    kinds = ("word",) if sound in SYLLABIC else ("syllable", "word")
    found = [one.entry.text for kind in kinds for one in speaker.pack.language.examples(sound, kind, adult=True)]
    own = (prompt.name for prompt in speaker.pack.prompts if any(phone.label == sound for phone in prompt.phones))
    text = found[0] if found else min(own, key=len, default="")
    return reference_track(text, speaker) if text else None
