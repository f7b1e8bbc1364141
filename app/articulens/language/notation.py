"""Whether sounds are written for a person as phonetic symbols, or by their letters. It is one choice for a process."""

from dataclasses import dataclass


@dataclass
class Notation:
    symbols: bool = True


NOTATION = Notation()
