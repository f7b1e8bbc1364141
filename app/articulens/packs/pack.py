"""The pack format: a folder, read lazily. docs/formats.md describes its files."""

import dataclasses
import io
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import numpy as np

from articulens.audio.files import decode_audio
from articulens.head.outline import Outline
from articulens.hearing import FeatureSet, networks_mark
from articulens.language.base import Language
from articulens.language.corpus import CorpusLanguage
from articulens.language.english import ENGLISH
from articulens.language.text import Readings, Word, shown_text
from articulens.packs.source import Articulation, Voice
from articulens.storage import read_as, write_record
from cgmr_core.adaptation.data import Reference
from cgmr_core.archive import load_model
from cgmr_core.arrays import FRAME_RATE, Floats, Ints
from cgmr_core.errors import InputError
from cgmr_core.features import with_deltas
from cgmr_core.hmm.models import PhoneModels
from cgmr_core.messages import tr
from cgmr_core.mixture import Mixture
from cgmr_core.phones import PHONES, SILENCE, Segment, frame_labels

PromptKind: TypeAlias = Literal["sentence", "word", "syllable", "recording"]
_HEAD_MM, _ROOM_MM = 200, 1e7


@dataclass(frozen=True)
class Prompt:
    """One thing that the reference says. `text` may give sounds in brackets; a "recording" has no text.

    `frames` are its rows in the pack's movement; `speech` is the part of those left after trimming silence,
    counted from the prompt's start; `rows` are where that part lies in a reference model's frames.
    """

    id: str
    text: str
    kind: PromptKind
    frames: slice = field(hash=False)
    speech: slice = field(hash=False)
    rows: slice = field(hash=False)
    phones: tuple[Segment, ...] = field(hash=False)
    words: tuple[Segment, ...] = field(hash=False)

    @property
    def title(self) -> str:
        """What a person is shown."""
        return shown_text(self.text) or self.id

    @property
    def name(self) -> str:
        """What names it in practice: its text, or its id if it has none."""
        return self.text or self.id

    def labelled_words(self) -> tuple[Word, ...]:
        """Its words with the sounds that its own labels give them."""
        spoken = [phone for phone in self.phones if phone.label != SILENCE]
        words = (
            (word.label, tuple(phone.label for phone in spoken if word.start <= phone.middle < word.end))
            for word in self.words or [Segment(self.title, 0, np.inf)]
        )
        return tuple(Word(spelling, (phones,), True) for spelling, phones in words if phones)

    @property
    def speech_seconds(self) -> float:
        return (self.speech.stop - self.speech.start) / FRAME_RATE

    def to_record(self) -> dict[str, Any]:
        spans = {name: [getattr(self, name).start, getattr(self, name).stop] for name in ("frames", "speech", "rows")}
        timed = {
            name: [[part.label, round(part.start, 3), round(part.end, 3)] for part in getattr(self, name)]
            for name in ("phones", "words")
        }
        return {"id": self.id, "text": self.text, "kind": self.kind, **spans, **timed}


_Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0)]
_Seconds: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


class _PromptRecord(msgspec.Struct):
    id: str
    text: str
    kind: PromptKind
    frames: tuple[_Count, _Count]
    speech: tuple[_Count, _Count]
    rows: tuple[_Count, _Count]
    phones: list[tuple[str, _Seconds, _Seconds]]
    words: list[tuple[str, _Seconds, _Seconds]]

    def prompt(self) -> Prompt:
        frames, speech, rows = starmap(slice, (self.frames, self.speech, self.rows))
        phones, words = (tuple(starmap(Segment, tier)) for tier in (self.phones, self.words))
        return Prompt(self.id, self.text, self.kind, frames, speech, rows, phones, words)


class _Prompts(msgspec.Struct):
    prompts: Annotated[list[_PromptRecord], msgspec.Meta(min_length=1)]


class _StoredOutline(msgspec.Struct):
    outline: dict[str, Any]


