"""How many tries were right."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Tally:
    correct: int = 0
    close: int = 0
    total: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.correct + other.correct, self.close + other.close, self.total + other.total)

    @property
    def percent(self) -> int:
        """Halves are rounded up, as by hand."""
        return (200 * self.correct + self.total) // (2 * self.total)

    def __str__(self) -> str:
        return f"{self.correct}/{self.total} ({self.percent}%)" if self.total else "–"


Series = dict[date, Tally]
