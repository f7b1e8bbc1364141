"""The one way that a command writes files: never over one that Articulens did not write.

The data folder keeps digests of each result and of its path, which tell an untouched result from one that was changed.
Only a file at a path that it does not know is judged by its look.
"""

import contextlib
import functools
import hashlib
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from articulens.cli.recognising import looks_like_a_result
from articulens.drafts import draft_beside
from articulens.places import data_folder
from articulens.storage import naming
from cgmr_core.errors import InputError


class Results:
    """The files that one run of a command puts in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._taken = folder, set[str]()
        with naming(folder):
            folder.mkdir(parents=True, exist_ok=True)

    def check(self, *names: str) -> None:
        """Refuse now, ahead of long work, what `writing` might refuse after it."""
        for name in names:
            self._check(name)

    @contextlib.contextmanager
    def writing(self) -> Iterator[Path]:
        """An empty folder. When the block ends, all that was written in it is put in place, or none of it is."""
        with naming(self._folder), draft_beside(self._folder / "results") as draft:
            draft.mkdir(mode=0o700)
            yield draft
            digests = {path.name: _digest(path) for path in sorted(draft.iterdir())}
            for name in digests:
                self._check(name, draft / name)
            # Without the note, a later run goes by their look.
            with contextlib.suppress(OSError), _ledger().open("a", encoding="ascii") as ledger:
                ledger.write("".join(f"\n{digest} {_place(self._folder / name)}" for name, digest in digests.items()))
            for name in digests:
                (draft / name).replace(self._folder / name)
                self._taken.add(_folded(name))

    def remove_earlier(self, *names: str) -> None:
        """Those that an earlier run wrote and this one did not, and that would no longer match the rest."""
        for name in names:
            with contextlib.suppress(InputError):
                self._check(name)
                (self._folder / name).unlink(missing_ok=True)

    def _check(self, name: str, new: Path | None = None) -> None:
        path = self._folder / name
        if _folded(name) in self._taken:
            raise InputError("its results would replace {0}, which is another recording’s. Rename one of them.", path)
        with naming(path):
            if not (path.exists() or path.is_symlink()):
                return
            if path.is_file() and self._is_replaceable(path, new):
                return
        raise InputError(
            "Articulens did not write this file, or it has been changed since, so it is kept. "
            "Move it, or choose another --out.",
            file=path,
        )

    def _is_replaceable(self, path: Path, new: Path | None) -> bool:
        # Nothing is lost with an empty file, such as mktemp's, or with one that has the new contents already.
        if not path.stat().st_size or (old := _digest(path)) in self._known or (new and old == _digest(new)):
            return True
        return _place(path) not in self._known and looks_like_a_result(path, new)

    @functools.cached_property
    def _known(self) -> set[str]:
        return set(_ledger().read_text("ascii", "ignore").split()) if _ledger().exists() else set()


def _ledger() -> Path:
    return data_folder() / "results.log"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


def _place(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]


def _folded(name: str) -> str:
    """As the file systems of Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()
