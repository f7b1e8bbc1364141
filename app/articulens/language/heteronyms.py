"""Words such as “record” and “live”, whose sounds depend on their sense. The word before is taken as the clue."""

import functools
from dataclasses import dataclass

from articulens.language.dictionary import Pronunciation
from articulens.language.sounds import rows_of


@dataclass(frozen=True)
class _Heteronym:
    word: str
    thing: str
    verb: str
    usual: str
    thing_after: str
    verb_after: str


def senses(spelling: str, before: str = "") -> tuple[Pronunciation, ...]:
    """Both ways to say it, the likelier first; none for any other word."""
    if not (row := _rows().get(spelling)):
        return ()
    is_thing = before in (row.thing_after or _rows()["*"].thing_after).split() or (
        row.usual == "thing" and before not in (row.verb_after or _rows()["*"].verb_after).split()
    )
    return (tuple(row.thing.split()), tuple(row.verb.split()))[:: 1 if is_thing else -1]


@functools.cache
def _rows() -> dict[str, _Heteronym]:
    return {row.word: row for row in rows_of("heteronyms", _Heteronym)}
