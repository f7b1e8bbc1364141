"""Practice takes that were kept, and progress for each sound. They never feed adaptation."""

import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from articulens.audio.files import read_audio
from articulens.inversion.speaker import Speaker
from articulens.language.base import Language
from articulens.people import Person
from articulens.places import data_folder
from articulens.take_folder import TakeFolder
from articulens.takes.attempts import Attempt, Conclude
from articulens.takes.models import reading_of
from articulens.takes.tracks import Aim, Track, take_track
from articulens.tally import Tally
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

_FEWEST_FOR_A_TREND = 4
RECENT = 20
"""How many tries of a sound count as its first ones, and as its latest."""


@dataclass(frozen=True)
class KeptTake:
    """`verdicts` are (phone, verdict) as the app showed them at the time. `saved` is in Unix seconds.

    `utterance` is the try in it that was chosen to be judged, if one was.
    """

    path: Path
    text: str
    saved: float
    verdicts: tuple[tuple[str, str], ...] = ()
    utterance: int | None = None

    def track(self, speaker: Speaker) -> Track:
        try:
            return take_track(self.audio(), self.text, speaker, self.utterance)
        except InputError:
            return take_track(self.audio(), self.text, speaker)  # Newer networks may find other tries in it.

    def audio(self) -> Floats:
        return read_audio(self.path)

    def judged(self, sound: str | None = None) -> list[bool]:
        """Whether each try of `sound`, or of any, was heard as right."""
        return [verdict == "right" for phone, verdict in self.verdicts if sound in (None, phone)]

    def delete(self) -> None:
        TakeFolder(self.path.parent, KeptTake).delete(self.path)


@dataclass(frozen=True)
class SoundHistory:
    """Every try of one sound, oldest first, as (day, whether it was right). An unsure one is not right."""

    sound: str
    tries: tuple[tuple[date, bool], ...]

    @property
    def at_first(self) -> float | None:
        """The share right among the earliest tries, which never overlap the latest; None while there are too few."""
        return _share(self.tries[: self._window]) if len(self.tries) >= _FEWEST_FOR_A_TREND else None

    @property
    def lately(self) -> float:
        return _share(self.tries if self.at_first is None else self.tries[-self._window :])

    def by_day(self) -> dict[date, Tally]:
        days = defaultdict(list)
        for entry in self.tries:
            days[entry[0]].append(entry)
        return {day: Tally(sum(right for _, right in tries), 0, len(tries)) for day, tries in days.items()}

    @property
    def _window(self) -> int:
        return min(RECENT, len(self.tries) // 2)


@dataclass(frozen=True)
class History:
    """One person's takes, inside their own folder; without a person, the guest's."""

    person: Person | None

    @property
    def folder(self) -> Path:
        return (self.person.folder if self.person else data_folder("guest")) / "practice"

    def keep(self, text: str, audio: Floats) -> Conclude:
        """Save a take at once. Its verdicts follow."""
        folder = TakeFolder(self.folder, KeptTake)
        take = KeptTake(folder.path_of(uuid.uuid4().hex), text, time.time())
        folder.save(take.path, audio, take)

        def conclude(attempt: Attempt) -> None:
            if not (track := attempt.track):
                return take.delete()
            verdicts = tuple((sound.phone, sound.verdict) for sound in track.sounds if sound.error != "added")
            chosen = track.judged if len(track.utterances) > 1 else None
            return folder.amend(take.path, replace(take, verdicts=verdicts, utterance=chosen))

        return conclude

    def adopt(self, track: Track) -> None:
        """Keep a take that has been judged already, such as a file."""
        assert track.audio is not None
        self.keep(track.text, track.audio)(Attempt(Aim(track.text), track))

    def takes(self, skipped: Callable[[str], None]) -> list[KeptTake]:
        """Oldest first. `skipped` is told of each record that cannot be read."""
        return sorted(TakeFolder(self.folder, KeptTake).records(skipped), key=lambda take: take.saved)


def progress_by_sound(takes: Sequence[KeptTake]) -> list[SoundHistory]:
    """Every sound together under an empty name, then each sound, the most practised first."""
    tries: dict[str, list[tuple[date, bool]]] = {"": []}
    for take in takes:
        day = date.fromtimestamp(take.saved)
        for phone, verdict in take.verdicts:
            for name in ("", phone):
                tries.setdefault(name, []).append((day, verdict == "right"))
    return sorted(
        (SoundHistory(sound, tuple(found)) for sound, found in tries.items()), key=lambda one: -len(one.tries)
    )


def takes_of(takes: Sequence[KeptTake], text: str, language: Language) -> list[KeptTake]:
    """Those of `takes` that say `text`."""
    same = {
        other for other in {take.text for take in takes} if reading_of(other, language) == reading_of(text, language)
    }
    return [take for take in takes if take.text in same]


def first_and_latest(takes: Sequence[KeptTake], text: str, language: Language) -> list[KeptTake]:
    """The two ends of the takes that say `text`; just one if there is only one."""
    same = takes_of(takes, text, language)
    return same[:1] + same[1:][-1:]


def _share(tries: Sequence[tuple[date, bool]]) -> float:
    return sum(right for _, right in tries) / len(tries)
