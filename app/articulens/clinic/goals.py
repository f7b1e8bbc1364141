"""How far a target has come toward its goal."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from articulens.clinic.model import Goal, Level, Support
from articulens.tally import Series, Tally
from cgmr_core.messages import tr

FEWEST_TRIALS = 10
"""A day with fewer trials that count toward the goal neither meets nor misses it."""


def usual_goal() -> Goal:
    """What a new target's form begins with."""
    return Goal(by=date.today() + timedelta(weeks=12))


def counts_toward(goal: Goal, level: Level, support: Support | None) -> bool:
    """A trial whose support was not recorded may have had any."""
    return level.rank >= goal.level.rank and (support or Support.CUED).rank <= goal.support.rank


@dataclass(frozen=True)
class GoalProgress:
    """By date, the practice with little enough help: `at_level` of the goal, and `pooled` with the levels above."""

    goal: Goal
    at_level: Series = field(default_factory=dict)
    pooled: Series = field(default_factory=dict)

    @property
    def days(self) -> Series:
        """The goal's own level where that meets it, since doing well there is what leads to harder trials."""
        own = {
            day: tally for day, tally in self.at_level.items() if tally.total >= FEWEST_TRIALS and self._meets(tally)
        }
        return self.pooled | own

    @property
    def latest(self) -> tuple[date, Tally] | None:
        return max(self.days.items(), key=lambda each: each[0], default=None)

    @property
    def run(self) -> int:
        """On how many days running, up to the latest, the criterion was met."""
        return self._runs()[-1][1] if self._runs() else 0

    @property
    def met_on(self) -> date | None:
        return next((day for day, run in self._runs() if run >= self.goal.sessions), None)

    def until(self, day: date) -> "GoalProgress":
        earlier = ({when: each[when] for when in each if when <= day} for each in (self.at_level, self.pooled))
        return GoalProgress(self.goal, *earlier)

    @property
    def status(self) -> str:
        """For the clinician."""
        if not self.latest:
            return tr("No practice at that level, with so little help, is on record yet.")
        latest = tr("Latest: {0} on {1}.", self.latest[1], self.latest[0])
        if self.latest[1].total < FEWEST_TRIALS:
            latest = tr("Latest: {0} on {1}, too few trials to count.", self.latest[1], self.latest[0])
        if self.met_on:
            return f"{tr('Met on {0}.', self.met_on)} {latest}"
        return f"{latest} {tr('At criterion in {0} of {1} sessions running.', self.run, self.goal.sessions)}"

    def _meets(self, tally: Tally) -> bool:
        return 100 * tally.correct >= self.goal.percent * tally.total

    def _runs(self) -> list[tuple[date, int]]:
        runs = [(date.min, 0)]
        for day, tally in sorted(self.days.items(), key=lambda each: each[0]):
            if tally.total >= FEWEST_TRIALS:
                runs.append((day, runs[-1][1] + 1 if self._meets(tally) else 0))
        return runs[1:]


def goal_title(goal: Goal) -> str:
    helps = {
        Support.INDEPENDENT: tr("{0}% in {1}, independently, in {2} sessions running"),
        Support.IMITATED: tr("{0}% in {1}, after a model at most, in {2} sessions running"),
        Support.CUED: tr("{0}% in {1}, with any help, in {2} sessions running"),
    }
    title = helps[goal.support].format(goal.percent, goal.level.plural, goal.sessions)
    return tr("{0}, by {1}", title, goal.by) if goal.by else title
