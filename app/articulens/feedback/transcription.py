"""What an English speaker made of a text: each of its sounds kept, replaced, dropped or skipped, and any added."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from articulens.feedback.timing import Placed, TimedText
from articulens.language.sounds import kind_of
from articulens.language.text import Word
from articulens.language.variants import Dialect, Setting, accepted, as_natives_say, is_transition
from cgmr_core.arrays import FRAME_RATE, Floats, Ints
from cgmr_core.articulation import importance, pose
from cgmr_core.decoding import SILENT, Costs, Event, Fate, Slot, decode, runs
from cgmr_core.network import Percept
from cgmr_core.phones import PHONES, SILENCE, SOUNDS, SYLLABIC, Segment, sound_of, unstressed

_COLUMNS = {sound: column for column, sound in enumerate(SOUNDS)}
_QUALITY_COLUMNS = [PHONES.index(unstressed(sound)) for sound in SOUNDS]
_GAP_FRAMES = 8
"""How much of a pause a dropped sound is given, and how far into one its traces are looked for."""
_BORROWED_FRAMES = 3
_ADDED_FRAMES = 4
_VOICE_LIKE = ("vowel", "liquid", "glide")


@functools.cache
def likeness() -> Floats:
    """(meant, said) from 0 to 1: how alike two sounds are in the mouth."""
    shapes, needs = np.array([pose(sound) for sound in SOUNDS]), np.array([importance(sound) for sound in SOUNDS])
    weights = needs[:, None] * needs[None]
    distance = np.sqrt((weights * (shapes[:, None] - shapes[None]) ** 2).sum(axis=2) / weights.sum(axis=2))
    kinds = np.array([kind_of(sound) for sound in SOUNDS])
    vowel, open_mouthed = kinds == "vowel", np.isin(kinds, _VOICE_LIKE)
    same = np.mean([kinds[:, None] == kinds, vowel[:, None] == vowel, open_mouthed[:, None] == open_mouthed], axis=0)
    return 0.4 * np.exp(-distance / 4) + 0.6 * same


@functools.cache
def _costs() -> Costs:
    return Costs(replace=10 - 4.6 * likeness())


class Transcriber:
    """Hears tries at one text in one take."""

    def __init__(self, percept: Percept, words: Sequence[Word], dialect: Dialect = ()) -> None:
        self.words = tuple(as_natives_say(word, alone=len(words) == 1) for word in words)
        self._log_sounds, self._posteriors = percept.log_sounds, np.exp(percept.log_sounds)
        self._quality = percept.quality[:, _QUALITY_COLUMNS]
        ends = [SILENCE, *(word.stressed[0][-1] for word in self.words)]
        starts = [*(word.stressed[0][0] for word in self.words[1:]), SILENCE]
        self._settings = [
            [_settings(after, way, before) for way in word.stressed]
            for after, word, before in zip(ends, self.words, starts, strict=False)
        ]
        self._dialect = dialect
        self._slots = [[[_slot(setting, dialect) for setting in way] for way in word] for word in self._settings]

    def within(self, frames: slice) -> TimedText:
        """The best try among `frames`."""
        decoding = decode(self._slots, self._log_sounds[frames], _costs())
        steps = [
            replace(step, start=step.start + frames.start, stop=step.stop + frames.start) for step in decoding.steps
        ]
        parts, added = self._with_extras_sorted(steps)
        _mark_missing_words(parts)
        _give_room_to_dropped(parts, added, frames)
        fit, enough = _fit(parts, added, decoding.free, frames.start)
        sounds, extras = (tuple(part.placed() for part in group) for group in (parts, added))
        return TimedText(self.words, sounds, extras, SOUNDS, self._posteriors, self._quality, fit, enough)

    def _with_extras_sorted(self, steps: Sequence[Event]) -> tuple[list["_Part"], list["_Part"]]:
        """The text's sounds and the added ones. Most extra sounds are only a part of a neighbour."""
        parts: list[_Part] = []
        added, extras = [], []
        for step in steps:
            if step.fate == "added":
                extras.append((step, len(parts)))
            else:
                setting = self._settings[step.word][step.way][step.place]
                parts.append(self._part(step, setting.label, accepted(setting, self._dialect)))
        for step, index in extras:
            extra = self._part(step, SOUNDS[step.said], frozenset())
            left = next((part for part in parts[max(index - 3, 0) : index][::-1] if part.is_heard), None)
            right = next((part for part in parts[index : index + 3] if part.is_heard), None)
            touching = [part for part in (left, right) if part and part.touches(extra)]
            after, before = (part.label if part and part in touching else SILENCE for part in (left, right))
            seconds = (step.stop - step.start) / FRAME_RATE
            sureness = self._posteriors[step.start : step.stop] @ _alike(extra.label)
            if is_transition(Setting(extra.label, after, before), seconds):
                extra.absorb_into(touching, judged=False)
            elif owners := [part for part in touching if part.continues_as(extra.label, alone=len(parts) == 1)]:
                extra.absorb_into(owners, judged=True)
            elif len(sureness) >= _ADDED_FRAMES and (touching or (left and right)):
                extra.sureness = float(sureness.mean())
                added.append(extra)
            else:
                extra.absorb_into(touching, judged=False)
        return parts, list(_joined(added))

    def _part(self, step: Event, label: str, right_as: frozenset[str]) -> "_Part":
        heard = self._posteriors[step.start : step.stop].sum(axis=0)
        said = SOUNDS[heard.argmax()]
        return _Part(step.word, step.fate, label, said, right_as, step.start, step.stop, slice(step.start, step.stop))


