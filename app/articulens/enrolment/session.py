"""Enrolment at the microphone: which prompt is next, what becomes of a take, and when there is enough."""

import importlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from articulens.audio.checks import Problem, check_take
from articulens.course.learner import Learner, learner_of
from articulens.course.placement import hear_take, is_suited, placement_of, placement_prompts
from articulens.enrolment.fitting import ENOUGH_SECONDS, fit_profile, prepare_take
from articulens.enrolment.from_folder import enrol_from_folder
from articulens.enrolment.matching import PromptMatcher
from articulens.enrolment.prompt_check import sounds_like_other_words
from articulens.packs.catalogue import open_pack
from articulens.packs.pack import Prompt
from articulens.people import EnrolmentTake, Person
from articulens.storage import read_record, write_record
from cgmr_core.arrays import Floats
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress

FEWEST_SECONDS = 5.0
"""Of speech, below which adapting is not offered."""
FAILURES_BEFORE_CHOICE = 2


@dataclass(frozen=True)
class Review:
    """What the checks made of a take."""

    audio: Floats
    problem: Problem | None
    other_words: bool


class Outcome(Enum):
    KEEP = auto()
    RETRY = auto()
    ASK = auto()
    """Let the person keep the take, try again or skip."""


class EnrolmentSession:
    """Resumes from the person's saved takes. `leave_out` says which texts must not be prompted.

    The prompts that give each sound its chances for `learner` come first, and enough is at least all of those.
    """

    def __init__(
        self,
        person: Person,
        learner: Learner | None = None,
        *,
        pictures: bool = False,
        leave_out: Callable[[str], bool] | None = None,
    ) -> None:
        self.person, self.pack, learner = person, open_pack(person.reference), learner or learner_of(person)
        prompts = [prompt for prompt in self.pack.prompts if not (leave_out and leave_out(prompt.text))]
        prompts = [prompt for prompt in prompts if is_suited(self.pack, prompt, learner, pictures=pictures)] or prompts
        test = placement_prompts(self.pack, prompts, learner, pictures=pictures)
        prompts = list(dict.fromkeys((*test, *prompts)))
        matcher = PromptMatcher(self.pack)
        self._seconds: dict[str, float] = {}
        for take in person.takes():
            prompt = matcher.match(take.key, take.text)
            self._seconds[prompt.id if prompt else take.key] = prompt.speech_seconds if prompt else take.seconds
        self._waiting = deque(prompt for prompt in prompts if prompt.id not in self._seconds)
        enough = max(ENOUGH_SECONDS, sum(prompt.speech_seconds for prompt in test))
        self._needed = min(enough, self.seconds + sum(prompt.speech_seconds for prompt in self._waiting))
        self._failures = 0
        self._tolerated = {Problem.NARROW_BAND}
        self.last: tuple[Prompt, Floats] | None = None
        """The take that was kept last."""

    @property
    def prompt(self) -> Prompt | None:
        """None once every prompt is recorded."""
        return self._waiting[0] if self._waiting else None

    @property
    def count(self) -> int:
        return len(self._seconds)

    @property
    def seconds(self) -> float:
        """How long the reference takes over the recorded prompts, so that slow speakers cover as many sounds."""
        return sum(self._seconds.values())

    @property
    def fraction(self) -> float:
        """How near there is to enough, from 0 to 1."""
        return 1.0 if self.seconds >= self._needed - 1e-6 else self.seconds / self._needed

    @property
    def can_finish(self) -> bool:
        return self.count > 0 and (self.seconds >= FEWEST_SECONDS or self.fraction == 1)

    def warm_up(self) -> None:
        """Load what `review` needs, so that the first take is checked as quickly as the rest."""
        if prompt := self.prompt:
            sounds_like_other_words(self.pack.audio(prompt), self.pack, prompt)

    def review(self, prompt: Prompt, audio: Floats) -> Review:
        """Check a take. This changes nothing, so it may run in another thread."""
        problem = check_take(audio, self.pack.audio(prompt))
        sounds_usable = problem is None or problem in self._tolerated
        return Review(
            audio, problem, sounds_usable and sounds_like_other_words(audio, self.pack, prompt, self.person.dialect)
        )

    def decide(self, review: Review) -> Outcome:
        if review.other_words:
            # Disordered speech can sound like other words, and only the person knows.
            return Outcome.ASK
        if review.problem is None or review.problem in self._tolerated:
            return Outcome.KEEP
        self._failures += 1
        return Outcome.ASK if self._failures >= FAILURES_BEFORE_CHOICE else Outcome.RETRY

    def keep(self, review: Review, microphone: str) -> EnrolmentTake:
        """Save the take for the current prompt and move on. If saving fails, nothing changes."""
        prompt = self._waiting[0]
        if not self.count and self.person.takes():  # A command has enrolled a voice under this name meanwhile.
            self.person = self.person.enrolling_anew()
        take = self.person.save_take(prompt.id, prompt.text, review.audio)
        self.person.saved()
        write_record(_microphone_path(self.person), {"name": microphone})
        if review.problem in (Problem.NOISY, Problem.CLIPPED, Problem.TOO_QUIET):
            # The room or the microphone will not change between prompts: do not ask again.
            self._tolerated.add(review.problem)
        self._seconds[prompt.id] = prompt.speech_seconds
        self.last, self._failures = (self._waiting.popleft(), review.audio), 0
        return take

    def skip(self) -> None:
        self._waiting.rotate(-1)
        self._failures = 0

    def redo_last(self) -> None:
        """Go back one prompt. Its take stays until a new one is kept."""
        if self.last:
            self._waiting.appendleft(self.last[0])
            self.last, self._failures = None, 0


def is_unfinished(person: Person) -> bool:
    """Whether the person has recordings that their profile has not been fitted to."""
    fitted = person.profile_path.stat().st_mtime if person.has_profile else 0
    try:
        return any(take.path.stat().st_mtime > fitted for take in person.takes())
    except (InputError, OSError):
        return False


def enrolled_microphone(person: Person) -> str:
    """The name of the microphone that the person last enrolled with, or "" if it is not known."""
    try:
        return str(read_record(_microphone_path(person)).get("name", ""))
    except InputError:
        return ""


def warm_up(person: Person) -> None:
    """For the worker: load what fitting needs, and prepare the takes saved so far."""
    importlib.import_module("scipy.linalg")
    for take in person.takes():
        prepare(person, take)


def prepare(person: Person, take: EnrolmentTake) -> None:
    """For the worker: do now what finishing would have to do with one take."""
    prepare_take(person, take)
    hear_take(person, take)


def finish_enrolment(person: Person, folder: Path | None, progress: Progress) -> list[str]:
    """For the worker: fit to the saved takes or a folder's, save and place the person. Returns what was left out."""
    left_out: list[str] = []
    if folder:
        enrol_from_folder(person, folder, progress, skipped=left_out.append)
        _microphone_path(person).unlink(missing_ok=True)
    else:
        fit_profile(person, progress, skipped=left_out.append)
        person.saved()
    placement_of(Person.open(person.folder))
    return left_out


def _microphone_path(person: Person) -> Path:
    return person.folder / "microphone.json"
