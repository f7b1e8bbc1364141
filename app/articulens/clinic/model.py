"""What the clinic keeps. The annotations are also the rules that a record read from a file must meet."""

import uuid
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from articulens.language.base import Position
from articulens.storage import MAX_NAME_LENGTH
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Origin
from cgmr_core.errors import InputError
from cgmr_core.messages import to_translate, tr
from cgmr_core.phones import IPA

MAX_ITEM_LENGTH = 300
MAX_LIST_ITEMS = 5000
MAX_NOTE_LENGTH = 200_000
MAX_TRIALS = 5000
OTHER_ERRORS = (
    to_translate("left out"),
    to_translate("distorted"),
    to_translate("lateral"),
    to_translate("interdental"),
)
"""Usual errors that are not another sound of English."""

Id: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Note: TypeAlias = Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]
Text: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_ITEM_LENGTH)]
Texts: TypeAlias = Annotated[tuple[Text, ...], Meta(max_length=MAX_LIST_ITEMS)]
Phone: TypeAlias = Annotated[str, Meta(pattern=rf"\A({'|'.join(IPA)})\Z")]
PhoneOrNone: TypeAlias = Annotated[str, Meta(pattern=rf"\A(SIL|{'|'.join(IPA)})\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Amount: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_TRIALS)]
Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]
MoveKind: TypeAlias = Literal["skip", "up", "down", "feedback", "next phase"]


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> datetime:
    return datetime.now().astimezone()


class Level(StrEnum):
    SYLLABLE = "syllable"
    WORD = "word"
    PHRASE = "phrase"
    SENTENCE = "sentence"

    @property
    def plural(self) -> str:
        names = {"syllable": tr("syllables"), "word": tr("words"), "phrase": tr("phrases"), "sentence": tr("sentences")}
        return names[self]


class Score(StrEnum):
    """Only CORRECT counts toward accuracy."""

    CORRECT = "correct"
    CLOSE = "close"
    INCORRECT = "incorrect"


class Phase(StrEnum):
    BEFORE = to_translate("probe before")
    PRACTICE = to_translate("practice")
    AFTER = to_translate("probe after")
    HOMEWORK = to_translate("homework")

    @property
    def shown(self) -> str:
        return tr(self.value)

    @property
    def is_probe(self) -> bool:
        return self in (Phase.BEFORE, Phase.AFTER)


class Feedback(StrEnum):
    """How many practice trials show the moving picture. FADE takes the other three in turn, a third each."""

    FADE = "fade"
    EVERY = "every"
    HALF = "half"
    NONE = "none"


@dataclass(frozen=True)
class Consent:
    """Without `recordings`, no sound of the client's is kept."""

    recordings: bool = False
    given_by: Note = ""
    given_on: date | None = None
    note: Note = ""


@dataclass(frozen=True)
class Client:
    name: Name
    notes: Note = ""
    reads: bool = True
    consent: Consent = Consent()
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Target:
    """A sound to work on. No `position` means anywhere in a word; `level` is where the next session starts."""

    client_id: Id
    sound: Phone
    position: Position | None = None
    error: Note = ""
    level: Level = Level.WORD
    active: bool = True
    probe_words: Texts = ()
    id: Id = field(default_factory=new_id)

    @property
    def title(self) -> str:
        return sound_title(self.sound, self.position)

    @property
    def error_title(self) -> str:
        return tr("said as /{0}/", IPA[self.error]) if self.error in IPA else tr(self.error)


def sound_title(sound: str, position: Position | None) -> str:
    where = {"start": tr("initial"), "middle": tr("medial"), "end": tr("final"), None: tr("anywhere")}
    return f"/{IPA[sound]}/ {where[position]}"


@dataclass(frozen=True)
class WordList:
    name: Name
    sound: Phone
    position: Position | None
    level: Level
    items: Texts
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Rule:
    """After each block of `out_of` trials: up a level with at least `up` correct, down with at most `down`."""

    up: Amount = 8
    down: Count = 5
    out_of: Amount = 10
    applies: bool = True

    def __post_init__(self) -> None:
        if not self.down < self.up <= self.out_of:
            raise InputError("Stepping up must need more correct trials than stepping down, and at most a whole block.")


@dataclass(frozen=True)
class Options:
    """`trials` counts practice alone. In blocked order each item comes `repeats` times in a row."""

    trials: Count = 200
    random_order: bool = False
    repeats: Amount = 5
    rule: Rule = Rule()
    feedback: Feedback = Feedback.FADE
    self_rating: bool = False
    play_model: bool = False
    probe_before: bool = True
    probe_after: bool = True


@dataclass(frozen=True)
class Course:
    """One target's material for a session. A probe has the `untreated` words, and `treated` ones from practice."""

    target_id: Id
    level: Level
    items: dict[Level, Texts]
    untreated: Texts
    treated: Texts
    list_id: Id | None = None


@dataclass(frozen=True)
class Plan:
    courses: tuple[Course, ...] = ()
    options: Options = Options()


@dataclass(frozen=True)
class Move:
    """Something other than a score that the clinician did, once `after` trials had been scored."""

    after: Count
    kind: MoveKind


@dataclass(frozen=True)
class Session:
    """A visit, or the homework with the same `id`. `revision` counts its changes, to tell when two windows clash."""

    client_id: Id
    started: Moment = field(default_factory=now)
    plan: Plan = Plan()
    moves: tuple[Move, ...] = ()
    finished: bool = False
    homework: bool = False
    note: Note = ""
    revision: Count = 0
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Trial:
    """One try. `score` is the clinician's; `feedback` says whether the moving picture was due."""

    session_id: Id
    number: Count
    target_id: Id
    phase: Phase
    level: Level
    text: Text
    treated: bool = True
    feedback: bool = False
    recorded: bool = False
    score: Score | None = None
    self_rating: Score | None = None
    at: Moment = field(default_factory=now)
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Opinion:
    """The app's view of a trial's target sound, as given at the time. `adapted`: with the speaker's profile."""

    trial_id: Id
    score: Annotated[float, Meta(ge=0, le=1)] | None
    verdict: Literal["right", "wrong", "unsure"]
    heard: PhoneOrNone | None
    adapted: bool

    @classmethod
    def of(cls, trial_id: str, attempt: Attempt) -> "Opinion":
        """Words that could not be followed get "unsure"."""
        sound, adapted = attempt.sound, bool(attempt.track and attempt.track.origin is Origin.ADAPTED)
        said = (sound.score, sound.verdict, sound.heard) if sound else (None, "unsure", None)
        return cls(trial_id, *said, adapted)


@dataclass(frozen=True)
class Rescore:
    """A probe trial's score when heard again, blind. The first score stays as it was."""

    trial_id: Id
    score: Score
    at: Moment = field(default_factory=now)


@dataclass(frozen=True)
class Exercise:
    target_id: Id
    sound: Phone
    position: Position | None
    level: Level
    text: Text


@dataclass(frozen=True)
class Assignment:
    """Homework: each exercise `repeats` times a day. It names the client by `client_id` alone."""

    client_id: Id
    title: Name
    message: Note
    exercises: Annotated[tuple[Exercise, ...], Meta(min_length=1, max_length=MAX_LIST_ITEMS)]
    repeats: Amount
    dialect: tuple[tuple[Phone, PhoneOrNone], ...] = ()
    retroflex: bool = False
    made: Moment = field(default_factory=now)
    id: Id = field(default_factory=new_id)
