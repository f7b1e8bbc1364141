"""An articulograph corpus as a `Source`."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from articulens.audio.files import read_audio
from articulens.corpora.agreement import Agreement
from articulens.corpora.cleaning import LONGEST_BRIDGE, LOST_FRAMES, drift, in_step, smooth_frames
from articulens.corpora.files import Item, Listing
from articulens.corpora.formats import read_sweep
from articulens.corpora.labels import Labels, is_arpabet
from articulens.corpora.mapping import SensorMapping, channels_of
from articulens.corpora.palate import find_palate
from articulens.corpora.pieces import pieces
from articulens.corpora.sweep import MAX_SECONDS
from articulens.corpora.wording import labelled, labels_of, reads_as_english
from articulens.packs.builder import MAX_TOTAL_HOURS
from articulens.packs.source import Recording, Source
from articulens.storage import naming
from cgmr_core.arrays import FRAME_RATE, HOP, Bools, Floats
from cgmr_core.errors import InputError
from cgmr_core.features import loud_frames, mel_power
from cgmr_core.messages import tr
from cgmr_core.mixture import Progress

_LOST_IN_SHARE = 1 / 3


@dataclass(frozen=True)
class _Piece:
    """One prompt to be. `positions` are (frames, articulators, 2); `lost` tells which drop out during its speech."""

    recording: Recording
    file: Path
    labels: Labels
    positions: Floats
    loud: Bools
    lost: Bools


def read_measured(
    folder: Path,
    listing: Listing,
    mapping: SensorMapping,
    agreement: Agreement,
    skipped: Callable[[str], None],
    progress: Progress,
) -> Source:
    for path in listing.strays:
        skipped(tr("has no sound file of the same name.", file=path))
    found = list(_read_items(listing.items, mapping, agreement, skipped, progress))
    found, kept = _complete_pieces(found, mapping.articulators, folder, skipped)
    articulators = list(compress(mapping.articulators, kept))
    positions = _without_drift(found, kept)
    in_arpabet = is_arpabet(phone.label for piece in found for phone in piece.labels.phones)
    recordings = []
    for piece, frames in zip(found, positions, strict=True):
        try:
            recording = dataclasses.replace(piece.recording, positions=frames.reshape(len(frames), -1))
            recordings.append(labelled(recording, piece.labels, in_arpabet=in_arpabet))
        except InputError as error:
            skipped(str(error))
    has_phones = any(recording.phones for recording in recordings)
    english = in_arpabet if has_phones else reads_as_english(recording.text for recording in recordings)
    # A pack with labels leaves out the recordings that lack them, which is no bargain where most do.
    with_labels = sum(bool(recording.phones or (english and recording.text)) for recording in recordings)
    if 0 < with_labels < len(recordings) / 2:
        skipped(
            tr(
                "only {0} of {1} recordings have labels or text, so none are used.",
                with_labels,
                len(recordings),
                file=folder,
            )
        )
        recordings, english = [dataclasses.replace(part, phones=(), words=()) for part in recordings], False
    return Source(
        recordings,
        articulation="measured",
        channels=channels_of(articulators),
        palate=find_palate(listing.palates, mapping, articulators, np.concatenate(positions), skipped),
        language="en" if english else "und",
    )


def _read_items(
    items: Sequence[Item],
    mapping: SensorMapping,
    agreement: Agreement,
    skipped: Callable[[str], None],
    progress: Progress,
) -> Iterator[_Piece]:
    frames = 0
    for done, item in enumerate(items):
        progress(done / len(items))
        try:
            with naming(item.main):
                found = _read_item(item, mapping, agreement, skipped)
        except InputError as error:
            skipped(str(error))
            continue
        frames += sum(len(piece.loud) for piece in found)
        if frames > MAX_TOTAL_HOURS * 3600 * FRAME_RATE:
            raise InputError("the recordings pass the limit of {0} hours. Use a part of them.", MAX_TOTAL_HOURS)
        yield from found


def _read_item(item: Item, mapping: SensorMapping, agreement: Agreement, told: Callable[[str], None]) -> list[_Piece]:
    if item.movement is None:
        raise InputError("has no file of movement with the same name.", file=item.main)
    sweep = agreement.in_line(read_sweep(item.movement), told)
    audio = sweep.audio if item.sound_is_in_movement else read_audio(item.main, max_seconds=MAX_SECONDS)
    if audio is None or not (loud := loud_frames(mel_power(audio))).any():
        raise InputError("holds no speech.", file=item.main)
    positions, lost = smooth_frames(in_step(sweep, loud), mapping, len(loud))
    parts = pieces(labels_of(item, audio, sweep.labels), loud)
    found = []
    for number, (frames, labels) in enumerate(parts, 1):
        name, origin = (item.id, str(item.main))
        if len(parts) > 1:
            name, origin = f"{name}-{number}", f"{origin}, from {frames.start / FRAME_RATE:.1f} s"
        recording = Recording(name, origin, audio[frames.start * HOP : frames.stop * HOP - 1])
        unknown = (lost[frames][loud[frames]].sum(axis=0) > LOST_FRAMES) | lost[frames].all(axis=0)
        found.append(_Piece(recording, sweep.path, labels, positions[frames], loud[frames], unknown))
    return [piece for piece in found if piece.loud.any()]


def _complete_pieces(
    found: list[_Piece], articulators: Sequence[str], folder: Path, skipped: Callable[[str], None]
) -> tuple[list[_Piece], Bools]:
    """Give up the articulators that are often lost, then the pieces that lack any other. Returns what is left."""
    if not found:
        raise InputError("none of the recordings could be used.", file=folder)
    losses = np.sum([piece.lost for piece in found], axis=0)
    kept = losses <= max(_LOST_IN_SHARE * len(found), min(1, len(found) - 1))
    for column in np.flatnonzero(~kept).tolist():
        skipped(
            tr(
                "{0} is missing in {1} of {2} recordings; left out.",
                articulators[column],
                losses[column],
                len(found),
                file=folder,
            )
        )
    complete = []
    for piece in found:
        if lacking := list(compress(articulators, piece.lost & kept)):
            skipped(
                tr(
                    "{0} missing for over {1} s of the speech in {2}.",
                    " and ".join(lacking),
                    LONGEST_BRIDGE,
                    piece.recording.id,
                    file=piece.file,
                )
            )
        else:
            complete.append(piece)
    if not (complete and kept.any()):
        raise InputError("none of the recordings has movement throughout its speech.", file=folder)
    return complete, kept


def _without_drift(found: list[_Piece], kept: Bools) -> list[Floats]:
    speech: dict[Path, list[Floats]] = {}
    for piece in found:
        speech.setdefault(piece.file, []).append(piece.positions[piece.loud][:, kept])
    shifts = dict(zip(speech, drift([np.concatenate(parts) for parts in speech.values()]), strict=True))
    return [(piece.positions[:, kept] - shifts[piece.file]).astype(np.float32) for piece in found]
