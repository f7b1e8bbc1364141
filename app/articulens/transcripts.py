"""The text of a recording: `take.txt` beside `take.wav`."""

from itertools import product
from pathlib import Path

from articulens.storage import read_text


def transcript_of(recording: Path) -> str:
    """The text on one line, or nothing if there is no such file."""
    # Windows hides suffixes, so people save take.txt.txt and take.wav.txt without knowing.
    for stem, suffix in product((recording.stem, f"{recording.stem}.txt", recording.name), (".txt", ".TXT", ".Txt")):
        if (path := recording.parent / (stem + suffix)).is_file():
            return " ".join(read_text(path, max_bytes=1_000_000).split())
    return ""
