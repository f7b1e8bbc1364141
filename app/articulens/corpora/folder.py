"""A folder of one speaker's recordings, with measured movement or without."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from articulens.audio.files import read_audio
from articulens.corpora.agreement import Agreement
from articulens.corpora.files import Item, list_folder, sample_sweeps
from articulens.corpora.labels import Labels, arpabet, is_arpabet
from articulens.corpora.mapping import SensorMapping, completed, live_sensors, looks_like_a_mouth
from articulens.corpora.measured import read_measured
from articulens.corpora.sweep import MAX_SECONDS
from articulens.corpora.wording import labelled, labels_of, text_of
from articulens.packs.source import Recording, Source
from articulens.storage import naming
from cgmr_core.errors import InputError
from cgmr_core.messages import tr
from cgmr_core.mixture import Progress, no_progress


def read_folder(
    folder: Path,
    *,
    mapping: SensorMapping | None = None,
    skipped: Callable[[str], None],
    progress: Progress = no_progress,
) -> Source:
    """What a pack is built from. `skipped` is told of each file that cannot be used, and why."""
    listing = list_folder(folder)
    if not listing.measured:
        if moving := sum(item.movement is not None for item in listing.items):
            skipped(
                tr(
                    "only {0} of {1} recordings have movement, so all are modelled.",
                    moving,
                    len(listing.items),
                    file=folder,
                )
            )
        return Source(_plain_recordings(listing.items, skipped))
    sweeps = sample_sweeps(listing)
    try:
        mapping = completed(mapping or SensorMapping(), sweeps)
    except InputError as error:
        raise error.about(folder) from error
    if not mapping.sensors:
        raise InputError(
            "the sensors ({0}) are not named after articulators. Say which is which, as in --sensors "
            "tip=7,dorsum=5,lower_lip=9, or use the app's wizard.",
            ", ".join(live_sensors(sweeps)) or tr("none has positions"),
            file=folder,
        )
    if not looks_like_a_mouth(mapping, sweeps):
        skipped(tr("the sensors do not lie as they would in a mouth. Check their mapping, axes and unit.", file=folder))
    return read_measured(folder, listing, mapping, Agreement(mapping, sweeps), skipped, progress)


def _plain_recordings(items: Sequence[Item], skipped: Callable[[str], None]) -> Iterator[Recording]:
    for item in items:
        try:
            with naming(item.main):
                audio = read_audio(item.main, max_seconds=MAX_SECONDS)
                labels = labels_of(item, audio, Labels())
            names = [phone.label for phone in labels.phones]
            # Only English phones can be modelled; with any others, the aligner goes by the words.
            if not (is_arpabet(names) and all(map(arpabet, names))):
                labels = Labels(text=text_of(labels))
            yield labelled(Recording(item.id, str(item.main), audio), labels, in_arpabet=True)
        except InputError as error:
            skipped(str(error))
