"""What a recording says and when: Praat TextGrids, .lab files and USC-TIMIT's .trans."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import TypeAlias

from articulens.storage import read_text
from cgmr_core.errors import InputError
from cgmr_core.phones import IPA, VOWELS, Segment

Tier: TypeAlias = Sequence[Segment]
LABEL_SUFFIXES = (".textgrid", ".trans", ".lab")
_MAX_BYTES = 20_000_000
_NO_WORD = re.compile(r"|!?sil|spn?|pau|h#|[#_*]+|<.*>|\[.*\]|\{\w\w\}|\+.+\+", re.I)
_NO_PHONE = re.compile(rf"{_NO_WORD.pattern}|sil\w+|pause|epi|br|breath|ns|lg|cg|ls", re.I)
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
# Praat reads only quoted text and free-standing numbers, so its long and short formats are one.
_PRAAT_TOKEN = re.compile(rf'"((?:[^"]|"")*+)"|(?<![^\s=])({_NUMBER})(?!\S)|!.*')
_PHONE_TIERS = (
    re.compile(r"^(?:phones?|phonemes?|mau)$", re.I),
    re.compile(r"(?<![a-z])(?:phon(?:e|eme|o)?s?|segments?|segs?|ph)(?![a-z])", re.I),
    re.compile(r"(?<![a-z])(?:phon(?!ation)|seg)", re.I),
)
_WORD_TIERS = (
    re.compile(r"^text$|^ort", re.I),
    re.compile(r"^(?:words?|mots?)$", re.I),
    re.compile(r"(?<![a-z])words?(?![a-z])", re.I),
    re.compile(r"word", re.I),
)
"""Tiers' names, the surest first."""
_SPEAKER = " - "
"""Aligners name a tier “Ann - phones”."""
# fmt: off
_TIMIT_PHONES = {
    "AX": "AH", "AX-H": "AH", "IX": "IH", "AXR": "ER", "UX": "UW", "DX": "T", "NX": "N", "HV": "HH",
    "EL": "L", "EM": "M", "EN": "N", "ENG": "NG",
}
# fmt: on


@dataclass(frozen=True)
class Labels:
    """Phones, words and sentences in order, without the pauses between them. Any of them may be missing."""

    phones: tuple[Segment, ...] = ()
    words: tuple[Segment, ...] = ()
    sentences: tuple[Segment, ...] = ()
    text: str = ""


def read_labels(path: Path, duration: float) -> Labels:
    """Read a label file. The recording's `duration` tells which unit a .lab file counts in."""
    text = unicodedata.normalize("NFC", read_text(path, max_bytes=_MAX_BYTES))
    if not text.strip():
        raise InputError("the file is empty.", file=path)
    try:
        if path.suffix.lower() == ".textgrid":
            return _textgrid(path, text)
        return _trans(path, text) if path.suffix.lower() == ".trans" else _lab(path, text, duration)
    except (ValueError, IndexError) as error:
        raise InputError("cut off or damaged.", file=path) from error


def checked_labels(path: Path, phones: Tier = (), words: Tier = (), sentences: Tier = (), *, text: str = "") -> Labels:
    """Validate what a reader found. Pauses are dropped, and slight overlaps trimmed."""

    def checked(tier: Tier, pause: re.Pattern[str] = _NO_WORD) -> tuple[Segment, ...]:
        spoken, now = [], 0.0
        for segment in tier:
            if not now - 0.02 <= segment.start <= segment.end < 1e6:
                raise InputError("the times of “{0}” are out of order.", segment.label[:40], file=path)
            label, start = " ".join(segment.label.split()), max(segment.start, now)
            now = max(now, segment.end)
            if segment.end > start and not pause.fullmatch(label):
                spoken.append(Segment(label, start, segment.end))
        return tuple(spoken)

    return Labels(checked(phones, _NO_PHONE), checked(words), checked(sentences), " ".join(text.split()))


def arpabet(label: str) -> str | None:
    """The project's phone for an ARPAbet label in any case, with or without stress."""
    bare = label.upper().rstrip("012")
    return bare if bare in IPA else _TIMIT_PHONES.get(bare)


def is_arpabet(labels: Iterable[str]) -> bool:
    """Whether a corpus's phone labels are ARPAbet, but for a slip or two. Other sets share many consonants with it."""
    counts = Counter(map(arpabet, labels))
    return counts[None] <= 0.03 * counts.total() and not VOWELS.isdisjoint(counts)


