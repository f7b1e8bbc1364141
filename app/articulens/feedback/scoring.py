"""How well each intended sound was said."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from articulens.feedback.result import Error, NoVerdict, Verdict
from articulens.feedback.timing import Placed, TimedText
from articulens.language.sounds import kind_of
from articulens.places import RESOURCES
from cgmr_core.arrays import Floats
from cgmr_core.phones import SILENCE, SYLLABIC, Segment

OFFSETS, FOR_TRUST = 8, 19
_USUAL_QUALITY, _USUAL_SOUNDS = 0.85, 8
_BRIEF_SECONDS, _FLOOR = 0.04, 0.002
_BENEFIT_OF_DOUBT = 0.15
_FEWEST_FRAMES = 5
_LIKE_NOISE = (SILENCE, "F", "TH", "HH", "P", "T", "K")
"""What a rustle, a breath or a knock may be heard as."""
_PLAIN = 0.45
"""How surely another sound must be heard to be named as the one that was said."""


@dataclass(frozen=True)
class Calibration:
    """Two logistic regressions on `evidence`, which packaging/recipes/network/calibrate.py fits.

    `grade` gives the score, which is how experts would mark the sound. They forgive much in a strong accent, so the
    verdict goes by `trust`, which is how surely it was the sound that was meant.
    """

    grade: list[float]
    trust: list[float]
    wrong_below: float
    right_from: float
    stress: list[float]
    """The weights of `signs_of_stress`."""


@functools.cache
def calibration() -> Calibration:
    return Calibration(**json.loads((RESOURCES / "network/calibration.json").read_bytes()))


@dataclass(frozen=True)
class Judged:
    """What the frames of one intended sound say of it.

    `match` is how surely it was heard as itself or as a correct variant, and `sureness` how surely as `closest`.
    `best` is the quality of its best frame.
    """

    placed: Placed
    closest: str
    sureness: float
    match: float
    quality: float
    best: float


def judge(timed: TimedText) -> list[Judged]:
    """Frames in a sound's middle count most. A dropped sound is judged by its clearest trace."""
    column, judged = {sound: index for index, sound in enumerate(timed.sound_set)}, []
    for sound in timed.sounds:
        columns = [column[name] for name in sound.accepted if name != SILENCE]
        posteriors, quality = timed.posteriors[sound.frames], timed.quality[sound.frames, columns]
        if sound.fate == "skipped" or not len(posteriors):
            judged.append(Judged(sound, SILENCE, 1, 0, 0, 0))
        elif sound.fate == "dropped" and SILENCE in sound.accepted:
            judged.append(Judged(sound, SILENCE, 1, 1, 0.95, 0.95))
        elif sound.fate == "dropped":
            trace = posteriors[:, columns].sum(axis=1).max() / 2
            best = float(quality.max())
            judged.append(Judged(sound, SILENCE, 1 - trace, float(trace), best, best))
        else:
            taper = _taper(len(posteriors))
            heard = taper @ posteriors
            match, heard[columns] = float(heard[columns].sum()), heard[columns] * 0
            own = max(columns, key=lambda index: taper @ posteriors[:, index])
            closest = own if match >= heard.max() else int(heard.argmax())
            sureness, grades = max(match, float(heard.max())), quality.max(axis=1)
            mean, best = float(taper @ grades), float(grades.max())
            judged.append(Judged(sound, timed.sound_set[closest], sureness, match, mean, best))
    return judged


@functools.lru_cache(maxsize=200)
def _taper(frames: int) -> Floats:
    taper = np.hanning(frames + 2)[1:-1]
    return taper / taper.sum()


