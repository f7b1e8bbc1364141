"""What a teacher would say of each sound of a try: its verdict, its kind of error, a cue, and the word that it made."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from articulens.feedback import scoring
from articulens.feedback.cues import computed_cue
from articulens.feedback.result import Sound, Verdict
from articulens.feedback.timing import Placed, TimedText
from articulens.inversion.movement import Movement
from articulens.inversion.speaker import Speaker
from articulens.language.base import Cue
from cgmr_core.arrays import Floats
from cgmr_core.phones import SILENCE

_CLEAR_ENOUGH = 0.4
"""In a recording spoilt less than this, a sound that is only probably another still gets its cue."""


@dataclass(frozen=True)
class Telling:
    """`target` is the reference's movement at this try's timing, and `spoilt` how poor its sound is, from 0 to 1."""

    timed: TimedText
    speaker: Speaker
    movement: Movement
    target: Floats
    spoilt: float

    def sounds(self, unjudged: Sequence[Placed]) -> tuple[tuple[Sound, ...], tuple[Sound, ...]]:
        """The text's sounds, and the added ones. Those that are `unjudged` stay unsure."""
        judged = scoring.judge(self.timed)
        words: dict[int, list[tuple[scoring.Judged, float, Verdict]]] = defaultdict(list)
        for sound, outcome in zip(judged, scoring.scores_and_verdicts(judged, self.timed, self.spoilt), strict=True):
            words[sound.placed.word].append((sound, *outcome))
        extras = defaultdict(list)
        for extra in scoring.plainly_added(self.timed, self.spoilt):
            extras[extra.word].append(extra)
        sounds, added = [], []
        for number, word in words.items():
            labels = [sound.placed.segment.label for sound, *_ in word]
            own = [
                self._blank(sound[0].placed) if sound[0].placed in unjudged else self._told(*sound, labels, place)
                for place, sound in enumerate(word)
            ]
            more = [self._added(extra, own, labels) for extra in extras[number]]
            like = self._other_word([*own, *more])
            sounds += [replace(sound, like=like) if sound.verdict == "wrong" else sound for sound in own]
            added += [replace(sound, like=like) for sound in more]
        return tuple(sounds), tuple(added)

    def _blank(self, placed: Placed) -> Sound:
        segment, word = placed.segment, self.timed.words[placed.word].spelling
        phone, error = self.speaker.pack.language.phone_of(segment.label), placed.fate == "skipped"
        sound = Sound(word, phone, segment.start, segment.end, error="not_said" if error else None)
        return replace(sound, label=segment.label, number=placed.word, stress=placed.stress)

    def _told(self, sound: scoring.Judged, score: float, verdict: Verdict, word: Sequence[str], place: int) -> Sound:
        blank = self._blank(sound.placed)
        if blank.error:
            return blank
        can_tell = self.speaker.pack.language.fits_network
        error = scoring.error_of(sound, ends_word=can_tell and 0 < place == len(word) - 1)
        is_likely = verdict == "unsure" and error == "replaced" and self.spoilt < _CLEAR_ENOUGH
        return replace(
            blank,
            score=round(score, 4),
            verdict=verdict,
            heard=None if error == "omitted" else self.speaker.pack.language.phone_of(sound.closest),
            cue=self._cue(sound, error, word, place) if verdict == "wrong" or is_likely else None,
            error=error if verdict == "wrong" else None,
        )

    def _cue(self, sound: scoring.Judged, error: str, word: Sequence[str], place: int) -> Cue:
        language, segment, retroflex = self.speaker.pack.language, sound.placed.segment, self.speaker.retroflex
        said = {"omitted": SILENCE, "distorted": segment.label}.get(error, sound.closest)
        return (
            language.cue(segment.label, said, word, place, retroflex=retroflex)
            or computed_cue(segment, language.needs(segment.label), self.movement, self.target)
            or Cue(language.how_to_make(segment.label, retroflex=retroflex))
        )

    def _added(self, extra: Placed, own: Sequence[Sound], word: Sequence[str]) -> Sound:
        blank, place = self._blank(extra), sum(sound.start < extra.segment.start for sound in own)
        cue = self.speaker.pack.language.cue(SILENCE, blank.label, [*word[:place], blank.label, *word[place:]], place)
        return replace(blank, score=0.0, verdict="wrong", heard=blank.phone, cue=cue, error="added")

    def _other_word(self, sounds: Sequence[Sound]) -> str | None:
        """The everyday word that a word's errors turn it into."""
        errors = {sound.error for sound in sounds if sound.verdict == "wrong"}
        if not errors or "distorted" in errors:
            return None
        said = (s.heard if s.verdict == "wrong" else s.phone for s in sorted(sounds, key=lambda sound: sound.start))
        like = self.speaker.pack.language.everyday_word(tuple(filter(None, said)))
        return None if like == sounds[0].word else like
