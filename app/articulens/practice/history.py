"""Practice takes that were kept. They never feed adaptation."""

import functools
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

from articulens.audio.files import read_audio
from articulens.clinic.keeping import may_keep
from articulens.course.learner import folder_of
from articulens.inversion.speaker import Speaker
from articulens.language.base import Language
from articulens.people import Person
from articulens.take_folder import TakeFolder
from articulens.takes.attempts import Attempt, Conclude
from articulens.takes.models import reading_of
from articulens.takes.tracks import Aim, Track, take_track
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError

_VERDICTS: dict[tuple[str, str], tuple[str, str]] = {}


@dataclass(frozen=True)
class KeptTake:
    """`verdicts` are (phone, verdict) as the app showed them at the time. `saved` is in Unix seconds.

    `utterance` is the try in it that was chosen to be judged, if one was. `aim` is the sound that it was said for.
    With `is_check`, the word was new to the learner, who read it without hearing the model.
    """

    path: Path
    text: str
    saved: float
    verdicts: tuple[tuple[str, str], ...] = ()
    utterance: int | None = None
    aim: str = ""
    misstressed: bool = False
    is_check: bool = False

    def __post_init__(self) -> None:
        # A long history has a hundred different verdicts, each thousands of times over.
        object.__setattr__(self, "verdicts", tuple(map(_VERDICTS.setdefault, self.verdicts, self.verdicts)))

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
class History:
    """One person's takes, inside their own folder; without a person, the guest's."""

    person: Person | None

    @property
    def folder(self) -> Path:
        return folder_of(self.person) / "practice"

    def keep(self, text: str, audio: Floats, *, is_check: bool = False) -> Conclude:
        """Save a take at once, if it may be kept. Its verdicts follow."""
        if not may_keep(self.person):
            return lambda attempt: None
        folder = TakeFolder(self.folder, KeptTake)
        take = KeptTake(folder.path_of(uuid.uuid4().hex), text, time.time(), is_check=is_check)
        folder.save(take.path, audio, take)

        def conclude(attempt: Attempt) -> None:
            if not (track := attempt.track):
                return take.delete()
            verdicts = tuple((sound.phone, sound.verdict) for sound in track.sounds if sound.error != "added")
            chosen = track.judged if len(track.utterances) > 1 else None
            found = replace(take, verdicts=verdicts, utterance=chosen, misstressed=bool(track.misstressed))
            return folder.amend(take.path, replace(found, aim=attempt.aim.sound))

        return conclude

    def adopt(self, track: Track) -> None:
        """Keep a take that has been judged already, such as a file."""
        assert track.audio is not None
        self.keep(track.text, track.audio)(Attempt(Aim(track.text), track))

    def takes(self, skipped: Callable[[str], None]) -> list[KeptTake]:
        """Oldest first. `skipped` is told of each record that cannot be read."""
        return sorted(TakeFolder(self.folder, KeptTake).records(skipped), key=attrgetter("saved"))


def takes_of(takes: Sequence[KeptTake], text: str, language: Language) -> list[KeptTake]:
    """Those of `takes` that say `text`."""
    reading, words = reading_of(text, language), _words(text, language)
    alike = (other for other in {take.text for take in takes} if _words(other, language) == words)
    same = {other for other in alike if reading_of(other, language) == reading}
    return [take for take in takes if take.text in same]


@functools.lru_cache(maxsize=20_000)
def _words(text: str, language: Language) -> tuple[str, ...]:
    """Unlike a text's sounds, its words never change, so they can be remembered."""
    try:
        return language.key(text)
    except InputError:
        return ()


def first_and_latest(takes: Sequence[KeptTake], text: str, language: Language) -> list[KeptTake]:
    """The two ends of the takes that say `text`; just one if there is only one."""
    same = takes_of(takes, text, language)
    return same[:1] + same[1:][-1:]