def _textgrid(path: Path, text: str) -> Labels:
    tokens = [match[2] or match[1].replace('""', '"') for match in _PRAAT_TOKEN.finditer(text) if match.lastindex]
    if not tokens[0].startswith("ooTextFile") or tokens[1] != "TextGrid":
        raise InputError("not a TextGrid. In Praat, save it as a text file.", file=path)
    # Tiers are found by their class, since some programs misstate how many points a tier has. praatio refuses those.
    starts = [index for index, token in enumerate(tokens) if token in ("IntervalTier", "TextTier")]
    if len(starts) != int(tokens[4]):
        raise ValueError("tiers are missing")
    tiers: list[tuple[str, Tier]] = []
    for first, last in pairwise([*starts, len(tokens)]):
        kind, name, _start, _end, size, *entries = tokens[first:last]
        if kind == "IntervalTier":
            if len(entries) < 3 * int(size):
                raise ValueError("intervals are missing")
            intervals = zip(entries[2::3], map(float, entries[::3]), map(float, entries[1::3]), strict=True)
            tiers.append((name.strip(), [Segment(*interval) for interval in intervals]))
    if not any(kind.search(name) for kind in (*_PHONE_TIERS, *_WORD_TIERS) for name, _ in tiers):
        raise InputError("has no tier named “phones” or “words”. Rename the tiers in Praat.", file=path)
    return checked_labels(path, _tier(path, tiers, _PHONE_TIERS, _NO_PHONE), _tier(path, tiers, _WORD_TIERS, _NO_WORD))


def _tier(path: Path, tiers: list[tuple[str, Tier]], kinds: Sequence[re.Pattern[str]], pause: re.Pattern[str]) -> Tier:
    """The filled tier with the surest name. Of several speakers' tiers, one must hold nearly all that is said."""
    counted = [(sum(not pause.fullmatch(part.label.strip()) for part in tier), name, tier) for name, tier in tiers]
    counted.sort(key=lambda each: -each[0])
    for kind in kinds:
        if found := [(count, name, tier) for count, name, tier in counted if count and kind.search(name)]:
            (count, name, tier), *others = found
            if rival := next((other for size, other, _ in others if 4 * size > count and _SPEAKER in other), ""):
                raise InputError("“{0}” and “{1}” both hold speech. Keep one speaker’s tiers.", name, rival, file=path)
            return tier
    return ()


def _lab(path: Path, text: str, duration: float) -> Labels:
    """Rows of start, end and label (HTK, MOCHA); of end, colour and label after a # (xwaves); or just a transcript."""
    rows = [line.split() for line in text.splitlines() if line.strip()]
    if xwaves := ["#"] in rows:
        rows = rows[rows.index(["#"]) + 1 :]
    elif not all(re.fullmatch(_NUMBER, cell) for cell in (*rows[0], "")[:2]):
        return checked_labels(path, text=text)
    ends = [float(row[0 if xwaves else 1]) for row in rows]
    starts = [0.0, *ends[:-1]] if xwaves else [float(row[0]) for row in rows]
    # Seconds, milliseconds, samples at 16 kHz, or HTK's 100 ns.
    unit = next((unit for unit in (1, 1e-3, 1 / 16_000) if ends[-1] * unit <= 2 * duration + 1), 1e-7)
    names = [row[2] if len(row) > 2 else "" for row in rows]
    timed = zip(names, starts, ends, strict=True)
    return checked_labels(path, [Segment(name, start * unit, end * unit) for name, start, end in timed])


def _trans(path: Path, text: str) -> Labels:
    """Rows of start, end, phone, word and sentence. The sentence may hold commas, and may have its number after it."""
    rows = [line.split(",", 4) for line in text.splitlines() if line.strip()]

    def tier(labels: Sequence[str]) -> list[Segment]:
        filled = (index for index, label in enumerate(labels) if label.strip())  # a pause does not end a sentence
        runs = [list(run) for _, run in groupby(filled, labels.__getitem__)]
        return [Segment(labels[run[0]], float(rows[run[0]][0]), float(rows[run[-1]][1])) for run in runs]

    phones = [Segment(row[2], float(row[0]), float(row[1])) for row in rows]
    sentences = [row[4].rstrip("0123456789 ").strip(', "') for row in rows]
    return checked_labels(path, phones, tier([row[3] for row in rows]), tier(sentences))
