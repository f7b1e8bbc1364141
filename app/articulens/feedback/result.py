"""What comparing a take with its text finds."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from articulens.inversion.movement import Movement
from cgmr_core.arrays import Floats
from cgmr_core.phones import Segment

Verdict: TypeAlias = Literal["right", "wrong", "unsure"]
Error: TypeAlias = Literal["replaced", "distorted", "omitted", "not_said", "added"]
WORST_FIRST = ("wrong", "unsure", "right")


@dataclass(frozen=True)
class Cue:
    """Advice in plain words, and the articulator that it is about: "voice" for voicing, or empty for none."""

    text: str
    articulator: str = ""


@dataclass(frozen=True)
class Sound:
    """One intended sound, or an added one. `score` runs from 0 to 1; it and `heard` are None where the audio
    supports none. `like` is another word that its errors turn its word into, and `weak` marks /ə/ and /ɚ/."""

    word: str
    phone: str
    start: float
    end: float
    score: float | None = None
    verdict: Verdict = "unsure"
    heard: str | None = None
    cue: Cue | None = None
    error: Error | None = None
    like: str | None = None
    weak: bool = False

    @property
    def need(self) -> tuple[int, bool, float]:
        """Least for the sound that most needs work."""
        return WORST_FIRST.index(self.verdict), self.like is None, self.score or 0.0


@dataclass(frozen=True)
class Comparison:
    """`target` is what the reference would do at this take's timing.

    `problem` says why there is no verdict, and `caution` why some are unsure. `utterances` are the start and end of
    each try at the text, and `judged` is the index of the one that all else is about.
    """

    movement: Movement
    target: Floats
    sounds: tuple[Sound, ...]
    words: tuple[Segment, ...]
    problem: str | None = None
    added: tuple[Sound, ...] = ()
    caution: str | None = None
    utterances: tuple[tuple[float, float], ...] = ()
    judged: int = 0

    @property
    def unsaid(self) -> tuple[str, ...]:
        return () if self.problem else tuple(word.label for word in self.words if word.end == word.start)

    def to_record(self) -> dict[str, Any]:
        def record(sound: Sound, *keys: str) -> dict[str, Any]:
            known = {key: getattr(sound, key) for key in ("word", "phone", "start", "end", *keys)}
            return known | {"cue": sound.cue and sound.cue.text, "sounded_like": sound.like}

        return {
            "phones": [record(sound, "score", "verdict", "heard", "error") for sound in self.sounds],
            "added": [record(sound) for sound in self.added],
            "utterances": [
                {"start": start, "end": end, "judged": index == self.judged}
                for index, (start, end) in enumerate(self.utterances)
            ],
            "problem": self.problem,
            "caution": self.caution,
        }
