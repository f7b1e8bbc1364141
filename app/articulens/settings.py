"""The choices that the window remembers between runs."""

from dataclasses import dataclass
from pathlib import Path

from articulens.places import data_folder
from articulens.storage import read_as, write_record

SHORTEST_PAUSE, LONGEST_PAUSE = 0.3, 5.0


@dataclass(frozen=True)
class Settings:
    """An empty name or method means the default one. Devices go by name, because their numbers change."""

    microphone: str = ""
    output: str = ""
    pause: float = 0.9
    """Seconds of quiet that end a take."""
    theme: str = "system"
    """system, light or dark."""
    method: str = ""
    person: str = ""
    reference: str = ""
    """The pack for new people, and for practice without a person."""
    face_left: bool = False
    show_labels: bool = False
    voice: str = "af_heart"
    slow_voice: bool = False
    voice_offered: bool = False
    """Whether the download of the model voice has been offered. It is offered unasked only once."""
    audience: str = ""
    """Who the app is for: myself, child or clients. Empty until that has been asked."""
    language: str = ""
    """Of the window, from `translation.LANGUAGES`."""
    show_symbols: bool = True
    """Whether sounds are named by phonetic symbols, and not by letters."""
    show_lips: bool = True


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    """The saved settings. One that is missing takes its default."""
    return read_as(_path(), Settings) if _path().exists() else Settings()


def save_settings(settings: Settings) -> None:
    write_record(_path(), settings)