@dataclass(eq=False)
class _Part:
    """A `Placed` in the making, in frames. `said` is the sound that was heard most in it."""

    word: int
    fate: Fate
    label: str
    said: str
    accepted: frozenset[str]
    start: int
    stop: int
    judged: slice
    sureness: float = 1.0

    @property
    def is_heard(self) -> bool:
        return self.fate in ("kept", "replaced")

    def touches(self, other: "_Part") -> bool:
        return min(abs(self.stop - other.start), abs(other.stop - self.start)) <= 2

    def continues_as(self, sound: str, *, alone: bool) -> bool:
        """Whether `sound` beside this one is more of the same try at it, as when a vowel drifts."""
        kinds = {kind_of(self.said), kind_of(sound)}
        if alone and (kinds <= {*_VOICE_LIKE, "nasal"} or kinds <= {"sibilant", "fricative"}):
            return True
        return sound in self.accepted | {self.said} or (len(kinds) == 1 and kinds != {"stop"})

    def absorb_into(self, neighbours: Sequence["_Part"], *, judged: bool) -> None:
        for part in neighbours[:1]:
            part.start, part.stop = min(part.start, self.start), max(part.stop, self.stop)
            part.judged = slice(part.start, part.stop) if judged else part.judged

    def placed(self) -> Placed:
        segment = Segment(sound_of(self.label), self.start / FRAME_RATE, self.stop / FRAME_RATE)
        stress = self.label[-1] if self.label[-1].isdigit() else ""
        return Placed(segment, self.word, self.fate, self.judged, self.accepted, stress, self.sureness)


def _settings(after: str, way: Sequence[str], before: str) -> list[Setting]:
    places = ["start", *["inside"] * (len(way) - 2), "end"][: len(way)]
    return list(map(Setting, way, (after, *way), (*way[1:], before), places))


@functools.lru_cache(maxsize=20_000)
def _slot(setting: Setting, dialect: Dialect) -> Slot:
    sounds = accepted(setting, dialect)
    columns = tuple(sorted(_COLUMNS[sound] for sound in sounds - {SILENCE}))
    return Slot(_COLUMNS[sound_of(setting.label)], columns, SILENCE in sounds)


@functools.cache
def _alike(sound: str) -> Floats:
    """1 for each sound of the same kind. That a vowel was added can be plain, though not which."""
    return np.array([kind_of(other) == kind_of(sound) for other in SOUNDS], np.float32)


