"""From a fresh recording and what it aims at to a judged attempt. `POLICIES` holds all that differs by purpose."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from articulens.audio.checks import Problem, check_take, frame_levels, speech_frames
from articulens.feedback.result import NoVerdict, Sound
from articulens.inversion.speaker import Speaker
from articulens.language.text import shown_text
from articulens.takes.models import save_model_recording
from articulens.takes.tracks import Aim, Track, take_track, tolerant_track
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.errors import InputError
from cgmr_core.messages import tr

_MOST_ASIDE_SECONDS = 0.3
_SECONDS_A_LETTER = 0.25


class Purpose(Enum):
    PRACTICE = auto()
    SESSION = auto()
    HOMEWORK = auto()
    MODEL = auto()
    """A teacher's recording, which everyone on the computer will then imitate."""


@dataclass(frozen=True)
class Policy:
    """A take is refused for any problem with its sound that is not `tolerated`.

    With `needs_speech` the network must then hear speech in it, and with `needs_text` the text, well said, and no more.
    With `shown_unsaved`, it is judged even if the disk will not take it.
    """

    tolerated: frozenset[Problem]
    needs_speech: bool = True
    needs_text: bool = False
    shown_unsaved: bool = False


_POOR = frozenset({Problem.NOISY, Problem.NARROW_BAND})
POLICIES = {
    Purpose.PRACTICE: Policy(_POOR | {Problem.CLIPPED}, shown_unsaved=True),
    Purpose.HOMEWORK: Policy(_POOR | {Problem.CLIPPED}),
    # The clinician heard the try, and scores it by ear whatever the app makes of it.
    Purpose.SESSION: Policy(_POOR | {Problem.CLIPPED, Problem.TOO_QUIET, Problem.ONLY_NOISE}, needs_speech=False),
    Purpose.MODEL: Policy(_POOR, needs_text=True),
}


@dataclass(frozen=True)
class Attempt:
    """`track` is None if the take was refused. `remark` says why, or else what was poor about its sound."""

    aim: Aim
    track: Track | None
    remark: str = ""
    purpose: Purpose = Purpose.PRACTICE

    @property
    def sound(self) -> Sound | None:
        """The sound that was aimed at, where it went worst."""
        index = self.track.worst_of(self.aim) if self.track else None
        return None if index is None or not self.track else self.track.sounds[index]


Conclude: TypeAlias = Callable[[Attempt], object]
Keep: TypeAlias = Callable[[Floats], Conclude]
"""Saves a take's sound. What it returns is then given the attempt, to store with it or else to discard the sound."""


@dataclass(frozen=True, eq=False)
class Received:
    """A take that is safe on the disk, or was refused for its `problem` and has no `conclude`."""

    audio: Floats
    aim: Aim
    speaker: Speaker
    purpose: Purpose
    problem: Problem | None
    conclude: Conclude | None

    def judged(self, utterance: int | None = None) -> Attempt:
        """Analyse it, in any thread, and store the outcome. `utterance` chooses among several tries in it."""
        remark = self.problem.advice if self.problem else ""
        if self.conclude is None:
            return Attempt(self.aim, None, remark, self.purpose)
        track = tolerant_track(self.audio, self.aim.text, self.speaker, utterance)
        refusal = _refusal(track, self.audio, POLICIES[self.purpose])
        attempt = Attempt(self.aim, None if refusal else track, refusal or remark, self.purpose)
        self.conclude(attempt)
        return attempt


def receive(
    audio: Floats, aim: Aim, speaker: Speaker, purpose: Purpose, keep: Keep, played: Floats | None = None
) -> Received:
    """Check a take's sound and save it, both at once. `played` is the model, if the microphone may have caught it."""
    policy, problem = POLICIES[purpose], check_take(audio, played)
    conclude = keep(audio) if problem is None or problem in policy.tolerated else None
    return Received(audio, aim, speaker, purpose, problem, conclude)


def keep_as_model(audio: Floats) -> Conclude:
    """A model replaces the earlier one for everyone, so it is the one take that is saved only once it has passed."""

    def save(attempt: Attempt) -> None:
        if attempt.track:
            save_model_recording(attempt.aim.text, audio, attempt.track.pack.language)

    return save


def warm_up(speaker: Speaker) -> None:
    """Load all that judging needs, so that the first take is as quick as the rest."""
    prompt = min(speaker.pack.prompts, key=lambda prompt: prompt.speech_seconds)
    with contextlib.suppress(InputError):  # the first real take will report it
        take_track(speaker.pack.audio(prompt), prompt.name, speaker)
    speaker.pack.language.everyday_word(())


def _refusal(track: Track, audio: Floats, policy: Policy) -> str:
    if policy.needs_speech and track.no_verdict is NoVerdict.NO_SPEECH:
        return NoVerdict.NO_SPEECH.message
    if policy.needs_text and not _is_the_text(track, audio):
        return tr(
            "The model was not saved: that sounded like other words. Say just “{0}”, once.", shown_text(track.text)
        )
    return ""


def _is_the_text(track: Track, audio: Floats) -> bool:
    if track.no_verdict:
        return False
    if not track.sounds:  # The text's sounds are not known, so only its length can be checked.
        return speech_frames(frame_levels(audio)).sum() / FRAME_RATE <= _SECONDS_A_LETTER * (len(track.text) + 1)
    wrong = sum(sound.verdict == "wrong" for sound in track.sounds)
    return 3 * wrong <= len(track.sounds) and not track.unsaid and track.aside <= _MOST_ASIDE_SECONDS
