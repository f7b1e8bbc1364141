"""A voice memo from home: cut at its pauses, with a guess at which item each piece is. The clinician confirms them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from articulens.audio.files import read_audio
from articulens.clinic.model import Assignment, Level, now
from articulens.clinic.records import Records
from articulens.feedback.timing import TimedText
from articulens.feedback.transcription import Transcriber
from articulens.hearing import Hearing
from articulens.homework.doing import HomeTry
from articulens.homework.setting import Merged, add_tries
from articulens.language.text import Word, parse_text
from articulens.storage import naming
from cgmr_core.arrays import FRAME_RATE, HOP, SAMPLE_RATE, Floats
from cgmr_core.decoding import SILENT, free_reading, runs
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

MAX_MEMO_SECONDS = 30 * 60
MOST_ITEMS = 200
_PAUSE_FRAMES, _LONG_PAUSE_FRAMES = 25, 55
"""The quiet that parts two words, and two phrases or sentences."""
_FEWEST_FRAMES, _MOST_FRAMES, _MARGIN_FRAMES = 10, 20 * FRAME_RATE, 15
_LEAST_FIT = 0.4
_BLOCK = 30 * SAMPLE_RATE


@dataclass(frozen=True)
class Piece:
    """Speech between two pauses, in seconds. `exercise` is the index of the item that it seems to be, if any."""

    start: float
    end: float
    exercise: int | None


@dataclass(frozen=True, eq=False)
class Memo:
    assignment: Assignment
    audio: Floats
    pieces: tuple[Piece, ...]
    made: datetime

    def audio_of(self, piece: Piece) -> Floats:
        return self.audio[round(piece.start * SAMPLE_RATE) : round(piece.end * SAMPLE_RATE)]

    def id_of(self, piece: Piece) -> str:
        """The same for the same sound, so that a memo which is dropped twice adds nothing the second time."""
        return hashlib.sha256(self.assignment.id.encode() + self.audio_of(piece).tobytes()).hexdigest()[:32]


def cut_memo(assignment: Assignment, path: Path, progress: Progress = no_progress) -> Memo:
    """Its date is the file's, but not before the homework was set."""
    if len(assignment.exercises) > MOST_ITEMS:
        raise InputError("A voice memo can be matched to homework of at most {0} items.", MOST_ITEMS)
    audio = read_audio(path, max_seconds=MAX_MEMO_SECONDS)
    is_long = any(exercise.level.rank > Level.WORD.rank for exercise in assignment.exercises)
    spans = _spans(audio, _LONG_PAUSE_FRAMES if is_long else _PAUSE_FRAMES, lambda share: progress(share / 3))
    if not spans:
        raise InputError("no speech was heard in it.", file=path)
    items, pieces = _readable(assignment), list[Piece]()
    for first, last in spans:
        progress((1 + 2 * len(pieces) / len(spans)) / 3)
        exercise = (
            _likeliest(audio[first * HOP : last * HOP], items, assignment) if last - first < _MOST_FRAMES else None
        )
        pieces.append(Piece(first / FRAME_RATE, last / FRAME_RATE, exercise))
    with naming(path):
        saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return Memo(assignment, audio, tuple(pieces), min(max(saved, assignment.made), now()))


def keep_tries(records: Records, memo: Memo, confirmed: Mapping[Piece, int], made: datetime) -> Merged:
    """Add the `confirmed` pieces, each as a try at the exercise with that index. Nothing else of the memo is kept."""
    if not confirmed:
        raise InputError("Tick at least one try.")
    if made.date() > now().date():
        raise InputError("The memo's date is in the future.")
    pieces = {memo.id_of(piece): piece for piece in confirmed}
    tries = [HomeTry(confirmed[each], at=made + timedelta(seconds=each.start), id=key) for key, each in pieces.items()]
    return add_tries(records, memo.assignment, tries, lambda attempt: memo.audio_of(pieces[attempt.id]))


def answers_among(exercises: Sequence[int | None]) -> set[int]:
    """Where each item is said first and then said back: the places of the second, fourth… in each run of one item."""
    answers, run = set(), 0
    for place, exercise in enumerate(exercises):
        run = run + 1 if place and exercise == exercises[place - 1] else 0
        if exercise is not None and run % 2:
            answers.add(place)
    return answers


def _spans(audio: Floats, pause: int, progress: Progress) -> list[tuple[int, int]]:
    """The frames of each stretch of speech, with a little quiet on either side."""
    blocks = []
    for start in range(0, max(len(audio) - SAMPLE_RATE // 4, 0), _BLOCK):
        progress(start / len(audio))
        heard = Hearing(audio[start : start + _BLOCK]).percept.log_sounds
        blocks.append(free_reading(heard)[: _BLOCK // HOP] != SILENT)
    if not blocks:
        return []
    speech, joined = np.concatenate(blocks), list[list[int]]()
    for first, last in (run for run in runs(speech) if speech[run[0]]):
        if joined and first - joined[-1][1] < pause:
            joined[-1][1] = last
        else:
            joined.append([first, last])
    margin = min(_MARGIN_FRAMES, pause // 2)
    long_enough = ((first, last) for first, last in joined if last - first >= _FEWEST_FRAMES)
    return [(max(int(first) - margin, 0), min(int(last) + margin, len(speech))) for first, last in long_enough]


def _readable(assignment: Assignment) -> dict[int, Sequence[Word]]:
    items: dict[int, Sequence[Word]] = {}
    for index, exercise in enumerate(assignment.exercises):
        try:
            items[index] = parse_text(exercise.text)
        except InputError:
            continue  # The clinician can still choose it.
    return items


def _likeliest(clip: Floats, items: Mapping[int, Sequence[Word]], assignment: Assignment) -> int | None:
    percept = Hearing(clip).percept
    whole = slice(0, len(percept.log_sounds))
    heard = {index: Transcriber(percept, words, assignment.dialect).within(whole) for index, words in items.items()}
    fits = {index: timed.fit * _share_of_speech(timed) for index, timed in heard.items() if timed.is_a_try}
    return max((index for index in fits if fits[index] >= _LEAST_FIT), key=fits.__getitem__, default=None)


def _share_of_speech(timed: TimedText) -> float:
    """A short item can be found inside a longer word, which is then no try at it."""
    first, last = (round(seconds * FRAME_RATE) for seconds in timed.span)
    return float(timed.speech[first:last].sum() / max(timed.speech.sum(), 1))