def _joined(added: Sequence[_Part]) -> Iterator[_Part]:
    """One vowel that drifts is one added sound."""
    last = None
    for part in added:
        if last and last.touches(part) and last.label in SYLLABIC and part.label in SYLLABIC:
            part.absorb_into([last], judged=True)
        else:
            yield (last := part)


def _mark_missing_words(parts: Sequence[_Part]) -> None:
    heard = {part.word for part in parts if part.is_heard}
    for part in parts:
        if heard and part.word not in heard:
            part.fate = "skipped"


def _give_room_to_dropped(parts: Sequence[_Part], added: Sequence[_Part], frames: slice) -> None:
    """Each run of dropped sounds takes a little of the pause or the sounds beside it, so that it can be shown."""
    said = [part for part in parts if part.fate != "skipped"]
    for first, last in runs(np.array([part.is_heard for part in said])):
        if said[first].is_heard:
            continue
        dropped, left, right = said[first:last], said[first - 1] if first else None, next(iter(said[last:]), None)
        earliest, latest = left.stop if left else frames.start, right.start if right else frames.stop
        reach = _GAP_FRAMES * len(dropped)
        if left and (left.word == dropped[0].word or not right):
            start, stop = earliest, min(earliest + reach, latest)
        else:
            start, stop = max(latest - reach, earliest), latest
        searched = slice(max(start - _BORROWED_FRAMES, 0), stop + _BORROWED_FRAMES)
        if stop - start < _BORROWED_FRAMES * len(dropped):
            if left and left.stop == start:
                left.stop = start = start - min(_BORROWED_FRAMES, (left.stop - left.start) // 3)
            if right and right.start == stop:
                right.start = stop = stop + min(_BORROWED_FRAMES, (right.stop - right.start) // 3)
        edges = np.linspace(start, stop, len(dropped) + 1).round().astype(int).tolist()
        for part, part_start, part_stop in zip(dropped, edges, edges[1:], strict=False):
            part.start, part.stop, part.judged = part_start, part_stop, searched
    now = said[0].start if said else frames.start
    for part in parts:
        if part.fate == "skipped":
            part.start = part.stop = now
        now = part.stop


def _fit(parts: Sequence[_Part], added: Sequence[_Part], free: Ints, offset: int) -> tuple[float, float]:
    """How well a try fits its text, and how well it must to be one.

    A near sound earns part of a right one's credit. A short item may be mostly wrong; but the less of the text was
    said, or the more other speech runs on from it, the likelier it is that the fit is chance.
    """
    said, heard = [part for part in parts if part.fate != "skipped"], [part for part in parts if part.is_heard]
    if not heard:
        return 0.0, 1.0
    credit = sum(
        1.0
        if part.fate == "kept" or (part.fate == "dropped" and SILENCE in part.accepted)
        else part.is_heard * 0.55 * likeness()[_COLUMNS[sound_of(part.label)], _COLUMNS[part.said]] ** 2
        for part in said
    )
    first, last = min(p.start for p in (*heard, *added)) - offset, max(p.stop for p in (*heard, *added)) - offset
    outside = _count_sounds(free[:first]) + _count_sounds(free[last:])
    before, after = _running_on(free[:first][::-1]), _running_on(free[last:])
    skipped = len(parts) - len(said)
    fit = credit / (len(said) + min(outside, skipped) + 0.5 * len(added))
    enough = 0.46 - 0.6 / len(parts) + 0.42 * skipped / len(parts)
    if before + after > len(parts) + 1:
        is_lost_in_it = before + after > 2 * len(parts) + (6 if min(before, after) > 2 else 16)
        enough = 1.1 if is_lost_in_it else max(enough, 0.6 - 0.2 / len(parts))
    return float(fit), enough


def _count_sounds(free: Ints) -> int:
    return sum(free[start] != SILENT and stop - start >= 3 for start, stop in runs(free))


def _running_on(free: Ints) -> int:
    """How many sounds come before the first pause."""
    pauses = (start for start, stop in runs(free) if free[start] == SILENT and stop - start >= 12)
    return _count_sounds(free[: next(pauses, len(free))])
