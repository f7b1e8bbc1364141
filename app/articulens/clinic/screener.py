"""The screener under way: the app proposes what was said for each picture, and the clinician confirms or corrects it.

Every change is on the disk before its method returns.
"""

from dataclasses import replace

from articulens.assessment.patterns import PATTERNS
from articulens.assessment.words import said_words
from articulens.clinic.model import Client, Naming, Screening
from articulens.clinic.records import Records
from articulens.clinic.skill import ways_of
from articulens.language.dictionary import listed, without_stress
from articulens.language.sounds import descriptions
from articulens.takes.attempts import Attempt, Conclude
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import VOWELS, unstressed

MOST_ERRORS_OFFERED = 6


class Screener:
    def __init__(self, records: Records, screening_id: str) -> None:
        """Take it up at the first word that is still to do."""
        self.records, self.screening = records, records.get(Screening, screening_id)
        self.client = records.get(Client, self.screening.client_id)
        self._namings = {naming.number: naming for naming in records.namings(screening_id)}
        self._latest: tuple[str, Floats] | None = None
        self._modelled: set[int] = set()
        self.number = self._next_to_do(0)
        """The word on show, or the number of words once all are done."""

    @classmethod
    def start(cls, records: Records, client: Client) -> "Screener":
        screening = Screening(client.id, tuple(listed("screener")))
        with records.writing() as rows:
            rows.add(screening)
        return cls(records, screening.id)

    @property
    def word(self) -> str | None:
        return self.screening.words[self.number] if self.number < len(self.screening.words) else None

    @property
    def done(self) -> int:
        return sum(naming.confirmed for naming in self._namings.values())

    @property
    def naming(self) -> Naming:
        """Until it is recorded or marked, every sound stands as right."""
        if self.word is None or not (ways := ways_of(self.word)):
            raise InputError("The screener has no words left.")
        meant = tuple(label for way in ways for label in way)
        return self._namings.get(self.number) or Naming(self.screening.id, self.number, meant, without_stress(meant))

    @property
    def has_audio(self) -> bool:
        naming = self._namings.get(self.number)
        return bool(naming and (naming.recorded or (self._latest and self._latest[0] == naming.id)))

    @property
    def audio(self) -> Floats | None:
        naming = self._namings.get(self.number)
        if naming and self._latest and self._latest[0] == naming.id:
            return self._latest[1]
        return self.records.trial_audio(self.client.id, naming) if naming and naming.recorded else None

    def keep(self, audio: Floats) -> Conclude:
        """A new try at the word, in place of any earlier one and its marks. Its sound is kept only with consent."""
        earlier, recorded = self.naming, self.client.consent.recordings
        fresh = Naming(self.screening.id, self.number, earlier.meant, without_stress(earlier.meant))
        fresh = replace(fresh, imitated=earlier.imitated or self.number in self._modelled, recorded=recorded)
        with (
            self.records.keeping(self.client.id, fresh.id, audio if recorded else None),
            self.records.writing() as rows,
        ):
            rows.delete(Naming, earlier.id)
            rows.add(fresh)
        self.records.trial_path(self.client.id, earlier.id).unlink(missing_ok=True)
        self._namings[self.number], self._latest = fresh, (fresh.id, audio)
        return lambda attempt: None

    def propose(self, attempt: Attempt) -> bool:
        """Take in what the app has heard, but for sounds that are marked already. False if it heard no such word."""
        words = said_words(attempt.track.sounds) if attempt.track and attempt.aim.text == self.word else []
        if len(words) != 1 or (naming := self.naming).confirmed:
            return False
        [word] = words
        right = without_stress(word.meant)
        marked = {place: said for place, said in enumerate(naming.said) if said != unstressed(naming.meant[place])}
        if marked and right != without_stress(naming.meant):
            return False
        said = tuple(marked.get(place) or heard or right[place] for place, heard in enumerate(word.said))
        self._save(replace(naming, meant=word.meant, said=said, proposed=word.said))
        return True

    def mark(self, place: int, said: str) -> None:
        naming = self.naming
        self._save(replace(naming, said=(*naming.said[:place], said, *naming.said[place + 1 :]), skipped=False))

    def note_model(self) -> None:
        """The word has been played. A try that is already recorded was made without that."""
        self._modelled.add(self.number)
        if not self.has_audio:
            self.set_imitated(True)

    def set_imitated(self, imitated: bool) -> None:
        self._save(replace(self.naming, imitated=imitated))

    def confirm(self, *, skipped: bool = False) -> None:
        self._save(replace(self.naming, confirmed=True, skipped=skipped))
        self.number = self._next_to_do(self.number)

    def step(self, by: int) -> None:
        """Look at another word, which may be corrected."""
        self.number = min(max(self.number + by, 0), len(self.screening.words) - 1)

    def finish(self) -> None:
        with self.records.writing() as rows:
            rows.put(finished := replace(self.screening, finished=True))
        self.screening = finished

    def _save(self, naming: Naming) -> None:
        with self.records.writing() as rows:
            rows.put(naming)
        self._namings[naming.number] = naming

    def _next_to_do(self, start: int) -> int:
        count, done = len(self.screening.words), {each.number for each in self._namings.values() if each.confirmed}
        return next((number for number in (*range(start, count), *range(start)) if number not in done), count)


def likely_errors(phone: str) -> list[str]:
    """What children most often say for a sound: always the same ones, so that their keys can be learnt."""
    by_pattern = [said for pattern in PATTERNS.values() for said in pattern.typically(phone)]
    offered = [*descriptions()[phone].confused.split(), *by_pattern, *(["AH"] if phone in VOWELS else [])]
    return [sound for sound in dict.fromkeys(offered) if sound != phone][:MOST_ERRORS_OFFERED]
