"""Clients and their targets: finding them, saving them, and choosing their probe words."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from articulens.clinic.model import Client, Level, Target
from articulens.clinic.records import Records
from articulens.clinic.reserved import WordSet, reserved_words
from articulens.clinic.word_lists import built_in_items, carriers, generate_words
from articulens.language import wordbank
from articulens.language.base import Position
from articulens.language.text import shown_text, spellings, without_accents
from articulens.people import Person
from articulens.storage import checked_name
from cgmr_core.errors import InputError

PROBE_WORDS = 10


@dataclass(frozen=True)
class CaseLine:
    """A line of the caseload. `interrupted`: the last session can be resumed."""

    client: Client
    targets: tuple[Target, ...]
    last_visit: date | None
    interrupted: bool

    def matches(self, query: str) -> bool:
        """Whether each word of `query` is in the name or notes, or names a target's sound. Accents do not matter."""
        text = _folded(f"{self.client.name} {self.client.notes} {' '.join(target.title for target in self.targets)}")
        sounds = {target.sound.lower() for target in self.targets}
        return all(word in text or word.strip("/") in sounds for word in _folded(query).split())


def _folded(text: str) -> str:
    return without_accents(text.casefold().replace("’", "'"))


def caseload(records: Records) -> list[CaseLine]:
    """Every client, by name."""
    with records.reading() as rows:
        clients, targets, visits = rows.clients(), defaultdict(list), rows.last_visits()
        for target in rows.active_targets():
            targets[target.client_id].append(target)
    cases = [CaseLine(client, tuple(targets[client.id]), *visits.get(client.id, (None, False))) for client in clients]
    return sorted(cases, key=lambda case: _folded(case.client.name))


def person_of(records: Records, client: Client) -> Person:
    """The client as a speaker: their model of /ɹ/, dialect, enrolment and profile."""
    folder = records.client_folder(client.id) / "person"
    return Person.open(folder) if (folder / "person.json").exists() else Person(folder, client.name)


def save_client(records: Records, client: Client, targets: Sequence[Target], person: Person | None = None) -> Client:
    """Save a client with all their targets, whose sounds become their problem sounds for enrolment.

    A new target without probe words is given some. A target left out is removed, or retired if it has been used.
    """
    client = dataclasses.replace(client, name=checked_name(client.name))
    person = person or person_of(records, client)
    known = {target.id: target for target in records.targets(client.id)}
    _check_targets(targets, person)
    targets = _with_probe_words(records, client, targets, known)
    sounds = tuple(dict.fromkeys(target.sound for target in targets if target.active))
    dropped = {target.sound for target in known.values()}
    others = tuple(sound for sound in person.problem_sounds if sound not in dropped and sound not in sounds)
    set_as_homework = {exercise.target_id for given in records.assignments(client.id) for exercise in given.exercises}
    with records.writing() as rows:
        rows.put(client, *targets)
        for gone in (known[target_id] for target_id in known.keys() - {target.id for target in targets}):
            if gone.id in set_as_homework or rows.is_planned(gone):
                rows.put(dataclasses.replace(gone, active=False))
            else:
                rows.delete(Target, gone.id)
        person.saved(name=client.name, problem_sounds=sounds + others)
    return client


def _check_targets(targets: Sequence[Target], person: Person) -> None:
    titles = [target.title for target in targets if target.active]
    for target in targets:
        if titles.count(target.title) > 1:
            raise InputError("The target {0} is there twice.", target.title)
        # The dialect forms of /l/ and /ɹ/ are those after a vowel.
        starts_with_liquid = target.sound in ("L", "R") and target.position is Position.START
        if target.active and (target.sound, target.error) in person.dialect and not starts_with_liquid:
            raise InputError("{0} {1} is both an error and a correct dialect form.", target.title, target.error_title)
        if long := [word for word in target.probe_words if len(spellings(word)) != 1]:
            raise InputError("A probe word must be one word, unlike “{0}”.", long[0])


def _with_probe_words(
    records: Records, client: Client, targets: Sequence[Target], known: dict[str, Target]
) -> list[Target]:
    chosen = list(targets)
    if all(target.id in known and target.probe_words == known[target.id].probe_words for target in targets):
        return chosen
    treated = treated_words(records, client)
    for index, target in enumerate(targets):
        before = known[target.id].probe_words if target.id in known else ()
        if spoilt := [word for word in target.probe_words if word not in before and treated.occurs_in(word)]:
            raise InputError(
                "“{0}” has been in this client's practice, homework or enrolment, so it cannot be an untreated "
                "probe word.",
                shown_text(spoilt[0]),
            )
        if target.id not in known and not target.probe_words:
            words = suggest_probe_words(target, (treated, reserved_words(chosen)))
            chosen[index] = dataclasses.replace(target, probe_words=words)
    return chosen


def treated_words(records: Records, client: Client) -> WordSet:
    """Every word that the client has practised, been set as homework, or repeated to enrol."""
    with records.reading() as rows:
        texts = rows.treated_texts(client.id)
    texts += [exercise.text for given in records.assignments(client.id) for exercise in given.exercises]
    person = person_of(records, client)
    for enrolment in range(1, person.enrolment + 1):
        texts += [take.text for take in dataclasses.replace(person, enrolment=enrolment).takes()]
    return WordSet(texts)


def suggest_probe_words(target: Target, taken: Iterable[WordSet]) -> tuple[str, ...]:
    """Every third built-in word, so that probe and practice are about as hard, topped up from the dictionary."""
    built_in = built_in_items(target.sound, target.position, Level.WORD)
    others = [word for word in generate_words(target.sound, target.position, max_syllables=2) if word not in built_in]
    # Reserving "the" or "this" would leave few phrases and sentences to practise.
    common = WordSet(_frequent_words())
    candidates = common.removed_from((*built_in[1::3], *others[1::3], *others[2::3]))
    for words in taken:
        candidates = words.removed_from(candidates)
    chosen: list[str] = []
    for word in candidates:
        if len(chosen) < PROBE_WORDS and not WordSet(chosen).occurs_in(word):
            chosen.append(word)
    return tuple(chosen)


def _frequent_words() -> list[str]:
    counts = Counter(word for sentence in wordbank.sentences() for word in spellings(sentence.text))
    return [*carriers(), *(word for word, count in counts.items() if count > 4)]
