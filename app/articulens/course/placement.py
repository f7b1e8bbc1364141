"""Enrolment as a placement test: which prompts give the hard sounds their chances, and what the reading showed."""

import functools
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from articulens.assessment.findings import Finding
from articulens.assessment.summary import summary_of, words_in
from articulens.assessment.words import SaidWord
from articulens.course.learner import Learner
from articulens.feedback.compare import compare
from articulens.hearing import networks_mark
from articulens.inversion.speaker import Speaker
from articulens.language.examples import entries, plain_sounds
from articulens.language.text import shown_text
from articulens.language.wordbank import picture
from articulens.packs.catalogue import BUILT_IN, open_pack
from articulens.packs.pack import Pack, Prompt
from articulens.people import EnrolmentTake, Person
from articulens.practice.vowels import sizes_in, usual_size
from articulens.storage import file_name, read_as, write_record
from articulens.takes.drill import clip_of, cut
from articulens.takes.tracks import reference_track
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.phones import SILENCE

HARD_CHANCES, OTHER_CHANCES = 6, 2
"""In sentences. Single words take longer for each chance, and give half as many."""


@dataclass(frozen=True)
class WeakSound:
    """`usually` is as in a `Finding`. It is best heard in `word`, from `start` to `end` of the take with that `key`.

    `topic` is a lesson that fits its errors better than the one on the sound itself, if there is one.
    """

    sound: str
    usually: str
    errors: int
    chances: int
    topic: str
    key: str
    word: str
    start: float
    end: float


@dataclass(frozen=True)
class Placement:
    """`size` is that of the person's voice on the vowel chart. `basis` stands for all that this was made from."""

    day: date
    sounds: tuple[WeakSound, ...]
    is_clear: bool
    takes: int
    size: float | None
    basis: str


def placement_prompts(pack: Pack, prompts: Sequence[Prompt], learner: Learner, *, pictures: bool) -> list[Prompt]:
    """The fewest of `prompts`, near enough, that give each sound its chances: most for those that may be hard."""
    if pack.name != BUILT_IN:  # Another reference's own order covers its sounds.
        return []
    hard = learner.background.sounds.split() or pack.language.often_trained()[:9]
    wanted = {
        sound: (HARD_CHANCES if sound in hard else OTHER_CHANCES) // (1 + pictures) for sound in pack.language.sounds
    }
    chances = {prompt: Counter(sound for sound, _ in plain_sounds(prompt.text)) for prompt in prompts if prompt.text}

    def gain(prompt: Prompt) -> float:
        found = sum(min(count, wanted[sound]) * (1 + (sound in hard)) for sound, count in chances[prompt].items())
        return found / (prompt.speech_seconds + 1.5)

    chosen = []
    while chances and gain(best := max(chances, key=gain)):
        chosen.append(best)
        for sound, count in chances.pop(best).items():
            wanted[sound] = max(wanted[sound] - count, 0)
    return chosen


def is_suited(pack: Pack, prompt: Prompt, learner: Learner, *, pictures: bool) -> bool:
    if pictures:
        return prompt.text in _texts("word", False) and picture(prompt.text) is not None
    return pack.name != BUILT_IN or prompt.text in _texts("sentence", not learner.is_child)


def placement_of(person: Person | None) -> Placement | None:
    """What the person's enrolment shows, once it is finished. It is worked out again if that or the networks change."""
    try:
        if not (person and person.has_profile and open_pack(person.reference).language.fits_network):
            return None
        takes, path = person.takes(), person.folder / "placement.json"
    except InputError:  # The profile's own check says what is wrong with the reference or the recordings.
        return None
    basis = file_name(repr((networks_mark(), person.dialect, [(take.key, take.saved) for take in takes])))
    stored = None
    with suppress(InputError):  # It can be made again.
        stored = read_as(path, Placement)
    fitted = person.profile_path.stat().st_mtime
    if not takes or (stored and (stored.basis == basis or takes[-1].saved > fitted)):
        return stored
    heard = [hear_take(person, take) for take in takes]
    summary = summary_of(words for words, _ in heard)
    keys = {id(word): take.key for take, (words, _) in zip(takes, heard, strict=True) for word in words}
    sounds = tuple(_weak(finding, keys[id(finding.failures[0].word)]) for finding in summary.findings)
    size = usual_size([size for _, sizes in heard for size in sizes])
    placement = Placement(date.fromtimestamp(takes[-1].saved), sounds, summary.is_clear, len(takes), size, basis)
    with suppress(InputError):
        write_record(path, placement)
    _heard.cache_clear()
    return placement


def hear_take(person: Person, take: EnrolmentTake) -> tuple[list[SaidWord], list[float]]:
    """Its words, and the size of voice that each right vowel shows. It is remembered for `placement_of`."""
    return (
        _heard(take, person.reference, person.dialect)
        if open_pack(person.reference).language.fits_network
        else ([], [])
    )


def clips_of(weak: WeakSound, person: Person, speaker: Speaker) -> list[tuple[str, Floats]]:
    """The word as the person said it, and as the model says it; or if the model never has, another with the sound."""
    take = next((take for take in person.takes() if take.key == weak.key), None)
    if take is None:
        return []
    others = [one.entry.text for one in speaker.pack.language.examples(weak.sound, "word", adult=True)[:1]]
    texts = [(weak.word, take.text), *((shown_text(text).lower(), text) for text in (weak.word, *others))]
    models = ((word, clip_of(reference_track(text, speaker), word)) for word, text in texts)
    found = next(((word, clip) for word, clip in models if clip is not None), None)
    return [(weak.word, cut(take.audio(), weak.start, weak.end)), *([found] if found else [])]


@functools.lru_cache(maxsize=2000)
def _heard(
    take: EnrolmentTake, reference: str, dialect: tuple[tuple[str, str], ...]
) -> tuple[list[SaidWord], list[float]]:
    try:
        audio = take.audio()
        found = compare(audio, take.text, Speaker(open_pack(reference), dialect=dialect))
    except InputError:
        return [], []
    return words_in(found), sizes_in(audio, found.sounds)


def _weak(finding: Finding, key: str) -> WeakSound:
    failures, word = finding.failures, finding.failures[0].word
    lost = [chance for chance in failures if chance.said == SILENCE]
    endings = Counter(
        "plurals"
        if chance.word.spelling.endswith("s")
        else "past"
        if chance.word.spelling.endswith("ed")
        else "clusters"
        for chance in lost
        if chance.place == len(chance.word.meant) - 1 and finding.sound in ("S", "Z", "T", "D")
    )
    endings["weak"] = sum(chance.word.meant[chance.place] == "AH0" for chance in failures)
    topic = max(endings, key=endings.__getitem__) if 2 * endings.total() > len(failures) else ""
    counts = finding.errors, finding.chances
    return WeakSound(finding.sound, finding.usually, *counts, topic, key, word.spelling, word.start, word.end)


@functools.cache
def _texts(kind: str, adult: bool) -> frozenset[str]:
    return frozenset(entry.text for entry in entries(kind, adult))
