"""Which files in a folder belong together: sound, movement, labels and transcript share a name."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from articulens.audio.files import AUDIO_SUFFIXES, recordings_among
from articulens.corpora.agreement import of_one_unit
from articulens.corpora.formats import READERS, read_sweep, reader_of
from articulens.corpora.labels import LABEL_SUFFIXES
from articulens.corpora.sweep import Sweep
from articulens.storage import files_in, folded_stem
from cgmr_core.errors import InputError

_SAMPLE_SWEEPS = 6
_PALATE = re.compile(r"palate|(?<![a-z])pal(?![a-z])")
_PREFERRED = (*READERS, *LABEL_SUFFIXES)


@dataclass(frozen=True)
class Item:
    """The files of one recording. `main` is its sound file, or an MVIEW file that holds the sound too."""

    id: str
    main: Path
    movement: Path | None
    labels: Path | None
    transcript: Path | None

    @property
    def sound_is_in_movement(self) -> bool:
        return self.main == self.movement


@dataclass(frozen=True)
class Listing:
    """`strays` are files of movement that have no sound."""

    items: tuple[Item, ...]
    palates: tuple[Path, ...]
    strays: tuple[Path, ...]

    @property
    def measured(self) -> bool:
        """Whether most recordings have movement, or some do and none could be modelled instead."""
        moving = sum(item.movement is not None for item in self.items)
        worded = any(item.transcript or item.labels for item in self.items)
        return 2 * moving >= len(self.items) or (moving > 0 and not worded)


def list_folder(folder: Path) -> Listing:
    """Pair the files in `folder` and its subfolders. Corpora often keep each kind in a subfolder of its own."""
    # An AG501 keeps positions from before head correction in rawpos.
    paths = [path for path in files_in(folder) if "rawpos" not in path.parts[len(folder.parts) : -1]]
    moving = {path for path in paths if reader_of(path)}
    # Beside movement, a file of an unknown kind is the lab's own, and no recording.
    others = (path for path in paths if path.suffix.lower() not in LABEL_SUFFIXES)
    sounds = recordings_among([path for path in others if not moving or path.suffix.lower() in AUDIO_SUFFIXES])
    movements = _ByName(moving, sounds)
    mains = sorted([*sounds, *{path for path in moving if path.suffix.lower() == ".mat"} - movements.paired()])
    labels = _ByName((path for path in paths if path.suffix.lower() in LABEL_SUFFIXES), mains)
    texts = _ByName((path for path in paths if path.suffix.lower() == ".txt" and path not in moving), mains)
    palates = [
        path
        for path in paths
        if _PALATE.search(folded_stem(path))
        and (path in moving or path.suffix.lower() == ".dat")
        and not (labels.has(path) or texts.has(path))
    ]
    traces = set(map(folded_stem, palates))
    mains = [path for path in mains if folded_stem(path) not in traces]
    if not mains:
        raise InputError("holds no recordings.", file=folder)
    names = Counter(map(folded_stem, mains))
    items = tuple(
        Item(
            main.stem if names[folded_stem(main)] == 1 else main.relative_to(folder).as_posix(),
            main,
            main if main in moving else movements.of(main),
            labels.of(main),
            texts.of(main),
        )
        for main in mains
    )
    kinds = {item.movement.suffix for item in items if item.movement}
    used = traces | names.keys()
    strays = sorted(path for path in moving if path.suffix in kinds and folded_stem(path) not in used)
    return Listing(items, tuple(palates), tuple(strays))


def sample_sweeps(listing: Listing) -> list[Sweep]:
    """A few sweeps from across a measured corpus, to work out its mapping from."""
    paths = [item.movement for item in listing.items if item.movement]
    step = max(len(paths) // _SAMPLE_SWEEPS, 1)
    sweeps, errors = [], []
    for path in (path for first in range(step) for path in paths[first::step]):
        try:
            sweeps.append(read_sweep(path))
        except InputError as error:
            errors.append(error)
        if len(sweeps) == _SAMPLE_SWEEPS:
            break
    if not sweeps:
        raise InputError("{0} No other file of movement could be read.", errors[0])
    return of_one_unit(sweeps)


class _ByName:
    """Files of one kind, each going to the nearest of the `owners` that share its name."""

    def __init__(self, paths: Iterable[Path], owners: Iterable[Path]) -> None:
        self._names = set()
        self._given: dict[Path, Path] = {}
        named = defaultdict(list)
        for owner in owners:
            named[folded_stem(owner)].append(owner)
        for path in sorted(paths, key=_preference):
            self._names.add(folded_stem(path))
            nearness = {owner: len(Path(os.path.commonpath([owner, path])).parts) for owner in named[folded_stem(path)]}
            nearest = max(nearness.values(), default=0)
            for owner in nearness:
                if nearness[owner] == nearest:
                    self._given.setdefault(owner, path)

    def of(self, owner: Path) -> Path | None:
        return self._given.get(owner)

    def has(self, path: Path) -> bool:
        return folded_stem(path) in self._names

    def paired(self) -> set[Path]:
        return set(self._given.values())


def _preference(path: Path) -> tuple[int, Path]:
    suffix = path.suffix.lower()
    return _PREFERRED.index(suffix) if suffix in _PREFERRED else len(_PREFERRED), path
