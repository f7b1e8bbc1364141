"""A quick look at a folder before a reference is built from it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from articulens.corpora.cleaning import smooth_frames
from articulens.corpora.files import Listing, list_folder, sample_sweeps
from articulens.corpora.mapping import SensorMapping, channels_of, completed, live_sensors, looks_like_a_mouth
from articulens.corpora.palate import find_palate
from articulens.corpora.sweep import Sweep
from articulens.head.outline import Outline, fit_outline
from cgmr_core.arrays import FRAME_RATE, Floats
from cgmr_core.errors import InputError

_SECONDS_PER_SWEEP = 20
_POINTS_PER_SENSOR = 500


@dataclass(frozen=True)
class Survey:
    """What a folder holds. `sweeps` are the first seconds of a few of its files of movement, if it is measured."""

    folder: Path
    listing: Listing
    sweeps: tuple[Sweep, ...]

    @property
    def sensors(self) -> tuple[str, ...]:
        return live_sensors(self.sweeps)

    @property
    def worded(self) -> int:
        """How many recordings have a transcript or labels, counting on MVIEW files to be alike."""
        embedded = any(sweep.labels.text or sweep.labels.phones for sweep in self.sweeps)
        return sum(bool(embedded or item.transcript or item.labels) for item in self.listing.items)


@dataclass(frozen=True)
class Preview:
    """A survey under one `mapping`: the (points, 2) that each sensor visits, and (frames, channels) to play.

    Until a sensor is mapped there are no channels.
    """

    mapping: SensorMapping
    clouds: dict[str, Floats]
    palate: Floats | None
    plausible: bool
    channels: tuple[str, ...]
    positions: Floats
    outline: Outline | None


def survey_folder(folder: Path) -> Survey:
    listing = list_folder(folder)
    survey = Survey(folder, listing, tuple(map(_opening, sample_sweeps(listing))) if listing.measured else ())
    if not (listing.measured or survey.worded):
        raise InputError(
            "its recordings have neither transcripts nor measured movement. Put the text of take.wav in take.txt "
            "beside it.",
            file=folder,
        )
    return survey


def unused_sensors(folder: Path, given: SensorMapping) -> list[str]:
    """Those of a measured corpus that have positions, but no articulator."""
    sweeps = sample_sweeps(list_folder(folder))
    used = completed(given, sweeps).sensors.values()
    return [name for name in live_sensors(sweeps) if name not in used]


def preview(survey: Survey, given: SensorMapping) -> Preview:
    mapping, sweeps = completed(given, survey.sweeps), survey.sweeps
    clouds = {}
    for name in survey.sensors:
        one = dataclasses.replace(mapping, sensors={"tip": name})
        points = np.concatenate([one.in_profile(one.tracks(sweep))[:, 0] for sweep in sweeps])
        points = points[np.isfinite(points[:, 0])]
        clouds[name] = points[:: len(points) // _POINTS_PER_SENSOR + 1]
    if not mapping.sensors:
        return Preview(mapping, clouds, None, True, (), np.empty((0, 0)), None)
    smoothed = [smooth_frames(sweep, mapping, int(sweep.times[-1] * FRAME_RATE) + 1) for sweep in sweeps]
    frames = np.concatenate([np.where(lost[..., None], np.nan, positions) for positions, lost in smoothed])
    palate = find_palate(survey.listing.palates, mapping, mapping.articulators, frames, lambda _: None)
    channels, positions = channels_of(mapping.articulators), frames.reshape(len(frames), -1)
    outline = fit_outline(channels, positions, palate)
    return Preview(mapping, clouds, palate, looks_like_a_mouth(mapping, sweeps), channels, positions, outline)


def _opening(sweep: Sweep) -> Sweep:
    times = sweep.times - sweep.times[0]
    kept = slice(max(int(np.searchsorted(times, _SECONDS_PER_SWEEP)), 2))
    return dataclasses.replace(sweep, times=times[kept], positions=sweep.positions[kept].copy(), audio=None)
