"""Files under a passphrase, by libsodium: Argon2id makes the key, and its secretstream encrypts a megabyte at a time.

A file is `MARK`, a label on one line, the salt, the stream's header, and the chunks. The label is readable without the
passphrase, but cannot be changed.
"""

import io
import os
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from nacl import bindings as sodium
from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id

from cgmr_core.errors import InputError

MARK = b"Articulens, encrypted 1\n"
MIN_PASSPHRASE_LENGTH = 8
_PASSES, _MEMORY = 3, 256 << 20
_CHUNK = 1 << 20
_SEALED_CHUNK = _CHUNK + sodium.crypto_secretstream_xchacha20poly1305_ABYTES
_HEADER = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES
_MORE = sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE
_LAST = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL


def checked_passphrase(passphrase: str, again: str) -> str:
    """A new passphrase, which a user has typed twice."""
    if len(passphrase.strip()) < MIN_PASSPHRASE_LENGTH:
        raise InputError("a passphrase needs at least {0} characters. A few words are best.", MIN_PASSPHRASE_LENGTH)
    if passphrase != again:
        raise InputError("the two passphrases differ. Type them again.")
    return passphrase


class Encrypting(io.RawIOBase):
    """What is written to it reaches `file` encrypted. Without `finish`, the result counts as cut off."""

    def __init__(self, file: io.RawIOBase, label: str, passphrase: str) -> None:
        salt, self._label = os.urandom(argon2id.SALTBYTES), label.encode()
        self._file, self._waiting = file, bytearray()
        self._state = sodium.crypto_secretstream_xchacha20poly1305_state()
        header = sodium.crypto_secretstream_xchacha20poly1305_init_push(self._state, _key(passphrase, salt))
        file.write(MARK + self._label + b"\n" + salt + header)
        # An empty first message tells a wrong passphrase from damage further on.
        self._push(b"", _MORE)

    def write(self, data: Any) -> int:
        self._waiting += data
        while len(self._waiting) >= _CHUNK:
            self._push(bytes(self._waiting[:_CHUNK]), _MORE)
            del self._waiting[:_CHUNK]
        return len(data)

    def finish(self) -> None:
        self._push(bytes(self._waiting), _LAST)

    def _push(self, data: bytes, tag: int) -> None:
        self._file.write(sodium.crypto_secretstream_xchacha20poly1305_push(self._state, data, self._label, tag))


def label_of(file: IO[bytes]) -> str | None:
    """That of an encrypted file, and None for any other."""
    file.seek(0)
    return file.readline(100).strip().decode(errors="replace") if file.read(len(MARK)) == MARK else None


def decrypted(file: IO[bytes], passphrase: str) -> Iterator[bytes]:
    """The contents, in chunks. The passphrase is checked at once, and each chunk before it is given."""
    label, salt, header = (label_of(file) or "").encode(), file.read(argon2id.SALTBYTES), file.read(_HEADER)
    state, first = sodium.crypto_secretstream_xchacha20poly1305_state(), file.read(_SEALED_CHUNK - _CHUNK)
    damaged = InputError("damaged, or cut off. Ask for the file again.")
    if len(first) < _SEALED_CHUNK - _CHUNK:
        raise damaged
    if not passphrase:
        raise InputError("it is encrypted, and needs its passphrase.")
    sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, header, _key(passphrase, salt))

    def pull(sealed: bytes, otherwise: InputError) -> tuple[bytes, int]:
        try:
            return sodium.crypto_secretstream_xchacha20poly1305_pull(state, sealed, label)
        except CryptoError as error:
            raise otherwise from error

    def chunks() -> Iterator[bytes]:
        tag = _MORE
        while tag != _LAST:
            data, tag = pull(file.read(_SEALED_CHUNK), damaged)
            yield data

    pull(first, InputError("that is not the passphrase of this file. Capital letters count."))
    return chunks()


def _key(passphrase: str, salt: bytes) -> bytes:
    # Keyboards differ in how they compose an accented letter, and pasting adds spaces.
    typed = unicodedata.normalize("NFKC", passphrase).strip().encode(errors="replace")
    return argon2id.kdf(sodium.crypto_secretstream_xchacha20poly1305_KEYBYTES, typed, salt, _PASSES, _MEMORY)
