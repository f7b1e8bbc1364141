"""What to say about a take, about a sound in it, or about two takes of one text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from articulens.feedback.result import Sound, Stress
from articulens.language.base import Focus
from articulens.language.notation import NOTATION
from articulens.takes.spelling import changes
from articulens.takes.tracks import Aim, Track
from cgmr_core.messages import tr
from cgmr_core.phones import VOWELS

_MOST_UNSAID_SHOWN, _MOST_CHANGES_SHOWN = 6, 3

_LONGEST_WORD = 40
"""In sounds."""


@dataclass(frozen=True)
class Remark:
    """A headline and one piece of advice. `verdict` colours it; it is empty for a neutral remark."""

    headline: str
    advice: str = ""
    verdict: str = ""


def remark_on_sound(track: Track, index: int) -> Remark:
    """A tick is for a whole word, so a right sound gets one only if its neighbours were right too."""
    sound, names = track.sounds[index], _names(track, index)
    cue = sound.cue.text if sound.cue else ""
    moved = next((stress for word, stress in track.misstressed if word.start == sound.start), None)
    if moved and sound.verdict != "wrong":
        return _on_moved_stress(moved)
    if sound.verdict == "right":
        near = track.sounds[max(index - _LONGEST_WORD, 0) : index + _LONGEST_WORD]
        whole = all(other.verdict == "right" for other in near if other.number == sound.number)
        return Remark(tr("{sound} in “{word}” sounded right", **names), "", "right" if whole else "")
    if sound.verdict == "unsure":
        advice = track.caution or cue or tr("Trust your ears here, or say it once more.")
        return Remark(tr("Not sure about {sound} in “{word}”", **names), advice, "unsure")
    if sound.like:
        return Remark(tr("That sounded like “{0}”", sound.like), tr("{0}. {1}", _finding(track, index), cue), "wrong")
    return Remark(_finding(track, index), cue, "wrong")


def remark_on_take(track: Track, aim: Aim, earlier: Track | None = None) -> Remark:
    """It leads with the sound that most needs work, and gives a tick only if all was said, and right.

    It ends with what is better than in an `earlier` take of the same text.
    """
    remark = _remark_on_take(track, aim)
    if earlier and (better := changes(earlier, track)[0]):
        return replace(remark, advice=f"{remark.advice} {tr('Better now: {0}.', _listed(track, better))}".strip())
    return remark


def remark_on_two(first: Track, second: Track) -> Remark:
    """How the second of two judged takes differs from the first."""
    better, worse = changes(first, second)
    wrong = [sum(sound.verdict == "wrong" for sound in track.sounds) for track in (first, second)]
    lines = [
        text.format(_listed(second, found))
        for text, found in ((tr("Better now: {0}."), better), (tr("No longer right: {0}."), worse))
        if found
    ]
    verdict = "right" if wrong[1] < wrong[0] and not worse else ""
    return Remark(tr("Errors: {0} in the first take, {1} in the second", *wrong), " ".join(lines), verdict)


def errors_in(track: Track) -> list[tuple[int, str]]:
    """Every error, in the order in which it was made: the index of its sound, and a line about it."""
    errors = [(index, _finding(track, index)) for index, sound in enumerate(track.sounds) if sound.verdict == "wrong"]
    first_sounds = {word.start: inside[0] for word, inside in track.in_words() if inside}
    errors += [(first_sounds[word.start], stress.advice or "") for word, stress in track.misstressed]
    return sorted(errors)


def _remark_on_take(track: Track, aim: Aim) -> Remark:
    if track.problem:
        return Remark(tr("No verdict this time"), track.problem, "unsure")
    if (index := track.to_mention(aim)) is None or not track.sounds:
        why = (
            tr("Type the words that were said to get a score for each sound.")
            if track.pack.has_labels
            else tr("This reference has no sound labels, so sounds cannot be scored.")
        )
        return Remark(tr("Compare the two by eye and ear"), why)
    sound, remark = track.sounds[index], remark_on_sound(track, index)
    if track.unsaid:
        words = " ".join(track.unsaid[:_MOST_UNSAID_SHOWN]) + "…" * (len(track.unsaid) > _MOST_UNSAID_SHOWN)
        if sound.verdict != "wrong":
            return Remark(tr("Not heard: “{0}”", words), track.caution or tr("Say all of the words shown."), "unsure")
        return Remark(remark.headline, f"{remark.advice} {tr('Not heard: “{0}”', words)}.", "wrong")
    for word, stress in track.misstressed:
        # Moving the stress changes the word's vowels too, so it comes before them.
        is_its_vowel = word.start <= sound.start < word.end and sound.phone in VOWELS and sound.error != "omitted"
        if sound.verdict != "wrong" or is_its_vowel or aim.focus is Focus.STRESS:
            return _on_moved_stress(stress)
    if aim.focus is Focus.STRESS and sound.verdict != "wrong":
        return _remark_on_stress([stress for _, stress in track.stresses])
    if sound.verdict == "right":
        return Remark(tr("Every sound was right"), tr("Well done."), "right")
    return Remark(remark.headline, f"{remark.advice} {_encouragement(track, aim, sound)}".strip(), remark.verdict)


def _on_moved_stress(stress: Stress) -> Remark:
    advice = tr("Make that syllable longer and louder, and the others quick and light.")
    return Remark(stress.advice or "", advice, "wrong")


def _remark_on_stress(stresses: Sequence[Stress]) -> Remark:
    """None of them was in the wrong place."""
    if sure := [stress.shown for stress in stresses if stress.heard]:
        return Remark(tr("The stress was right"), ", ".join(sure), "right")
    return Remark(tr("Not sure about the stress"), tr("Make the strong syllable stand out more."), "unsure")


def _names(track: Track, index: int) -> dict[str, str]:
    sound, language = track.sounds[index], track.pack.language
    heard = sound.heard or sound.phone
    return {
        "sound": language.name(sound.label, "" if sound.error == "added" else track.letters_of(index)),
        "word": sound.word,
        "heard": language.name(heard) if NOTATION.symbols else language.title(heard),
    }


def _finding(track: Track, index: int) -> str:
    return {
        "replaced": tr("{sound} in “{word}” sounded like {heard}"),
        "distorted": tr("{sound} in “{word}” was not clear"),
        "omitted": tr("{sound} was missing from “{word}”"),
        "added": tr("There was an extra {sound} in “{word}”"),
    }[track.sounds[index].error or "distorted"].format(**_names(track, index))


def _listed(track: Track, indices: Sequence[int]) -> str:
    named = list(dict.fromkeys(tr("{sound} in “{word}”", **_names(track, index)) for index in indices))
    return ", ".join(named[:_MOST_CHANGES_SHOWN] + ["…"] * (len(named) > _MOST_CHANGES_SHOWN))


def _encouragement(track: Track, aim: Aim, mentioned: Sound) -> str:
    own = track.worst_of(aim) if aim.is_narrow else None
    if own is not None and track.sounds[own].verdict == "right":
        name = aim.sound and track.pack.language.name(aim.sound)
        return tr("Your {0} was right.", name) if name else tr("What this lesson is about was right.")
    others = [sound for sound in track.sounds if sound is not mentioned]
    return tr("The rest was right.") if others and all(sound.verdict == "right" for sound in others) else ""
