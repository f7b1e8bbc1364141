"""A track: one utterance with its movement and timed sounds, ready to be shown."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

import numpy as np

from articulens.audio.files import read_audio
from articulens.feedback.compare import compare
from articulens.feedback.result import Comparison, NoVerdict, Sound, Stress
from articulens.feedback.targets import text_target, trajectory
from articulens.inversion.movement import Movement
from articulens.inversion.speaker import Speaker
from articulens.language.base import Focus, Position
from articulens.language.dictionary import Pronunciation
from articulens.language.notation import NOTATION
from articulens.language.text import shown_text, spellings
from articulens.packs.catalogue import BUILT_IN
from articulens.packs.pack import Pack, Prompt
from articulens.takes.models import model_recording, reading_of
from articulens.transcripts import transcript_of
from articulens.voice.speaking import Voice
from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats
from cgmr_core.articulation import articulate
from cgmr_core.errors import InputError
from cgmr_core.phones import FRICATIVES, SILENCE, VOWELS, WEAK_VOWELS, Segment

MAX_FILE_SECONDS = 3600


class Origin(Enum):
    """Where a track's sound and movement come from."""

    REFERENCE = auto()
    TEACHER = auto()
    """A teacher's voice, with the reference's movement at its timing."""
    VOICE = auto()
    """The synthetic model voice, likewise. The track's `caution` lists any words in which the app doubts it."""
    TEXT = auto()
    """The reference's movement for a text that it never recorded; there is no sound."""
    NONE = auto()
    """The sounds of the text are not known, so there is no movement."""
    ADAPTED = auto()
    UNADAPTED = auto()


@dataclass(frozen=True)
class Aim:
    """A text, and what in it matters: one `sound`, perhaps at one `position`, or else its `focus`."""

    text: str
    sound: str = ""
    position: Position | None = None
    focus: Focus = Focus.WHOLE

    @property
    def shown(self) -> str:
        return shown_text(self.text)

    @property
    def is_narrow(self) -> bool:
        """Whether only some of its sounds are the point."""
        return bool(self.sound) or self.focus not in (Focus.WHOLE, Focus.STRESS)


