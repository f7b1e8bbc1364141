"""One speaker's takes, heard and summed up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from articulens.assessment.findings import Finding, worth_working_on
from articulens.assessment.patterns import PATTERNS, PatternFinding, find_patterns
from articulens.assessment.words import SaidWord, said_words
from articulens.audio.files import audio_files, read_audio
from articulens.feedback.compare import MAX_SECONDS, compare
from articulens.feedback.result import Comparison
from articulens.inversion.speaker import Speaker
from articulens.language.english import ENGLISH
from articulens.storage import naming
from articulens.transcripts import transcript_of
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.parallel import in_batches

MAX_TAKES = 5000
MOST_SOUNDS = 6
_FEWEST_TO_BE_CLEAR = 100
"""Sounds. In fewer, even a common sound has too few chances to fail."""


@dataclass(frozen=True)
class Summary:
    """`unheard` counts the takes in which the words could not be found."""

    words: tuple[SaidWord, ...]
    takes: int
    unheard: int = 0

    @cached_property
    def findings(self) -> list[Finding]:
        return worth_working_on(self.words)[:MOST_SOUNDS]

    @cached_property
    def patterns(self) -> list[PatternFinding]:
        return find_patterns(self.words)

    @property
    def is_clear(self) -> bool:
        """Whether nothing is worth working on, and enough was heard to say so."""
        judged = sum(said is not None for word in self.words for said in word.said)
        return not (self.findings or self.patterns) and judged >= _FEWEST_TO_BE_CLEAR and 4 * self.unheard <= self.takes

    def to_record(self) -> dict[str, Any]:
        sounds = [
            {"phone": found.sound, "heard": found.heard, "errors": found.errors, "chances": found.chances}
            for found in self.findings
        ]
        found = {"sounds": sounds, "patterns": [pattern.to_record() for pattern in self.patterns]}
        return found | {"clear": self.is_clear, "takes": self.takes, "takes_not_judged": self.unheard}

    def lines(self) -> list[str]:
        """For a terminal."""
        lines = [tr("Takes judged: {0} of {1}.", self.takes - self.unheard, self.takes)]
        for found in self.findings:
            count = tr("{0}: wrong in {1} of {2}.", ENGLISH.title(found.sound), found.errors, found.chances)
            lines.append(f"{count} {ENGLISH.came_out_as(found.usually)}")
        for pattern in self.patterns:
            lines.append(tr("{0}: {1} of {2} chances.", PATTERNS[pattern.name].shown, pattern.errors, pattern.chances))
        if not (self.findings or self.patterns):
            lines.append(tr("No sound needs work.") if self.is_clear else tr("Too little was heard to tell."))
        return lines


def words_in(found: Comparison) -> list[SaidWord]:
    """None, for a take in which the text could not be found."""
    return [] if found.no_verdict else said_words((*found.sounds, *found.added))


def summary_of(takes: Iterable[list[SaidWord]]) -> Summary:
    heard = list(takes)
    return Summary(tuple(word for words in heard for word in words), len(heard), heard.count([]))


def assess_folder(folder: Path, speaker: Speaker, *, skipped: Callable[[str], None]) -> Summary:
    """Every recording in `folder`, each with its text beside it. `skipped` is told of those that cannot be judged."""
    paths = audio_files(folder)
    if not 0 < len(paths) <= MAX_TAKES:
        raise InputError("must hold from 1 to {0:,} recordings, and holds {1:,}.", MAX_TAKES, len(paths), file=folder)

    def heard(path: Path) -> list[SaidWord] | InputError:
        try:
            if not (text := transcript_of(path)):
                raise InputError("has no text. Put it in a .txt file of the same name.")
            with naming(path):
                found = compare(read_audio(path, max_seconds=MAX_SECONDS), text, speaker)
            return InputError(found.no_verdict.value, file=path) if found.no_verdict else words_in(found)
        except InputError as error:
            return error.about(path)

    takes: list[list[SaidWord]] = []
    for outcome in in_batches(heard, paths, lambda done: None):
        if isinstance(outcome, InputError):
            skipped(str(outcome))
        takes.append([] if isinstance(outcome, InputError) else outcome)
    if not any(takes):
        raise InputError("none of the recordings could be used.", file=folder)
    return summary_of(takes)