def evidence(judged: Sequence[Judged], timed: TimedText, spoilt: float) -> Floats:
    """(sounds, terms): each sound's quality and match, weighed by its kind, its company and the recording.

    All but the first `OFFSETS` terms rise as the sound gets better. Those after the first `FOR_TRUST` sway an
    expert's mark, but tell no more of which sound was said.
    """
    placed = [sound.placed for sound in judged]
    quality, match, best = np.array([(sound.quality, sound.match, sound.best) for sound in judged]).T
    said, words = np.array([(sound.fate != "skipped", sound.word) for sound in placed]).T
    count = said.sum() + _USUAL_SOUNDS
    overall = (quality @ said + _USUAL_QUALITY * _USUAL_SOUNDS) / count
    fit = (timed.fit * said.sum() + _USUAL_QUALITY * _USUAL_SOUNDS - len(timed.added)) / count
    plain, in_word = quality, np.bincount(words, quality)[words] / np.bincount(words)[words]
    vowel, weak = np.array([(sound.segment.label in SYLLABIC, sound.stress == "0") for sound in placed]).T
    brief = np.exp([(sound.segment.start - sound.segment.end) / _BRIEF_SECONDS for sound in placed])
    quality, match, best, usual = map(log_odds, (quality, match, best, _USUAL_QUALITY))
    alone = (said.sum() if said.sum() > 1 else 3) ** -0.5  # Fitted on words; a lone sound counts as a short one.
    dropped, optional = np.array([(sound.fate == "dropped", SILENCE in sound.accepted) for sound in placed]).T
    offsets = (1, vowel, weak, brief, alone, spoilt, dropped & ~optional, dropped & optional)
    qualities = (quality * weight for weight in (vowel, ~vowel, overall))
    matches = (match * weight for weight in (vowel, ~vowel, 1 - brief, alone))
    for_trust = (*offsets, overall, fit, in_word, plain, *qualities, *matches)
    opens_word, others = np.diff(words, prepend=-1) > 0, np.pad((quality - usual) * said, 1)
    extras = np.bincount([extra.word for extra in timed.added], minlength=len(timed.words))[words].clip(max=3)
    company = (others[:-2] + others[2:], (others.sum() - others[1:-1]) / count)
    return np.column_stack(np.broadcast_arrays(*for_trust, opens_word, -extras, best, *company))


def log_odds(shares: Floats | float, floor: float = _FLOOR) -> Floats:
    return np.log((shares + floor) / (1 - shares + floor))


def scores_and_verdicts(judged: Sequence[Judged], timed: TimedText, spoilt: float) -> list[tuple[float, Verdict]]:
    """The worse the recording, the more it takes to call a sound wrong."""
    fitted, terms = calibration(), evidence(judged, timed, spoilt)
    grades, trusts = (1 + np.tanh(np.array([terms @ fitted.grade, terms[:, :FOR_TRUST] @ fitted.trust]) / 2)) / 2
    wrong_below = fitted.wrong_below * _BENEFIT_OF_DOUBT ** (spoilt**2)
    return [
        (grade, "right" if trust >= fitted.right_from else "wrong" if trust < wrong_below else "unsure")
        for grade, trust in zip(grades.tolist(), trusts.tolist(), strict=True)
    ]


def plainly_added(timed: TimedText, spoilt: float) -> list[Placed]:
    """The worse the recording, the surer the network must be that it heard more than the text."""
    ends = {sound.word: sound.segment.end for sound in timed.sounds}
    return [
        extra
        for extra in timed.added
        if extra.sureness >= 0.6 + 0.4 * spoilt
        and not _is_a_trace(extra.segment.label, extra.sureness, extra.segment, extra.segment.middle > ends[extra.word])
    ]


def _is_a_trace(label: str, sureness: float, segment: Segment, ends_word: bool) -> bool:
    """A release, a breath or a smack of the lips is heard as a faint consonant, but briefly. Most come at the end."""
    is_brief = sureness * (segment.end - segment.start) < (0.08 if ends_word else 0.05)
    return kind_of(label) in ("stop", "fricative", "affricate") and (is_brief or sureness < 0.65)


def error_of(sound: Judged, *, ends_word: bool) -> Error:
    """What kind of error a wrong sound is. A trace in place of a last hiss is what was left of the sound before."""
    segment = sound.placed.segment
    is_lost = ends_word and segment.label in ("S", "Z") and sound.closest not in ("TH", "DH")
    is_lost = is_lost and _is_a_trace(sound.closest, sound.sureness, segment, ends_word)
    if is_lost or sound.placed.fate == "dropped" or sound.closest == SILENCE:
        return "omitted"
    return "replaced" if sound.sureness >= _PLAIN and sound.closest not in sound.placed.accepted else "distorted"


def why_no_verdict(timed: TimedText) -> NoVerdict | None:
    if timed.is_a_try and timed.speech.sum() >= _FEWEST_FRAMES:
        return None
    voice_like = timed.posteriors[:, [sound not in _LIKE_NOISE for sound in timed.sound_set]].sum(axis=1) > 0.7
    return NoVerdict.OTHER_WORDS if voice_like.sum() >= _FEWEST_FRAMES else NoVerdict.NO_SPEECH
