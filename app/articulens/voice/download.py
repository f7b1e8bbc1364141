"""Fetching the voice's model, which is the app's only use of the network. Nothing is sent but the request for it."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from articulens.places import data_folder
from cgmr_core.errors import InputError
from cgmr_core.mixture import Progress, no_progress

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
REVISION = "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
FILE = "model_quantized.onnx"
SHA256 = "fbae9257e1e05ffc727e951ef9b9c98418e6d79f1c9b6b13bd59f5c9028a1478"
MEGABYTES = 92


def model_path() -> Path:
    return data_folder() / "voice" / FILE


def is_installed() -> bool:
    return model_path().is_file()


def hub() -> str:
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


@dataclass
class _Bar:
    """What pooch reports to."""

    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(min(self.done / (MEGABYTES * 1e6), 1))

    def reset(self) -> None: ...

    def close(self) -> None: ...


def install(folder: Path | None = None, progress: Progress = no_progress) -> None:
    """Download the model, or copy it from `folder`. It is put in place only once its hash is right."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    if folder is None:
        source, fetch = (
            f"{hub()}/{REPOSITORY}/resolve/{REVISION}/onnx/{FILE}",
            pooch.HTTPDownloader(_Bar(progress), 1 << 18, timeout=20),
        )
    elif found := next((path for path in (folder / FILE, folder / "onnx" / FILE) if path.is_file()), None):
        source, fetch = str(found), lambda source, copy, _: shutil.copyfile(source, copy)
    else:
        raise InputError("holds no {0}. That is the file to fetch from {1}.", FILE, REPOSITORY, file=folder)
    try:
        pooch.retrieve(source, f"sha256:{SHA256}", FILE, data_folder("voice"), downloader=fetch)
    except ValueError as error:
        raise InputError("damaged, or another model than the voice needs. Fetch it again.", file=source) from error
    except OSError as error:
        raise InputError(
            "the model voice could not be fetched from {0} ({1}). Check the connection and free space, then retry.",
            folder or hub(),
            error.strerror if isinstance(error.strerror, str) else type(error).__name__,
        ) from error
