"""The prompts to render, and what has become of each."""

import json
from dataclasses import dataclass
from pathlib import Path

from articulens.language import material, wordbank
from articulens.language.base import Entry
from articulens.language.text import spellings
from articulens.packs.catalogue import open_pack
from articulens.packs.pack import Prompt

from .downloads import CACHE

ACCEPTED = CACHE / "accepted"
PACK = open_pack()


@dataclass(frozen=True)
class Verdict:
    """In a forced choice of words, `margin` is the log odds of the prompt against its best rival."""

    passed: bool
    heard: str
    margin: float | None = None


@dataclass(frozen=True)
class Item:
    """A prompt. Its `kind` names the method of `Checker` that judges it."""

    kind: str
    entry: Entry

    @property
    def id(self) -> str:
        return "-".join((self.kind, *spellings(self.entry.text))).replace("'", "_")

    @property
    def path(self) -> Path:
        return ACCEPTED / f"{self.id}.wav"

    @property
    def released(self) -> Prompt | None:
        """Its recording in today's pack."""
        return next((prompt for prompt in PACK.prompts_saying(self.entry.text) if prompt.text == self.entry.text), None)

    def verdicts(self) -> list[Verdict]:
        """The verdict on each take so far."""
        log = self.path.with_suffix(".json")
        record = json.loads(log.read_bytes()) if log.exists() else {}
        return [Verdict(**v) for v in record["verdicts"]] if record.get("text") == self.entry.text else []

    @property
    def accepted(self) -> bool:
        return any(verdict.passed for verdict in self.verdicts())


def items() -> list[Item]:
    spoken = (*wordbank.sentences(), *wordbank.words(), *material.recorded())
    found = [Item("sentence" if len(entry.pronunciations) > 1 else "word", entry) for entry in spoken]
    found += [Item("syllable", entry) for entry in wordbank.syllables()]
    return list({item.id: item for item in reversed(found)}.values())[::-1]
