"""A take's verdicts on the letters of its text, and what changed between two takes."""

from dataclasses import dataclass
from itertools import groupby

from articulens.feedback.result import Sound
from articulens.language.letters import Span, places_in
from articulens.language.text import shown_text
from articulens.takes.tracks import Track


@dataclass(frozen=True)
class Mark:
    """Letters of the text. `index` is that of their sound in the track; a word that was not said has none."""

    span: Span
    verdict: str
    index: int | None = None


@dataclass(frozen=True)
class Spelling:
    """`words` are the places in `text` of the words that were said, each with its first sound's index."""

    text: str
    marks: tuple[Mark, ...] = ()
    words: tuple[tuple[Span, int], ...] = ()


def spelling_of(track: Track) -> Spelling:
    """Only what was not plainly right gets a mark. Where marks meet, the worse comes last."""
    text = shown_text(track.text)
    groups = [list(inside) for _, inside in groupby(range(len(track.sounds)), lambda i: track.sounds[i].number)]
    said = {track.sounds[inside[0]].number: inside for inside in groups}
    missing = iter(track.unsaid)
    spellings = [
        track.sounds[said[number][0]].word if number in said else next(missing, "")
        for number in range(max(len(said) + len(track.unsaid), max(said, default=-1) + 1))
    ]
    marks, words = [], []
    misstressed = {word.start for word, _ in track.misstressed}
    for number, place in enumerate(places_in(text, spellings)):
        if place is None:
            continue
        if number not in said:
            marks.append(Mark(place, "unsaid"))
            continue
        inside = said[number]
        words.append((place, inside[0]))
        is_spelt = place[1] - place[0] == len(spellings[number]) and text[place[0]].isalpha()
        if misstressed & {track.sounds[index].start for index in inside}:
            marks.append(Mark(place, "unsure", inside[0]))
        for index in inside:
            if (verdict := track.sounds[index].verdict) != "right":
                start, end = track.spans[index] if is_spelt else (0, place[1] - place[0])
                marks.append(Mark((place[0] + start, place[0] + end), verdict, index))
    return Spelling(text, tuple(sorted(marks, key=lambda mark: mark.verdict == "wrong")), tuple(words))


def changes(before: Track, after: Track) -> tuple[list[int], list[int]]:
    """The indices of the sounds of `after` that were wrong and are now right, and those that went the other way."""
    earlier, later = _by_place(before), _by_place(after)
    pairs = [(earlier[place][1].verdict, *later[place]) for place in later if place in earlier]
    better, worse = (
        [index for was, index, sound in pairs if (was, sound.verdict) == change]
        for change in (("wrong", "right"), ("right", "wrong"))
    )
    return better, worse


def _by_place(track: Track) -> dict[tuple[int, str, str, int], tuple[int, Sound]]:
    """A sound is known by its word, and by how many of its kind come before it there."""
    found: dict[tuple[int, str, str, int], tuple[int, Sound]] = {}
    for index, sound in enumerate(track.sounds):
        if sound.error != "added":
            name = sound.number, sound.word, sound.phone
            found[next((*name, count) for count in range(len(found) + 1) if (*name, count) not in found)] = index, sound
    return found
