"""Clients and their targets: finding them, saving them, and choosing their probe words."""

import dataclasses
import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain

from articulens.clinic.material import carriers, familiar_words, items_for
from articulens.clinic.model import Client, Consent, Level, Rule, Target
from articulens.clinic.pictures import Pictures
from articulens.clinic.planning import lists_for, pairs_for
from articulens.clinic.records import Records
from articulens.clinic.reserved import WordSet, reserved_words
from articulens.clinic.skill import Kind, Skill
from articulens.language.base import Position
from articulens.language.dictionary import listed
from articulens.language.text import shown_text, spellings, without_accents
from articulens.people import Person
from articulens.practice.history import History
from articulens.storage import checked_name
from cgmr_core.errors import InputError

PROBE_WORDS = 10


@dataclass(frozen=True)
class CaseLine:
    """A line of the caseload. `interrupted`: the last session can be resumed."""

    client: Client
    skills: tuple[Skill, ...]
    last_visit: date | None
    interrupted: bool

    def matches(self, query: str) -> bool:
        """Whether each word of `query` is in the name or notes, or names a target's sound. Accents do not matter."""
        if not query:
            return True
        text = folded(f"{self.client.name} {self.client.notes} {' '.join(skill.title for skill in self.skills)}")
        sounds = {sound.lower() for skill in self.skills for sound in skill.phones}
        return all(word in text or word.strip("/") in sounds for word in folded(query).split())


def folded(text: str) -> str:
    return text.lower() if text.isascii() else without_accents(text.casefold().replace("’", "'"))


def caseload(records: Records) -> list[CaseLine]:
    """Every client, by name."""
    with records.reading() as rows:
        clients, skills, visits = rows.clients(), defaultdict(list), rows.last_visits()
        for client_id, skill in rows.active_skills():
            skills[client_id].append(skill)
    cases = [CaseLine(client, tuple(skills[client.id]), *visits.get(client.id, (None, False))) for client in clients]
    return sorted(cases, key=lambda case: folded(case.client.name))


def person_of(records: Records, client: Client) -> Person:
    """The client as a speaker: their model of /ɹ/, dialect, enrolment and profile."""
    folder = records.client_folder(client.id) / "person"
    return Person.open(folder) if (folder / "person.json").exists() else Person(folder, client.name)


def save_client(records: Records, client: Client, targets: Sequence[Target], person: Person | None = None) -> Client:
    """Save a client with all their targets, whose sounds become their problem sounds for enrolment.

    A new target without probe words is given some. A target left out is removed, or retired if it has been used.
    A changed consent joins the earlier ones, and one that is withdrawn erases the recordings.
    """
    client = dataclasses.replace(client, name=checked_name(client.name))
    if client.born and client.born > date.today():
        raise InputError("The date of birth is in the future.")
    person = person or person_of(records, client)
    known = {target.id: target for target in records.targets(client.id)}
    _check_targets(targets, person)
    targets = _with_probe_words(records, client, targets, known)
    sounds = tuple(dict.fromkeys(sound for target in targets if target.active for sound in target.skill.phones))
    dropped = {sound for target in known.values() for sound in target.skill.phones}
    others = tuple(sound for sound in person.problem_sounds if sound not in dropped and sound not in sounds)
    set_as_homework = {exercise.target_id for given in records.assignments(client.id) for exercise in given.exercises}
    with records.writing() as rows:
        before = rows.find(Client, client.id) or dataclasses.replace(client, consent=Consent())
        is_history = before.consent not in (client.consent, Consent())
        client = dataclasses.replace(client, earlier_consents=before.earlier_consents + (before.consent,) * is_history)
        rows.put(client, *targets)
        if is_withdrawn := before.consent.recordings and not client.consent.recordings:
            rows.note_silence(client.id)
        for gone in (known[target_id] for target_id in known.keys() - {target.id for target in targets}):
            if gone.id in set_as_homework or rows.is_planned(gone):
                rows.put(dataclasses.replace(gone, active=False))
            else:
                rows.delete(Target, gone.id)
        person.saved(name=client.name, problem_sounds=sounds + others)
    if is_withdrawn:
        records.erase_files()
    return client


def add_targets(records: Records, client: Client, new: Iterable[Target]) -> None:
    """Those that the client is not working on already."""
    targets = records.targets(client.id)
    present = {target.title for target in targets if target.active}
    save_client(records, client, [*targets, *(target for target in new if target.title not in present)])


