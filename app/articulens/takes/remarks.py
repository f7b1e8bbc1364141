"""The one thing to say about a take, or about a sound in it."""

from dataclasses import dataclass

from articulens.feedback.result import Sound
from articulens.takes.tracks import Aim, Track
from cgmr_core.messages import tr
from cgmr_core.phones import VOWELS

_MOST_UNSAID_SHOWN = 6


@dataclass(frozen=True)
class Remark:
    """A headline and one piece of advice. `verdict` colours it; it is empty for a neutral remark."""

    headline: str
    advice: str = ""
    verdict: str = ""


def remark_on_sound(track: Track, index: int) -> Remark:
    """A tick is for a whole word, so a right sound gets one only if its neighbours were right too."""
    sound, symbol = track.sounds[index], track.pack.language.symbol
    names = {"sound": symbol(sound.label), "word": sound.word, "heard": symbol(sound.heard or "")}
    cue = sound.cue.text if sound.cue else ""
    if sound.verdict == "right":
        whole = all(other.verdict == "right" for other in track.sounds if other.word == sound.word)
        return Remark(tr("/{sound}/ in “{word}” sounded right", **names), "", "right" if whole else "")
    if sound.verdict == "unsure":
        advice = track.caution or cue or tr("Trust your ears here, or say it once more.")
        return Remark(tr("Not sure about /{sound}/ in “{word}”", **names), advice, "unsure")
    finding = _findings()[sound.error or "distorted"].format(**names)
    if sound.like:
        return Remark(tr("That sounded like “{0}”", sound.like), f"{finding}. {cue}", "wrong")
    return Remark(finding, cue, "wrong")


def remark_on_take(track: Track, aim: Aim) -> Remark:
    """It leads with the sound that most needs work, and gives a tick only if all was said, and right."""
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
        if sound.verdict != "wrong" or (word.start <= sound.start < word.end and sound.phone in VOWELS):
            return Remark(
                stress.advice or "",
                tr("Make that syllable longer and louder, and the others quick and light."),
                "wrong",
            )
    if sound.verdict == "right":
        return Remark(tr("Every sound was right"), tr("Well done."), "right")
    return Remark(remark.headline, f"{remark.advice} {_encouragement(track, aim, sound)}".strip(), remark.verdict)


def _findings() -> dict[str, str]:
    return {
        "replaced": tr("/{sound}/ in “{word}” sounded like /{heard}/"),
        "distorted": tr("/{sound}/ in “{word}” was not clear"),
        "omitted": tr("/{sound}/ was missing from “{word}”"),
        "added": tr("There was an extra /{sound}/ in “{word}”"),
    }


def _encouragement(track: Track, aim: Aim, mentioned: Sound) -> str:
    own = track.worst_of(aim) if aim.sound else None
    if own is not None and track.sounds[own].verdict == "right":
        return tr("Your /{0}/ was right.", track.pack.language.symbol(aim.sound))
    others = [sound for sound in track.sounds if sound is not mentioned]
    return tr("The rest was right.") if others and all(sound.verdict == "right" for sound in others) else ""
