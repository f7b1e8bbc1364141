"""What comparing a take with its text finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import zip_longest
from typing import Any, Literal, TypeAlias

from articulens.inversion.movement import Movement
from articulens.language.base import Cue
from cgmr_core.arrays import Floats
from cgmr_core.messages import to_translate, tr
from cgmr_core.phones import Segment

Verdict: TypeAlias = Literal["right", "wrong", "unsure"]
Error: TypeAlias = Literal["replaced", "distorted", "omitted", "not_said", "added"]
WORST_FIRST = ("wrong", "unsure", "right")


class NoVerdict(Enum):
    NO_SPEECH = to_translate("No speech was heard, only silence or noise. Move closer to the microphone and try again.")
    TOO_SHORT = to_translate("The recording is too short for these words. Try again.")
    OTHER_WORDS = to_translate("That sounded like other words. Say only the words shown, and try again.")

    @property
    def message(self) -> str:
        return tr(self.value)


@dataclass(frozen=True)
class Sound:
    """One intended sound, or an added one. `score` runs from 0 to 1; it and `heard` are None where the audio
    supports none. `like` is another word that its word came out as. `label` tells /ə/ and /ɚ/ from their `phone`.

    `number` is that of its word in the text, from 0, and `stress` a vowel's digit in the dictionary.
    """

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
    label: str = ""
    number: int = 0
    stress: str = ""

    @property
    def need(self) -> tuple[int, bool, float]:
        """Least for the sound that most needs work."""
        return WORST_FIRST.index(self.verdict), self.like is None, self.score or 0.0


@dataclass(frozen=True)
class Stress:
    """A word's strongest syllable, from 1. `heard` is None where that is unsure. `shown` is like ho-TEL."""

    expected: int
    heard: int | None
    shown: str

    @property
    def advice(self) -> str | None:
        """None unless it was plainly on another syllable."""
        if self.heard in (None, self.expected):
            return None
        places = (
            tr("Stress the first syllable: {0}"),
            tr("Stress the second syllable: {0}"),
            tr("Stress the third syllable: {0}"),
        )
        return (*places, tr("Stress the syllable in capitals: {0}"))[min(self.expected, 4) - 1].format(self.shown)


@dataclass(frozen=True)
class Comparison:
    """`target` is what the reference would do at this take's timing.

    `caution` says why some verdicts are unsure. `utterances` are the start and end of
    each try at the text, and `judged` is the index of the one that all else is about. `aside` is how many
    seconds of speech lie outside that one. `stresses` has one entry for each of `words`, and `guessed` how the words
    that the dictionary lacks were taken to sound.
    """

    movement: Movement
    target: Floats
    sounds: tuple[Sound, ...]
    words: tuple[Segment, ...]
    no_verdict: NoVerdict | None = None
    added: tuple[Sound, ...] = ()
    caution: str | None = None
    utterances: tuple[tuple[float, float], ...] = ()
    judged: int = 0
    aside: float = 0.0
    stresses: tuple[Stress | None, ...] = ()
    guessed: tuple[tuple[str, str], ...] = ()

    @property
    def problem(self) -> str | None:
        return self.no_verdict.message if self.no_verdict else None

    @property
    def unsaid(self) -> tuple[str, ...]:
        return () if self.problem else tuple(word.label for word in self.words if word.end == word.start)

    def lines(self) -> Iterator[str]:
        """The outcome for a terminal: a summary, then each error."""
        for word, sounds in self.guessed:
            yield tr("“{0}” is not in the dictionary, and was guessed to sound like {1}.", word, sounds)
        if self.problem:
            yield self.problem
            return
        yield tr("{0} of {1} sounds right.", sum(sound.verdict == "right" for sound in self.sounds), len(self.sounds))
        if len(self.utterances) > 1:
            said = tr("Try {0} of {1} was judged, from {2:.1f} to {3:.1f} s. Choose another with --utterance.")
            yield said.format(self.judged + 1, len(self.utterances), *self.utterances[self.judged])
        yield from filter(None, [self.unsaid and tr("Not said: {0}", " ".join(self.unsaid)), self.caution])
        for sound in sorted((*self.sounds, *self.added), key=lambda sound: sound.start):
            if sound.verdict == "wrong":
                like = sound.like and tr("That sounded like “{0}”.", sound.like)
                told = " ".join(filter(None, (like, sound.cue.text if sound.cue else None)))
                yield tr("{0} in “{1}”: {2}", "+" * (sound.error == "added") + sound.phone, sound.word, told)
        yield from filter(None, (stress.advice for stress in self.stresses if stress))

    def to_record(self) -> dict[str, Any]:
        def record(sound: Sound, *keys: str) -> dict[str, Any]:
            known = {key: getattr(sound, key) for key in ("word", "phone", "start", "end", *keys)}
            return known | {"cue": sound.cue and sound.cue.text, "sounded_like": sound.like}

        return {
            "phones": [record(sound, "score", "verdict", "heard", "error") for sound in self.sounds],
            "added": [record(sound) for sound in self.added],
            "words": [
                {"word": word.label, "start": word.start, "end": word.end, "guessed": word.label in dict(self.guessed)}
                | {"stress": stress and {"expected": stress.expected, "heard": stress.heard}}
                for word, stress in zip_longest(self.words, self.stresses)
            ],
            "utterances": [
                {"start": start, "end": end, "judged": index == self.judged}
                for index, (start, end) in enumerate(self.utterances)
            ],
            "problem": self.problem,
            "caution": self.caution,
        }