def _check_targets(targets: Sequence[Target], person: Person) -> None:
    titles = [target.title for target in targets if target.active]
    for target in targets:
        if titles.count(target.title) > 1:
            raise InputError("The target {0} is there twice.", target.title)
        # The dialect forms of /l/ and /ɹ/ are those after a vowel.
        starts_with_liquid = target.sound in ("L", "R") and target.position is Position.START
        is_dialect = target.kind is not Kind.PATTERN and (target.sound, target.error) in person.dialect
        if target.active and is_dialect and not starts_with_liquid:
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
        for word in (word for word in target.probe_words if word not in before):
            if treated.occurs_in(word):
                raise InputError(
                    "“{0}” has been in this client's practice, homework or enrolment, so it cannot be an untreated "
                    "probe word.",
                    shown_text(word),
                )
            if target.skill.is_lacking_in(word):
                raise InputError(
                    "“{0}” cannot be a probe word for {1}, which it lacks.", shown_text(word), target.title
                )
        if not target.probe_words and (before or target.id not in known):
            words = _suggested(records, client, target, chosen, treated)
            chosen[index] = dataclasses.replace(target, probe_words=words)
    return chosen


def release_probe_words(records: Records, client: Client, texts: Iterable[str]) -> None:
    """Let the words of `texts` be practised, and give their places in the probes to others."""
    wanted, targets, treated = WordSet(texts), records.targets(client.id), treated_words(records, client)
    for index, target in enumerate(targets):
        if (kept := wanted.removed_from(target.probe_words)) != target.probe_words:
            others = wanted.removed_from(_suggested(records, client, target, targets, treated))
            targets[index] = dataclasses.replace(target, probe_words=(*kept, *others)[: len(target.probe_words)])
    with records.writing() as rows:
        rows.put(*targets)


def treated_words(records: Records, client: Client) -> WordSet:
    """Every word that the client has practised, alone too, been set as homework, or repeated to enrol."""
    with records.reading() as rows:
        texts = rows.treated_texts(client.id)
    texts += [exercise.text for given in records.assignments(client.id) for exercise in given.exercises]
    person = person_of(records, client)
    texts += [take.text for take in History(person).takes(lambda damaged: None)]
    for enrolment in range(1, person.enrolment + 1):
        texts += [take.text for take in dataclasses.replace(person, enrolment=enrolment).takes()]
    return WordSet(texts)


def _suggested(
    records: Records, client: Client, target: Target, targets: Sequence[Target], treated: WordSet
) -> tuple[str, ...]:
    """Every third built-in word, so that probe and practice are about as hard, topped up from the dictionary.

    A client who cannot read gets only pictured ones, and none while those are too few for practice. No probe word is
    in a list of the clinician's own for these targets, or in a minimal pair.
    """
    skill, pictures, lists = target.skill, Pictures(), records.word_lists()
    spoken_for = [
        *(text for each in targets for own in lists_for(each, lists) if own.level is Level.WORD for text in own.items),
        *(word for each in targets for pair in pairs_for(each, WordSet(()), reads=client.reads) for word in pair),
        # Reserving "the" or "this" would leave few phrases and sentences to practise.
        *_frequent_words(),
    ]
    barred = (WordSet(spoken_for), treated, reserved_words(targets))
    words = [word for word in items_for(skill, Level.WORD) if client.reads or pictures.of_word(word, to_name=True)]
    free = [word for word in words if not any(each.occurs_in(word) for each in barred)]
    candidates: Iterable[str] = (
        free[1::3] if client.reads else free[1::2][: max(min(len(words) // 3, len(words) - Rule.different), 0)]
    )
    if client.reads:
        others = [word for word in familiar_words(skill, 2) if word not in words]
        candidates = chain(candidates, others[1::3], others[2::3])
    chosen: list[str] = []
    for word in candidates:
        if not any(each.occurs_in(word) for each in (*barred, WordSet(chosen))):
            chosen.append(word)
        if len(chosen) == PROBE_WORDS:
            break
    return tuple(chosen)


@functools.cache
def _frequent_words() -> list[str]:
    counts = Counter(word for sentence in listed("sentences") for word in spellings(sentence))
    return [*carriers(), *(word for word, count in counts.items() if count > 4)]