@dataclass(frozen=True)
class Manifest:
    """`revision` differs for every build, which tells a profile that it must be fitted again.

    `networks` is the mark of the networks whose outputs the models were trained on.
    """

    name: str
    revision: str
    voice: Voice
    articulation: Articulation
    language: str
    credits: str
    channels: tuple[str, ...]
    phone_set: tuple[str, ...]
    speech_seconds: float
    networks: str

    def save(self, folder: Path) -> None:
        write_record(folder / "manifest.json", {"units": "mm"} | dataclasses.asdict(self))


@dataclass(frozen=True)
class Compact:
    """Frames in half precision, about their mean: good to 0.02 mm."""

    mean: Floats
    offsets: Floats

    @classmethod
    def of(cls, frames: Floats) -> "Compact":
        mean = frames.mean(axis=0, dtype=np.float64).astype(np.float32)
        return cls(mean, (frames - mean).astype(np.float16))

    def frames(self) -> Floats:
        return self.mean + self.offsets


@dataclass(frozen=True)
class Acoustics:
    """For every row of the reference models: the normalised MFCC, and the articulation that each network heard."""

    mfcc: Compact
    replay: Compact
    live: Compact


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_as(folder / "manifest.json", Manifest)
        self._references: dict[FeatureSet, Reference] = {}

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def channels(self) -> tuple[str, ...]:
        return self.manifest.channels

    @property
    def label(self) -> str:
        """The name with the two labels that go wherever it is shown."""
        return f"{self.name} ({self.voice_title}, {self.movement_title})"

    @property
    def voice_title(self) -> str:
        return tr("synthetic voice") if self.manifest.voice == "synthetic" else tr("recorded voice")

    @property
    def movement_title(self) -> str:
        return tr("modelled articulation") if self.manifest.articulation == "modelled" else tr("measured articulation")

    @property
    def has_labels(self) -> bool:
        """Whether its prompts have timed phones."""
        return bool(self.manifest.phone_set)

    @property
    def is_current(self) -> bool:
        """Whether its models were trained on today's networks. If not, they serve less well until they are."""
        return self.manifest.networks == networks_mark()

    @cached_property
    def language(self) -> Language:
        if self.manifest.phone_set == PHONES:
            return ENGLISH
        return CorpusLanguage(self.name, self.manifest.phone_set, self._labelled_words)

    def readings(self, text: str) -> list[Readings]:
        """The good ways to read each piece of `text`. A prompt that has labels but no text is known by its id."""
        is_id = self.manifest.articulation == "measured" and any(not p.text for p in self.prompts_saying(text))
        return [(labelled,)] if is_id and (labelled := self._labelled_words(text)) else self.language.readings(text)

    def words(self, text: str) -> tuple[Word, ...]:
        """The usual reading."""
        return tuple(word for usual, *_ in self.readings(text) for word in usual)

    def prompts_saying(self, text: str) -> list[Prompt]:
        """Those with the words of `text`, any that has exactly that text first."""
        return sorted(self._by_words.get(self.language.key(text), ()), key=lambda prompt: prompt.name != text)

    @cached_property
    def _by_words(self) -> dict[tuple[str, ...], list[Prompt]]:
        found: dict[tuple[str, ...], list[Prompt]] = {}
        for prompt in self.prompts:
            found.setdefault(self.language.key(prompt.name), []).append(prompt)
        return found

    def _labelled_words(self, text: str) -> tuple[Word, ...]:
        named = self.prompts_saying(text) or [prompt for prompt in self.prompts if prompt.id == text]
        return named[0].labelled_words() if named else ()

    @cached_property
    def outline(self) -> Outline:
        path = self.folder / "outline.json"
        try:
            outline = Outline.from_record(read_as(path, _StoredOutline).outline)
        except InputError as error:
            raise error.about(path) from error
        if np.abs(outline.roof).max() > _HEAD_MM or np.abs(outline.shift).max() > _ROOM_MM:
            raise InputError("damaged (it is not the shape of a head).", file=path)
        return outline

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        """Every prompt, in the order for enrolment: the first ones cover the sounds most widely."""
        return tuple(record.prompt() for record in read_as(self.folder / "prompts.json", _Prompts).prompts)

    def check(self) -> None:
        """Refuse a pack whose outline is damaged, or whose prompts do not fit each other and its movement."""
        frames = rows = 0
        for prompt in self.prompts:
            if (prompt.frames.start, prompt.rows.start) != (frames, rows) or not self._is_sound(prompt):
                raise InputError("damaged (at the prompt “{0}”).", prompt.id[:40], file=self.folder / "prompts.json")
            frames, rows = prompt.frames.stop, prompt.rows.stop
        if self._movement.shape != (frames, len(self.channels)):
            raise InputError("damaged (its prompts do not fit the movement).", file=self.folder / "prompts.json")
        _ = self.outline

    def _is_sound(self, prompt: Prompt) -> bool:
        length, speech = prompt.frames.stop - prompt.frames.start, prompt.speech
        return (
            speech.start < speech.stop <= length
            and speech.stop - speech.start == prompt.rows.stop - prompt.rows.start
            and bool(prompt.phones) == self.has_labels
            and {phone.label for phone in prompt.phones} <= set(self.manifest.phone_set)
            and all(part.start <= part.end <= length / FRAME_RATE + 1 for part in (*prompt.phones, *prompt.words))
        )

    def audio(self, prompt: Prompt) -> Floats:
        return decode_audio(io.BytesIO(self.opus(prompt)), str(self.folder / "audio.zip"))

    def opus(self, prompt: Prompt) -> bytes:
        try:
            with zipfile.ZipFile(self.folder / "audio.zip") as archive:
                return archive.read(f"{prompt.frames.start}.opus")
        except (OSError, KeyError, zipfile.BadZipFile) as error:
            raise InputError("missing or damaged.", file=self.folder / "audio.zip") from error

    def positions(self, prompt: Prompt) -> Floats:
        """The reference's movement (frames, channels) over the whole of the prompt's audio."""
        return self._movement[prompt.frames]

    def mixture(self, kind: FeatureSet) -> Mixture:
        """The mixture of [x, y, Δy]."""
        return load_model(self.folder / f"mixture-{kind}.npz", Mixture)

    def reference(self, kind: FeatureSet) -> Reference:
        if kind not in self._references:
            acoustic = self.acoustic_frames(kind)
            frames = np.hstack([acoustic, self.articulatory_frames])
            self._references[kind] = Reference(frames, acoustic.shape[1], self.mixture(kind))
        return self._references[kind]

    def acoustic_frames(self, kind: FeatureSet) -> Floats:
        """x, for each row of a reference model."""
        stored = load_model(self.folder / "acoustics.npz", Acoustics)
        if kind is FeatureSet.MFCC:
            return stored.mfcc.frames()
        return kind.features(stored.mfcc.frames(), (stored.live if kind is FeatureSet.LIVE else stored.replay).frames())

    @cached_property
    def articulatory_frames(self) -> Floats:
        """[y, Δy], for each row of a reference model."""
        return np.concatenate([with_deltas(self.positions(prompt))[prompt.speech] for prompt in self.prompts])

    @cached_property
    def phone_models(self) -> PhoneModels:
        """The 2012 paper's HMMs, on normalised MFCC. Only a pack that `has_labels` has them."""
        return load_model(self.folder / "phones.npz", PhoneModels)

    @cached_property
    def row_phones(self) -> Ints:
        """For each row of a reference model, its index in the phone set."""
        return np.concatenate(
            [
                frame_labels(prompt.phones, prompt.speech.stop, self.manifest.phone_set)[prompt.speech]
                for prompt in self.prompts
            ]
        )

    @cached_property
    def spread(self) -> Floats:
        """The standard deviation of each channel."""
        return self._movement[::7].std(axis=0)

    @cached_property
    def _movement(self) -> Floats:
        return load_model(self.folder / "movement.npz", Compact).frames()
