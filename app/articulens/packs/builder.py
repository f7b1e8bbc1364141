"""Building a pack from a `Source`."""

import dataclasses
import io
import uuid
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from articulens.feedback.reading import as_read
from articulens.feedback.transcription import Transcriber
from articulens.head.outline import fit_outline, modelled_outline
from articulens.hearing import Hearing, networks_mark
from articulens.language.text import readings, spellings
from articulens.packs.order import coverage_order
from articulens.packs.pack import Compact, Manifest, Pack, Prompt, PromptKind
from articulens.packs.source import Recording, Source
from articulens.packs.training import Heard, train_models
from articulens.storage import naming, write_record
from cgmr_core.archive import save_model
from cgmr_core.arrays import HOP, SAMPLE_RATE, Floats
from cgmr_core.articulation import articulate
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.mixture import Progress, no_progress
from cgmr_core.parallel import in_batches
from cgmr_core.phones import PHONES, SILENCE, SOUNDS, relabelled, sound_of, unstressed

MAX_RECORDING_SECONDS = 60
MAX_TOTAL_HOURS = 3
_MOST_UNHEARD_SOUNDS = 3
"""A reader may swallow a small word."""
_OPUS = {"b": "28000", "application": "lowdelay", "compression_level": "5"}
"""Opus's transform coder: ten times as fast as the speech coder that libsndfile chooses, and truer to the MFCC."""


@dataclass(frozen=True)
class _Item:
    recording: Recording
    speech: slice
    positions: Floats
    heard: Heard
    opus: bytes


def build_pack(
    folder: Path, name: str, source: Source, *, skipped: Callable[[str], None], progress: Progress = no_progress
) -> Pack:
    """Fill `folder` with a pack. `skipped` is told of each recording that cannot be used, and why."""
    items = list(_usable_items(source, skipped, progress))
    if not items:
        raise InputError("none of the recordings could be used.")
    if labelled := [item for item in items if item.recording.phones]:
        # Labels switch on everything that needs them, so a few recordings that lack them are left out.
        for item in items:
            if not item.recording.phones:
                skipped(tr("has no labels or transcript, unlike other recordings.", file=item.recording.origin))
        items = labelled
    if not source.in_order:
        sounds, is_real = [item.recording.phones for item in items], [not item.recording.is_syllable for item in items]
        items = [items[index] for index in coverage_order(sounds, is_real)]
    prompts = list(_prompts(items))
    positions = np.concatenate([item.positions for item in items]).astype(np.float32)
    measured = source.articulation == "measured"
    outline = fit_outline(source.channels, positions, source.palate) if measured else modelled_outline()
    manifest = Manifest(
        name,
        uuid.uuid4().hex,
        source.voice,
        source.articulation,
        source.language,
        source.credits,
        source.channels,
        _phone_set(items),
        round(sum(prompt.speech_seconds for prompt in prompts), 2),
        networks_mark(),
    )
    manifest.save(folder)
    write_record(folder / "outline.json", {"outline": outline.to_record()})
    write_record(folder / "prompts.json", {"prompts": [prompt.to_record() for prompt in prompts]})
    with naming(folder), zipfile.ZipFile(folder / "audio.zip", "w") as archive:
        save_model(folder / "movement.npz", Compact.of(positions))
        for prompt, item in zip(prompts, items, strict=True):
            archive.writestr(f"{prompt.frames.start}.opus", item.opus)
    pack = Pack(folder)
    train_models(pack, [item.heard for item in items], lambda fraction: progress(0.5 + 0.5 * fraction))
    return pack


def _opus(audio: Floats) -> bytes:
    import av

    buffer = io.BytesIO()
    with av.open(buffer, "w", format="ogg") as container:
        stream: Any = container.add_stream("libopus", SAMPLE_RATE, _OPUS, layout="mono")
        frame = av.AudioFrame.from_ndarray((0.7 * audio / np.abs(audio).max())[None].astype(np.float32), "flt", "mono")
        frame.pts, frame.rate = 0, SAMPLE_RATE
        container.mux(stream.encode(frame) + stream.encode(None))
    return buffer.getvalue()


def _usable_items(source: Source, skipped: Callable[[str], None], progress: Progress) -> Iterator[_Item]:
    recordings, samples = [], 0
    for recording in source.recordings:
        progress(0)
        recordings.append(recording)
        samples += len(recording.audio)
        if samples > MAX_TOTAL_HOURS * 3600 * SAMPLE_RATE:
            raise InputError("the recordings pass the limit of {0} hours. Use a part of them.", MAX_TOTAL_HOURS)

    def item_or_error(recording: Recording) -> _Item | InputError:
        try:
            with naming(recording.origin):
                return _item(recording, source)
        except InputError as error:
            return error.about(recording.origin)

    for found in in_batches(item_or_error, recordings, lambda done: progress(0.5 * done)):
        if isinstance(found, InputError):
            skipped(str(found))
        else:
            yield found


def _item(recording: Recording, source: Source) -> _Item:
    if len(recording.audio) > MAX_RECORDING_SECONDS * SAMPLE_RATE:
        raise InputError(
            "longer than the limit of {0} s for one prompt. Split it into sentences.", MAX_RECORDING_SECONDS
        )
    hearing = Hearing(recording.audio)
    speech = hearing.speech
    if speech.stop - speech.start < 10:
        raise InputError("holds no speech.")
    if recording.text and not recording.phones and source.language == "en":
        said = recording.said or as_read(hearing, readings(recording.text))
        timed = Transcriber(hearing.percept, said).within(slice(0, len(hearing.power)))
        if not timed.is_a_try or len(timed.said) < len(timed.sounds) - _MOST_UNHEARD_SOUNDS:
            raise InputError("the recording does not seem to say its text.")
        words = tuple(word for word in timed.word_segments() if word.end > word.start)
        recording = dataclasses.replace(recording, phones=timed.segments(), words=words)
    sounds = relabelled(recording.phones, sound_of) if source.language == "en" else recording.phones
    recording = dataclasses.replace(
        recording, phones=relabelled(sounds, unstressed) if source.language == "en" else sounds
    )
    if (positions := recording.positions) is None:
        if not sounds or not {sound.label for sound in sounds} <= set(SOUNDS):
            raise InputError("needs an English transcript, in a .txt file of the same name.")
        positions = articulate(sounds, len(recording.audio) // HOP + 1)
    return _Item(recording, speech, positions, Heard.of(hearing, speech), recording.opus or _opus(recording.audio))


def _prompts(items: list[_Item]) -> Iterator[Prompt]:
    frames = rows = slice(0, 0)
    for item in items:
        recording, speech = item.recording, item.speech
        frames = slice(frames.stop, frames.stop + len(item.positions))
        rows = slice(rows.stop, rows.stop + speech.stop - speech.start)
        text = " ".join(recording.text.split())
        yield Prompt(recording.id, text, _kind(recording), frames, speech, rows, recording.phones, recording.words)


def _kind(recording: Recording) -> PromptKind:
    if recording.is_syllable:
        return "syllable"
    words = len(spellings(recording.text))
    return "sentence" if words > 1 else "word" if words else "recording"


def _phone_set(items: list[_Item]) -> tuple[str, ...]:
    labels = {phone.label for item in items for phone in item.recording.phones}
    if not labels:
        return ()
    return PHONES if labels <= set(PHONES) else (SILENCE, *sorted(labels - {SILENCE}))