@dataclass(frozen=True, eq=False)
class Track:
    """`phones` holds what was said, without silences. `sounds` has a verdict for each, or is empty: `problem` says why.

    The fields from there to `aside` are those of a `Comparison`.
    """

    pack: Pack
    origin: Origin
    text: str
    audio: Floats | None
    movement: Movement
    phones: tuple[Segment, ...] = ()
    words: tuple[Segment, ...] = ()
    sounds: tuple[Sound, ...] = ()
    problem: str | None = None
    no_verdict: NoVerdict | None = None
    unsaid: tuple[str, ...] = ()
    caution: str | None = None
    utterances: tuple[tuple[float, float], ...] = ()
    judged: int = 0
    aside: float = 0.0
    stresses: tuple[tuple[Segment, Stress], ...] = ()
    from_file: bool = False

    @property
    def duration(self) -> float:
        return len(self.movement.positions) / FRAME_RATE if self.audio is None else len(self.audio) / SAMPLE_RATE

    @property
    def is_estimate(self) -> bool:
        return self.origin in (Origin.ADAPTED, Origin.UNADAPTED)

    @property
    def misstressed(self) -> list[tuple[Segment, Stress]]:
        return [(word, stress) for word, stress in self.stresses if stress.advice]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Where in its word each of `phones` is spelt. An added one goes with the letters before it."""
        found: dict[int, tuple[int, int]] = {}
        for word, inside in self.in_words():
            phones = tuple(self.phones[index].label for index in inside)
            found |= zip(inside, self.pack.language.spans(word.label, phones) if word.label else (), strict=False)
        for index, sound in enumerate(self.sounds):
            if index not in found and index and self.sounds[index - 1].number == sound.number:
                found[index] = found.get(index - 1, (0, 1))
        return [found.get(index, (0, 1)) for index in range(len(self.phones))]

    def letters_of(self, index: int) -> str:
        """Those that spell one of `sounds`."""
        return self.sounds[index].word[slice(*self.spans[index])]

    @property
    def signs(self) -> list[str]:
        """What each of `phones` is shown as: its symbol, or its letters if the person prefers."""
        return self.symbols if NOTATION.symbols or not self.pack.language.fits_network else self._letters

    @cached_property
    def _letters(self) -> list[str]:
        found = [self.pack.language.letters(phone.label) for phone in self.phones]
        for word, inside in self.in_words():
            for index in inside if word.label else ():
                found[index] = word.label[slice(*self.spans[index])]
        return found

    @cached_property
    def symbols(self) -> list[str]:
        """How each of `phones` is written, with /ə/ and the marks of its word's syllables and stress."""
        language, ways = self.pack.language, dict[tuple[str, Pronunciation], Pronunciation]()
        with suppress(InputError):
            for word in (word for piece in self.pack.readings(self.text) for words in piece for word in words):
                ways |= {
                    (word.spelling, plain): way
                    for plain, way in zip(word.pronunciations[::-1], word.stressed[::-1], strict=True)
                }
        found = [language.symbol(each.label) for each in self.sounds or self.phones]
        for said, inside in self.in_words():
            if way := ways.get((said.label, tuple(self.phones[index].label for index in inside))):
                for index, symbol in zip(inside, language.symbols(way), strict=True):
                    found[index] = symbol
        return found

    def in_words(self) -> list[tuple[Segment, list[int]]]:
        """Each word, with the indices of its phones, less any that were added."""
        meant = [i for i in range(len(self.phones)) if not (self.sounds and self.sounds[i].error == "added")]
        middles = [self.phones[index].middle for index in meant]
        words = self.words or [Segment("", 0, np.inf)]
        return [(word, meant[bisect_left(middles, word.start) : bisect_left(middles, word.end)]) for word in words]

    def pose_at(self, seconds: float) -> tuple[Floats, float, float]:
        """Positions, voicing and frication, interpolated between frames so that slow playback is smooth."""
        movement, last = self.movement, len(self.movement.positions) - 1
        frame = min(max(seconds * FRAME_RATE, 0), last)
        before, share = int(frame), frame % 1
        positions, voicing, frication = (
            (1 - share) * values[before] + share * values[min(before + 1, last)]
            for values in (movement.positions, movement.voicing, movement.frication)
        )
        return positions, float(voicing), float(frication)

    def places_of(self, aim: Aim) -> list[int]:
        """The indices of the phones that the aim is about."""
        if not aim.sound:
            return [index for index in range(len(self.sounds)) if self._is_in_focus(index, aim.focus)]
        return [
            index
            for _, inside in self.in_words()
            for rank, index in enumerate(inside)
            if self.phones[index].label == aim.sound and aim.position in (None, Position.of(rank, len(inside)))
        ]

    def _is_in_focus(self, index: int, focus: Focus) -> bool:
        sound = self.sounds[index]
        before, after = (
            [other for other in side if other.number == sound.number]
            for side in (self.sounds[max(index - 1, 0) : index], self.sounds[index + 1 : index + 3])
        )
        match focus:
            case Focus.ENDING:
                return (
                    sound.word.endswith(("s", "ed")) and self.spans[index][1] > len(sound.word) - 2 and len(after) < 2
                )
            case Focus.CLUSTER:
                joined = sound.phone not in VOWELS and any(one.phone not in VOWELS for one in before + after[:1])
                return joined or any(one.error == "added" for one in (sound, *before, *after[:1]))
            case Focus.WEAK:
                return sound.label in WEAK_VOWELS
        return True

    def worst_of(self, aim: Aim) -> int | None:
        """The index of the sound that went worst among those that the aim is about."""
        return (
            min(self.places_of(aim), key=lambda index: self.sounds[index].need, default=None) if self.sounds else None
        )

    def meets(self, aim: Aim) -> bool:
        """One sound must be plainly right. Of several, none may be wrong, and most must be right."""
        verdicts = [self.sounds[index].verdict for index in self.places_of(aim)] if self.sounds else []
        if aim.sound:
            return set(verdicts) == {"right"}
        if aim.focus is Focus.STRESS:
            return not self.misstressed and any(stress.heard for _, stress in self.stresses)
        is_whole = not (self.unsaid or (self.misstressed and not aim.is_narrow))
        return is_whole and "wrong" not in verdicts and 2 * verdicts.count("right") > len(verdicts)

    def to_mention(self, aim: Aim) -> int | None:
        """The sound that most needs work, since one cue is given at a time. The aim's own comes before any other."""
        own, worst = self.worst_of(aim), self.worst_of(Aim(aim.text))
        if own is None or worst is None:
            return worst if self.sounds else next(iter(self.places_of(aim)), None)
        if self.sounds[worst].verdict == "right" and not aim.is_narrow:  # With nothing to mend, the longest shows most.
            return max(range(len(self.phones)), key=lambda index: self.phones[index].end - self.phones[index].start)
        return worst if self.sounds[own].verdict == "right" != self.sounds[worst].verdict else own


