"""Fill resources/demo/ with a second voice, after the pack: `PYTHONPATH=packaging python -m recipes.voice.demo`."""

import shutil
from pathlib import Path

import numpy as np

from articulens.audio.files import encode_audio
from articulens.language.base import Entry
from articulens.language.text import parse_text
from articulens.packs.pack import Pack
from articulens.places import RESOURCES
from articulens.voice.kokoro import DELIVERIES, Delivery, Kokoro
from articulens.voice.script import sounds_of

from .build import PACK
from .checks import Checker
from .downloads import CACHE
from .kokoro import FullKokoro
from .render import CHECKER

DEMO = RESOURCES / "demo"
VOICE = "am_michael"
ENROLMENT_SECONDS = 45

# File name: (the text that was meant, what is said if that differs).
PRACTICE = {
    "1-rabbit": ("rabbit", ""),
    "2-rabbit-said-as-wabbit": ("rabbit", "wabbit[W AE1 B AH0 T]"),
    "3-key": ("key", ""),
    "4-key-said-as-tea": ("key", "tea"),
    "5-ship": ("ship", ""),
    "6-ship-said-as-sip": ("ship", "sip"),
    "7-the-cat-is-licking-the-cake": ("The cat is licking the cake.", ""),
    "8-the-red-rabbit-ran-around-the-rock": ("The red rabbit ran around the rock.", ""),
}


def write(path: Path, meant: str, said: str, kokoro: Kokoro, checker: Checker) -> bool:
    """Save the first take that is heard as `said`, with `meant` as its text. False if there is none."""
    entry = Entry(said, tuple(word.pronunciations[0] for word in parse_text(said)))
    check = checker.sentence if len(entry.pronunciations) > 1 else checker.word
    takes = (kokoro.say(sounds_of(said), VOICE, delivery) for delivery in (Delivery(1.0), *DELIVERIES[:3]))
    audio = next((audio for audio in takes if check(entry, audio).passed), None)
    if audio is None:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".opus").write_bytes(encode_audio(0.7 * audio / np.abs(audio).max(), "OGG", "OPUS"))
    path.with_suffix(".txt").write_text(meant + "\n", encoding="utf-8")
    return True


def main() -> None:
    kokoro, checker, draft = FullKokoro(), Checker(CHECKER), CACHE / "demo"
    shutil.rmtree(draft, ignore_errors=True)
    practised, seconds = {meant for meant, _ in PRACTICE.values()}, 0.0
    for number, prompt in enumerate((p for p in Pack(PACK).prompts if p.text not in practised), 1):
        if write(draft / f"enrol/{number:02}", prompt.text, prompt.text, kokoro, checker):
            seconds += prompt.speech_seconds
        if seconds >= ENROLMENT_SECONDS:
            break
    for name, (meant, said) in PRACTICE.items():
        if not write(draft / "practice" / name, meant, said or meant, kokoro, checker):
            raise SystemExit(f"No take of “{said or meant}” was recognised. Choose another.")
    shutil.rmtree(DEMO, ignore_errors=True)
    shutil.move(draft, DEMO)


if __name__ == "__main__":
    main()
