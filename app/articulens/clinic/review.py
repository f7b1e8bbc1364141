"""Scoring recordings later, blind and shuffled: probes a second time, or homework for the first."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from articulens.clinic.corrections import delete_trial, set_score
from articulens.clinic.model import Phase, Rescore, Score, Trial
from articulens.clinic.records import FullTrial, Records

SAMPLE_SIZE = 15


def probes_to_rescore(results: Iterable[FullTrial]) -> list[FullTrial]:
    """The recorded probe trials that have no blind score yet; all of them once each has one."""
    probes = [result for result in results if result.trial.phase.is_probe and result.trial.recorded]
    return [result for result in probes if not result.rescore] or probes


def homework_to_score(results: Iterable[FullTrial]) -> list[FullTrial]:
    return [
        r for r in results if r.trial.phase is Phase.HOMEWORK and r.trial.recorded and r.counts and not r.trial.score
    ]


def sample_of(results: Sequence[FullTrial], size: int = SAMPLE_SIZE) -> list[FullTrial]:
    """Drawn by chance, and from each item in turn. The app's opinion plays no part, so the sample is a fair one."""
    seen: Counter[str] = Counter()
    ranked = []
    for result in random.sample(results, len(results)):
        seen[result.trial.text] += 1
        ranked.append((seen[result.trial.text], result))
    return [result for _, result in sorted(ranked, key=lambda each: each[0])[:size]]


class BlindScoring:
    """Each score is saved at once, so a review can be left and taken up again."""

    def __init__(self, records: Records, results: list[FullTrial]) -> None:
        self._records = records
        self.queue = random.sample(results, len(results))
        self.scores: list[Score] = []

    @property
    def trial(self) -> Trial | None:
        return self.queue[len(self.scores)].trial if len(self.scores) < len(self.queue) else None

    @property
    def agreement(self) -> tuple[int, int]:
        """How many scores were the same as the first time, of how many that had one."""
        same = [old.trial.score is new for old, new in zip(self.queue, self.scores, strict=False) if old.trial.score]
        return sum(same), len(same)

    def score(self, score: Score) -> None:
        if trial := self.trial:
            if trial.phase.is_probe:
                with self._records.writing() as rows:
                    rows.put(Rescore(trial.id, score))
            else:
                set_score(self._records, trial, score)
            self.scores.append(score)

    def skip(self) -> None:
        """Leave a recording that cannot be judged without a score."""
        if self.trial:
            del self.queue[len(self.scores)]

    def discard(self, client_id: str) -> None:
        """Delete a recording of homework that is no try of the client's, such as a parent's model."""
        if self.trial and self.trial.phase is Phase.HOMEWORK:
            delete_trial(self._records, client_id, self.trial)
            self.skip()

    def undo(self) -> None:
        if not self.scores:
            return
        before = self.queue[len(self.scores) - 1]
        if not before.trial.phase.is_probe:
            set_score(self._records, before.trial, before.trial.score)
        else:
            with self._records.writing() as rows:
                rows.delete(Rescore, before.trial.id)
                rows.add(*filter(None, [before.rescore]))
        self.scores.pop()