def take_track(audio: Floats, text: str, speaker: Speaker, utterance: int | None = None) -> Track:
    """What was said, estimated from `audio`; with verdicts if there is a `text` and the pack has phone labels."""
    if not (text and speaker.pack.has_labels):
        return unscored_track(audio, text, speaker)
    found = compare(audio, text, speaker, utterance=utterance)
    track = Track(speaker.pack, _origin(speaker), text, audio, found.movement)
    if found.no_verdict:
        # Other words may have been said, so the text's sounds would be false labels.
        return replace(track, problem=found.problem, no_verdict=found.no_verdict)
    sounds = tuple(sorted((*_said(found), *found.added), key=lambda sound: sound.start))
    same = {name: getattr(found, name) for name in ("unsaid", "caution", "utterances", "judged", "aside")}
    stresses = tuple((word, stress) for word, stress in zip(found.words, found.stresses, strict=False) if stress)
    return replace(track, phones=_timed(sounds), words=_said_words(found), sounds=sounds, stresses=stresses, **same)


def tolerant_track(audio: Floats, text: str, speaker: Speaker, utterance: int | None = None) -> Track:
    """The same, but a text that cannot be scored only becomes the track's problem."""
    try:
        return take_track(audio, text, speaker, utterance)
    except InputError as error:
        return unscored_track(audio, text, speaker, error.sentence)


def unscored_track(audio: Floats, text: str, speaker: Speaker, problem: str | None = None) -> Track:
    return Track(speaker.pack, _origin(speaker), text, audio, speaker.invert(audio), problem=problem)


def file_track(path: Path, text: str, speaker: Speaker) -> Track:
    """A recording of the text in the .txt beside it, or else of `text`.

    It is still shown if it cannot be scored: without sounds, and with the reason as its problem.
    """
    audio = read_audio(path, max_seconds=MAX_FILE_SECONDS)
    text = transcript_of(path) or text
    try:
        return replace(take_track(audio, text, speaker), from_file=True)
    except InputError as error:
        return unscored_track(audio, "", speaker, str(error.about(path.name)))


def reference_track(text: str, speaker: Speaker) -> Track:
    """What to aim for: a teacher's model of `text`, else the pack's recording, else movement without sound."""
    pack = speaker.pack
    if pack.has_labels and (audio := model_recording(text, pack.language)) is not None:
        return teacher_track(audio, text, speaker)
    if prompt := find_prompt(pack, text):
        positions = pack.positions(prompt)
        if speaker.retroflex and pack.manifest.articulation == "modelled":
            positions = articulate(prompt.phones, len(positions), retroflex=True)
        return _known(pack, Origin.REFERENCE, text, pack.audio(prompt), positions, prompt.phones, prompt.words)
    target = text_target(text, speaker)
    return _known(pack, Origin.TEXT, text, None, target.positions, target.phones, target.words)


