"""The clinic's PIN. It keeps a client at the screen out of the records; it encrypts nothing."""

import math
import re
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from articulens.places import data_folder
from articulens.storage import naming, read_as, with_private_folders, write_record
from cgmr_core.errors import InputError

FREE_TRIES, WAIT_SECONDS = 5, 30
_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
"""None of them is easily taken for another."""


@dataclass(frozen=True)
class _Hashes:
    pin: str
    recovery: str


def _path(name: str = "pin.json") -> Path:
    return data_folder() / "clinic" / name


def has_pin() -> bool:
    return _path().exists()


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def set_pin(pin: str, recovery_code: str) -> None:
    from nacl import pwhash

    if not re.fullmatch(r"[0-9]{4,12}", pin):
        raise InputError("A PIN needs from 4 to 12 digits.")
    if pin in "01234567890" or pin in "09876543210" or len(set(pin)) == 1:
        raise InputError("A child could guess that PIN. Choose digits that are not in a row, nor all the same.")
    hashes = _Hashes(*(pwhash.str(_plain(secret)).decode() for secret in (pin, recovery_code)))
    write_record(with_private_folders(_path()), hashes)


class Keyhole:
    """After five wrong tries, each further one has to wait."""

    def __init__(self) -> None:
        self._wrong, self._shut_until = 0, 0.0

    def check(self, typed: str, *, recovery: bool = False) -> None:
        """Refuse anything but the PIN, or the recovery code."""
        from nacl import exceptions, pwhash

        if (left := self._shut_until - time.monotonic()) > 0:
            raise InputError("Too many wrong tries. Try again in {0} seconds.", math.ceil(left))
        try:
            hashes = read_as(_path(), _Hashes)
        except InputError as error:
            raise InputError("{0} Delete that file to set a new PIN; no record is in it.", error) from error
        try:
            pwhash.verify((hashes.recovery if recovery else hashes.pin).encode(), _plain(typed))
        except exceptions.CryptoError as error:
            self._wrong += 1
            self._shut_until = time.monotonic() + WAIT_SECONDS * (self._wrong >= FREE_TRIES)
            if recovery:
                raise InputError("That is not the recovery code.") from error
            raise InputError("That is not the PIN.") from error
        self._wrong = 0


def note_client_at_screen(is_there: bool) -> None:
    """It outlasts the window, so that quitting and starting again is no way round the PIN."""
    with naming(path := _path(".client-at-screen")):
        path.touch(mode=0o600) if is_there else path.unlink(missing_ok=True)


def was_client_at_screen() -> bool:
    return has_pin() and _path(".client-at-screen").exists()


def _plain(secret: str) -> bytes:
    return re.sub(r"[\s-]", "", secret).upper().encode(errors="replace")
