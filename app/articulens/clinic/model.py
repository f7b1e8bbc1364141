"""What the clinic keeps. The annotations are also the rules that a record read from a file must meet."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from articulens.clinic.skill import Kind, Skill
from articulens.language.base import Position
from articulens.storage import MAX_NAME_LENGTH
from articulens.takes.attempts import Attempt
from articulens.takes.tracks import Aim, Origin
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
Label: TypeAlias = Annotated[str, Meta(pattern=rf"\A({'|'.join(IPA)})[012]?\Z")]
Heard: TypeAlias = Annotated[str, Meta(pattern=rf"\A(SIL|\?|{'|'.join(IPA)})\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Amount: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_TRIALS)]
Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]
MoveKind: TypeAlias = Literal["skip", "up", "down", "feedback", "next phase"]


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> datetime:
    return datetime.now().astimezone()


class Level(StrEnum):
    SOUND = "sound"
    SYLLABLE = "syllable"
    WORD = "word"
    PHRASE = "phrase"
    SENTENCE = "sentence"

    @property
    def plural(self) -> str:
        names = {"syllable": tr("syllables"), "word": tr("words"), "phrase": tr("phrases"), "sentence": tr("sentences")}
        return names.get(self, tr("the sound alone"))

    @property
    def rank(self) -> int:
        return list(Level).index(self)


class Support(StrEnum):
    """The help that a try had, least first. IMITATED follows a model; CUED has a hint on how to make the sound."""

    INDEPENDENT = to_translate("independent")
    IMITATED = to_translate("imitated")
    CUED = to_translate("cued")

    @property
    def shown(self) -> str:
        return tr(self.value)

    @property
    def rank(self) -> int:
        return list(Support).index(self)


class Activity(StrEnum):
    """LEVELS moves up and down by the rule. PAIRS are minimal pairs; CHAINS go from a syllable to its phrase."""

    LEVELS = "levels"
    PAIRS = "pairs"
    CHAINS = "chains"


class Score(StrEnum):
    """Only CORRECT counts toward accuracy."""

    CORRECT = "correct"
    CLOSE = "close"
    INCORRECT = "incorrect"


class Phase(StrEnum):
    BEFORE = to_translate("probe before")
    LISTENING = to_translate("listening")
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
    born: date | None = None
    discharged: date | None = None
    earlier_consents: tuple[Consent, ...] = ()
    """Oldest first."""

    def age_in_months(self, day: date) -> int | None:
        if not (born := self.born):
            return None
        return 12 * (day.year - born.year) + day.month - born.month - (day.day < born.day)


@dataclass(frozen=True)
class Goal:
    """`percent` correct at `level` or above, with no more help than `support`, on `sessions` days running."""

    percent: Annotated[int, Meta(ge=1, le=100)] = 80
    level: Level = Level.WORD
    support: Support = Support.INDEPENDENT
    sessions: Annotated[int, Meta(ge=1, le=20)] = 3
    by: date | None = None


@dataclass(frozen=True)
class Target:
    """Something to work on, with the fields of its `Skill`. `level` is where the next session starts."""

    client_id: Id
    sound: Phone
    position: Position | None = None
    error: Note = ""
    level: Level = Level.WORD
    active: bool = True
    probe_words: Texts = ()
    id: Id = field(default_factory=new_id)
    kind: Kind = Kind.SOUND
    detail: Annotated[str, Meta(max_length=40)] = ""
    sounds: tuple[Phone, ...] = ()
    goal: Goal | None = None

    def __post_init__(self) -> None:
        if self.detail or self.kind is Kind.PATTERN:
            self.skill  # noqa: B018  It refuses an unknown one.

    @classmethod
    def on(cls, client_id: str, skill: Skill, **others: Any) -> "Target":
        return cls(client_id, **vars(skill), **others)

    @property
    def skill(self) -> Skill:
        return Skill(self.sound, self.position, self.kind, self.detail, self.sounds)

    @property
    def title(self) -> str:
        return self.skill.title

    @property
    def described(self) -> str:
        return f"{self.title}, {self.error_title}" if self.error else self.title

    def is_lacking_in(self, text: str, level: Level) -> bool:
        return self._skill_at(level).is_lacking_in(text)

    def aim(self, text: str, level: Level) -> Aim:
        """Where in an item the app is to listen."""
        if level is Level.SOUND:
            return Aim(text, text.partition("[")[2].rstrip("]"))
        return self._skill_at(level).aim(text)

    def _skill_at(self, level: Level) -> Skill:
        return self.skill.in_syllables if level is Level.SYLLABLE else self.skill

    @property
    def error_title(self) -> str:
        return tr("said as /{0}/", IPA[self.error]) if self.error in IPA else tr(self.error)


def sound_title(sound: str, position: Position | None) -> str:
    return Skill(sound, position).title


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
    """After each block of `out_of` trials: up a level with at least `up` correct, down with at most `down`.

    Stepping up also needs `different` items, and a block that goes well lasts until it has them. A cued try never
    helps to step up.
    """

    up: Amount = 8
    down: Count = 5
    out_of: Amount = 10
    applies: bool = True
    different: Amount = 5

    def __post_init__(self) -> None:
        if not self.down < self.up <= self.out_of:
            raise InputError("Stepping up must need more correct trials than stepping down, and at most a whole block.")


@dataclass(frozen=True)
class Options:
    """`trials` counts practice alone. In blocked order each item comes `repeats` times in a row.

    `listening` is the number of trials in which the client tells minimal pairs apart, before they say them.
    `plant` shows the picture that grows with each try.
    """

    trials: Count = 100
    random_order: bool = False
    repeats: Amount = 2
    rule: Rule = Rule()
    feedback: Feedback = Feedback.FADE
    self_rating: bool = False
    play_model: bool = False
    probe_before: bool = True
    probe_after: bool = True
    listening: Count = 10
    plant: bool = True


@dataclass(frozen=True)
class Course:
    """One target's material for a session. A probe has the `untreated` words, and `treated` ones from practice.

    Each of `pairs` is a word with the target, and the word that an error turns it into.
    """

    target_id: Id
    level: Level
    items: dict[Level, Texts]
    untreated: Texts
    treated: Texts
    list_id: Id | None = None
    activity: Activity = Activity.LEVELS
    pairs: tuple[tuple[Text, Text], ...] = ()
    chains: tuple[Annotated[tuple[tuple[Level, Text], ...], Meta(min_length=1)], ...] = ()


@dataclass(frozen=True)
class Plan:
    """`usual_trials` is the number that suited the client's age when the plan was made."""

    courses: tuple[Course, ...] = ()
    options: Options = Options()
    usual_trials: Count = 0


