"""What a teacher would say of an English sound: how to make it, and how to mend each common confusion."""

import functools
from dataclasses import dataclass

from articulens.language.sounds import descriptions, is_among, rows_of


@dataclass(frozen=True)
class WrittenCue:
    """A row of cues.tsv."""

    meant: str
    said: str
    place: str
    part: str
    cue: str
    curled: str

    def text(self, *, retroflex: bool) -> str:
        return self.curled if retroflex and self.curled else self.cue


@functools.cache
def written_cues() -> tuple[WrittenCue, ...]:
    return tuple(rows_of("cues", WrittenCue))


def written_cue(meant: str, said: str, places: frozenset[str]) -> WrittenCue | None:
    """The cue for one sound said for another. Silence is `said` for a dropped sound, and `meant` for an added one."""
    fitting = (row for row in written_cues() if is_among(meant, row.meant) and is_among(said, row.said))
    return next((row for row in fitting if not row.place or row.place in places), None)


def how_to_make(sound: str, *, retroflex: bool = False) -> str:
    description = descriptions()[sound]
    return description.curled if retroflex and description.curled else description.how