def model_track(text: str, speaker: Speaker, recording: Floats | None = None) -> Track:
    """The model for a clinician's item, in the voice of `recording` if there is one.

    A clinician may use words whose sounds are not known. The head then rests, whatever is heard.
    """
    try:
        return reference_track(text, speaker) if recording is None else teacher_track(recording, text, speaker)
    except InputError:
        audio = model_recording(text) if recording is None else recording
        rest = trajectory(speaker.pack, [Segment(SILENCE, 0, 1)], 1 + (0 if audio is None else len(audio) // HOP))
        return _known(speaker.pack, Origin.NONE, text, audio, rest, (), ())


def voice_for(aim: Aim, model: Track, speaker: Speaker) -> Floats | None:
    """The model's sound; or, for a phrase that nobody has recorded, that of its word with the aim's sound."""
    words = (model_track(word, speaker) for word in spellings(aim.text))
    voiced = (word.audio for word in words if word.audio is not None and word.places_of(aim))
    return next(voiced, None) if model.audio is None else model.audio


def teacher_track(audio: Floats, text: str, speaker: Speaker, origin: Origin = Origin.TEACHER) -> Track:
    """A model's recording of `text`, with the reference's movement at its timing."""
    found = compare(audio, text, replace(speaker, profile=None))
    track = _known(speaker.pack, origin, text, audio, found.target, _timed(_said(found)), _said_words(found))
    doubted = dict.fromkeys(sound.word for sound in found.sounds if sound.verdict == "wrong" or found.problem)
    return replace(track, caution=", ".join(doubted) or None)


def wants_voice(model: Track, voice: Voice) -> bool:
    """Whether `model` has no sound, or the built-in reference's where another voice or pace was chosen."""
    is_other = model.origin is Origin.REFERENCE and model.pack.name == BUILT_IN and not voice.is_the_packs
    can_say = any(phone.label in VOWELS for phone in model.phones)  # The voice was not made for lone consonants.
    return model.pack.language.fits_network and can_say and (model.origin is Origin.TEXT or is_other)


def in_voice(model: Track, voice: Voice, speaker: Speaker) -> Track:
    """`model` as `voice` has said it, if it wants that and that has been done; and otherwise as it is."""
    audio = voice.kept(model.text) if wants_voice(model, voice) else None
    return model if audio is None else teacher_track(audio, model.text, speaker, Origin.VOICE)


def with_reference(take: Track, speaker: Speaker) -> tuple[Track, Track | None]:
    """The reference for a take's text, and the take; the take alone if the reference cannot say that text."""
    if take.text and (speaker.pack.has_labels or find_prompt(speaker.pack, take.text)):
        return reference_track(take.text, speaker), take
    return take, None


def find_prompt(pack: Pack, text: str) -> Prompt | None:
    """The pack's recording of `text`. Sounds given in brackets must be the recording's too."""
    reading = "[" in text and reading_of(text, pack.language)
    same_words = pack.prompts_saying(text)
    return next((p for p in same_words if not reading or reading_of(p.name, pack.language) == reading), None)


def _origin(speaker: Speaker) -> Origin:
    return Origin.ADAPTED if speaker.adapted else Origin.UNADAPTED


def _said(found: Comparison) -> list[Sound]:
    return [sound for sound in found.sounds if sound.error != "not_said"]


def _said_words(found: Comparison) -> tuple[Segment, ...]:
    return tuple(word for word in found.words if word.end > word.start)


def _timed(sounds: Sequence[Sound]) -> tuple[Segment, ...]:
    return tuple(Segment(sound.phone, sound.start, sound.end) for sound in sounds)


def _known(
    pack: Pack,
    origin: Origin,
    text: str,
    audio: Floats | None,
    positions: Floats,
    phones: Sequence[Segment],
    words: Sequence[Segment],
) -> Track:
    """A track whose movement is given, and whose voicing and frication are those of its phones."""
    voicing, frication = np.zeros((2, len(positions)))
    for phone in phones:
        voicing[phone.frames] = pack.language.is_voiced(phone.label)
        frication[phone.frames] = pack.language.fits_network and phone.label in FRICATIVES
    movement = Movement(pack.channels, positions, np.zeros_like(positions), voicing, frication)
    spoken = tuple(phone for phone in phones if phone.label != SILENCE)
    return Track(pack, origin, text, audio, movement, spoken, tuple(words))
