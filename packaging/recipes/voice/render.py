"""Render the prompts that need it: `PYTHONPATH=packaging python -m recipes.voice.render`.

Those are new prompts, and words and syllables in which the app does not find every sound right. A take must pass both
the app and a recogniser that is independent of it.
"""

import argparse
import dataclasses
from collections.abc import Callable

from articulens.audio.files import write_audio
from articulens.feedback.compare import compare
from articulens.inversion.speaker import Speaker
from articulens.language.base import Entry
from articulens.storage import write_json
from articulens.voice.kokoro import DELIVERIES, VOICES, Kokoro
from articulens.voice.script import sounds_of
from cgmr_core.arrays import Floats

from .checks import Checker
from .items import ACCEPTED, PACK, Item, Verdict, items
from .kokoro import FullKokoro

CHECKER = "openai/whisper-base"


def faults_of(item: Item, audio: Floats) -> str:
    """The sounds of a word or syllable that the app doubts."""
    if item.kind == "sentence":
        return ""
    found = compare(audio, item.entry.text, Speaker(PACK))
    return " ".join(f"{s.phone}>{s.heard}" for s in (*found.sounds, *found.added) if s.verdict != "right")


def render(item: Item, kokoro: Kokoro, check: Callable[[Entry, Floats], Verdict], tries: int) -> None:
    """Go on from the last take tried, and keep the first that passes."""
    verdicts = item.verdicts()
    for delivery in DELIVERIES[len(verdicts) : tries]:
        audio = kokoro.say(sounds_of(item.entry.text), VOICES[0], delivery)
        faults = faults_of(item, audio)
        verdicts.append(Verdict(False, faults) if faults else check(item.entry, audio))
        if verdicts[-1].passed:
            write_audio(item.path, audio)
            item.path.with_suffix(".txt").write_text(item.entry.text + "\n", encoding="utf-8")
            break
    record = {"text": item.entry.text, "verdicts": [dataclasses.asdict(verdict) for verdict in verdicts]}
    write_json(item.path.with_suffix(".json"), record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=len(DELIVERIES), help="the most takes of one prompt")
    parser.add_argument("--share", type=int, nargs=2, default=(0, 1), help="I N: be the Ith of N processes")
    options = parser.parse_args()
    ACCEPTED.mkdir(parents=True, exist_ok=True)
    kokoro, checker = FullKokoro(), Checker(CHECKER)
    for item in items()[options.share[0] :: options.share[1]]:
        if item.accepted or (item.released and not faults_of(item, PACK.audio(item.released))):
            continue
        render(item, kokoro, getattr(checker, item.kind), options.tries)
        if not item.accepted:
            print(f"{item.entry.text} was heard as: {' | '.join(v.heard for v in item.verdicts())}", flush=True)


if __name__ == "__main__":
    main()