@dataclass(frozen=True)
class Move:
    """Something other than a score that the clinician did, once `after` trials had been scored."""

    after: Count
    kind: MoveKind


@dataclass(frozen=True)
class Session:
    """A visit, or the homework with the same `id`. `revision` counts its changes, to tell when two windows clash.

    Each member of a group has a session of their own, with the same `group_id`.
    """

    client_id: Id
    started: Moment = field(default_factory=now)
    plan: Plan = Plan()
    moves: tuple[Move, ...] = ()
    finished: bool = False
    homework: bool = False
    note: Note = ""
    revision: Count = 0
    id: Id = field(default_factory=new_id)
    group_id: Id | None = None


@dataclass(frozen=True)
class Trial:
    """One try. `score` is the clinician's; `feedback` says whether the moving picture was due.

    `foil` is the other word of a minimal pair. `support` is None where it is not known, as for homework.
    """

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
    support: Support | None = None
    foil: Annotated[str, Meta(max_length=MAX_ITEM_LENGTH)] = ""


@dataclass(frozen=True)
class Opinion:
    """The app's view of a trial's target sound, as given at the time. `adapted`: with the speaker's profile."""

    trial_id: Id
    score: Annotated[float, Meta(ge=0, le=1)] | None
    verdict: Literal["right", "wrong", "unsure"]
    heard: PhoneOrNone | None
    adapted: bool

    @classmethod
    def of(cls, trial_id: str, attempt: Attempt, aims: Iterable[Aim] = ()) -> "Opinion":
        """Of the attempt's own aim and any other `aims`, the worst. Words that could not be followed get "unsure"."""
        sounds = (replace(attempt, aim=aim).sound for aim in (attempt.aim, *aims))
        sound = min(filter(None, sounds), key=lambda sound: sound.need, default=None)
        adapted = bool(attempt.track and attempt.track.origin is Origin.ADAPTED)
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
    """`sound` and `position` say where in its word the target is, as an `Aim` does."""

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


@dataclass(frozen=True)
class Screening:
    """One run of the screener through `words`."""

    client_id: Id
    words: Texts
    started: Moment = field(default_factory=now)
    finished: bool = False
    id: Id = field(default_factory=new_id)


@dataclass(frozen=True)
class Naming:
    """The client's word for the picture at `number`, from 0. It counts only once `confirmed`, and not if `skipped`.

    For each sound `meant`, `proposed` is what the app heard, if it was sure, and `said` what the clinician has marked.
    """

    screening_id: Id
    number: Count
    meant: tuple[Label, ...]
    said: tuple[Heard, ...]
    proposed: tuple[Heard | None, ...] = ()
    confirmed: bool = False
    skipped: bool = False
    imitated: bool = False
    recorded: bool = False
    id: Id = field(default_factory=new_id)

    def __post_init__(self) -> None:
        if len(self.said) != len(self.meant) or len(self.proposed) not in (0, len(self.meant)):
            raise InputError("A word of the screener needs one mark for each of its sounds.")

    def is_unsure(self, place: int) -> bool:
        return bool(self.proposed) and self.proposed[place] is None and not self.confirmed
